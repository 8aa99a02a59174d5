//! A glossary as TBX 2, with the data categories of TBX-Basic, which translation tools import.

use std::io::{self, Write};

use bicorp_index::PartOfSpeech;
use bicorp_output::{Escaped, in_termbase};

use crate::glossary::{Candidate, Glossary, Standing};
use crate::index::usage::Usage;

/// A concept holds the translations that are this likely, and the first if the dictionary has it or the method
/// gives no confidence.
const LIKELY: f32 = 0.2;

pub(crate) fn write_tbx(file: &mut dyn Write, glossary: &Glossary) -> io::Result<()> {
    in_termbase(file, "Proposed", |file| write_concepts(file, glossary))
}

fn write_concepts(file: &mut dyn Write, glossary: &Glossary) -> io::Result<()> {
    let languages = &glossary.languages;
    for (number, entry) in (1..).zip(&glossary.entries) {
        writeln!(
            file,
            "      <termEntry id=\"term-{number}\">\n        <langSet xml:lang=\"{}\">",
            languages.source
        )?;
        write_term(file, &entry.source, "")?;
        writeln!(file, "        </langSet>")?;
        let is_fit = |(rank, one): &(usize, &Candidate)| match one.confidence {
            Some(confidence) => confidence >= LIKELY || (*rank == 0 && one.standing == Standing::Listed),
            None => *rank == 0,
        };
        let mut fit = entry.candidates.iter().enumerate().filter(is_fit).peekable();
        if fit.peek().is_some() {
            writeln!(file, "        <langSet xml:lang=\"{}\">", languages.target)?;
            fit.try_for_each(|(_, one)| write_term(file, &one.target, &support(one)))?;
            writeln!(file, "        </langSet>")?;
        }
        writeln!(file, "      </termEntry>")?;
    }
    Ok(())
}

fn support(candidate: &Candidate) -> String {
    match (candidate.standing, candidate.confidence) {
        (Standing::Accepted, _) | (_, None) => format!("; {}", candidate.standing),
        (standing, Some(confidence)) => format!("; {standing}, confidence {confidence:.2}"),
    }
}

fn write_term(file: &mut dyn Write, usage: &Usage, support: &str) -> io::Result<()> {
    writeln!(file, "          <tig>\n            <term>{}</term>", Escaped(&usage.text))?;
    if let Some(class) = usage.part_of_speech {
        let class = if class == PartOfSpeech::ProperNoun { "properNoun".into() } else { class.to_string() };
        writeln!(file, "            <termNote type=\"partOfSpeech\">{class}</termNote>")?;
    }
    if let Some(example) = &usage.example {
        writeln!(
            file,
            "            <descripGrp><descrip type=\"context\">{}</descrip><admin type=\"source\">{}</admin></descripGrp>",
            Escaped(&example.sentence()),
            Escaped(&example.document)
        )?;
    }
    writeln!(file, "            <note>Frequency {}{support}</note>\n          </tig>", usage.frequency)
}
