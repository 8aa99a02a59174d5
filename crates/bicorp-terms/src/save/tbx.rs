//! A glossary as TBX 2, with the data categories of TBX-Basic, which translation tools import.

use std::io::{self, Write};

use bicorp_index::PartOfSpeech;
use bicorp_output::{Escaped, write_termbase};

use crate::glossary::{Candidate, Glossary, Standing};
use crate::index::usage::Usage;
use crate::parameters::LISTING;

pub(crate) fn write_tbx(file: &mut dyn Write, glossary: &Glossary) -> io::Result<()> {
    write_termbase(file, "Proposed", |file| write_concepts(file, glossary))
}

fn write_concepts(file: &mut dyn Write, glossary: &Glossary) -> io::Result<()> {
    let languages = bicorp_text::Language::distinct_tags(&glossary.languages);
    for (number, entry) in (1..).zip(&glossary.entries) {
        writeln!(
            file,
            "      <termEntry id=\"term-{number}\">\n        <langSet xml:lang=\"{}\">",
            languages.source
        )?;
        write_term(file, &entry.source, "")?;
        writeln!(file, "        </langSet>")?;
        let is_included = |(rank, candidate): &(usize, &Candidate)| match candidate.confidence {
            Some(confidence) => {
                confidence >= LISTING.min_termbase_confidence
                    || (*rank == 0 && candidate.standing == Standing::Listed)
            }
            None => *rank == 0,
        };
        let mut included = entry.candidates.iter().enumerate().filter(is_included).peekable();
        if included.peek().is_some() {
            writeln!(file, "        <langSet xml:lang=\"{}\">", languages.target)?;
            included.try_for_each(|(_, candidate)| write_term(file, &candidate.target, &note(candidate)))?;
            writeln!(file, "        </langSet>")?;
        }
        writeln!(file, "      </termEntry>")?;
    }
    Ok(())
}

fn note(candidate: &Candidate) -> String {
    match (candidate.standing, candidate.confidence) {
        (Standing::Accepted, _) | (_, None) => format!("; {}", candidate.standing),
        (standing, Some(confidence)) => format!("; {standing}, confidence {confidence:.2}"),
    }
}

fn write_term(file: &mut dyn Write, usage: &Usage, note: &str) -> io::Result<()> {
    writeln!(file, "          <tig>\n            <term>{}</term>", Escaped(&usage.text))?;
    if let Some(tag) = usage.part_of_speech {
        let tag = if tag == PartOfSpeech::ProperNoun { "properNoun".into() } else { tag.to_string() };
        writeln!(file, "            <termNote type=\"partOfSpeech\">{tag}</termNote>")?;
    }
    if let Some(example) = &usage.example {
        writeln!(
            file,
            "            <descripGrp><descrip type=\"context\">{}</descrip><admin type=\"source\">{}</admin></descripGrp>",
            Escaped(&example.sentence()),
            Escaped(&example.document)
        )?;
    }
    writeln!(file, "            <note>Frequency {}{note}</note>\n          </tig>", usage.frequency)
}
