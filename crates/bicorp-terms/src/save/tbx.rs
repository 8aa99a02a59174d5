//! A glossary as a termbase: the concepts that have a translation fit to use, with each term's status.

use std::io::{self, Write};

use bicorp_index::{PartOfSpeech, TermStatus};
use bicorp_output::{TbxVersion, Termbase};
use bicorp_text::Language;

use crate::glossary::{Candidate, Glossary, GlossaryEntry, Standing};
use crate::index::usage::Usage;
use crate::parameters::LISTING;

impl GlossaryEntry {
    /// The translations that a termbase holds. Accepted ones overrule all others. Failing those, they are the ones
    /// that are likelier than not, or the first if the method gives no confidence.
    #[doc(hidden)]
    pub fn usable(&self) -> Vec<&Candidate> {
        let is_reviewed = self.candidates.iter().any(|candidate| candidate.standing == Standing::Accepted);
        let is_usable = |(rank, candidate): &(usize, &Candidate)| match candidate.confidence {
            _ if is_reviewed => candidate.standing == Standing::Accepted,
            Some(confidence) => confidence >= LISTING.min_termbase_confidence,
            None => *rank == 0,
        };
        self.candidates.iter().enumerate().filter(is_usable).map(|(_, candidate)| candidate).collect()
    }
}

impl Glossary {
    /// Writes a termbase of the terms that have an accepted or a likely translation.
    ///
    /// # Errors
    /// The writer's.
    pub fn write_tbx(&self, file: &mut dyn Write, version: TbxVersion) -> io::Result<()> {
        let languages = Language::distinct_tags(&self.languages);
        let mut concepts: Vec<_> = self.entries.iter().map(|entry| (&entry.source, entry.usable())).collect();
        concepts.retain(|(_, translations)| !translations.is_empty());
        let reviewed = concepts.iter().filter(|(_, usable)| usable[0].standing == Standing::Accepted).count();
        let description = format!(
            "Concepts: {reviewed} accepted by a reviewer, and {} with a likely translation that nobody has reviewed",
            concepts.len() - reviewed
        );
        Termbase::write(file, version, &description, |termbase| {
            concepts.iter().try_for_each(|(source, translations)| {
                termbase.concept(|termbase| {
                    let standing = translations[0].standing;
                    termbase
                        .language(&languages.source, |termbase| write_term(termbase, source, standing, ""))?;
                    termbase.language(&languages.target, |termbase| {
                        translations
                            .iter()
                            .try_for_each(|it| write_term(termbase, &it.target, it.standing, &origin(it)))
                    })
                })
            })
        })
    }
}

fn origin(candidate: &Candidate) -> String {
    match (candidate.standing, candidate.confidence) {
        (Standing::Accepted, _) => "; accepted".into(),
        (standing, None) => format!("; {standing}, not reviewed"),
        (standing, Some(confidence)) => format!("; {standing}, confidence {confidence:.2}, not reviewed"),
    }
}

/// A term, then its abbreviations, which nobody has reviewed.
fn write_term(termbase: &mut Termbase, usage: &Usage, standing: Standing, origin: &str) -> io::Result<()> {
    termbase.term(&usage.text, |termbase| {
        if let Some(tag) = usage.part_of_speech {
            termbase.term_note("partOfSpeech", part_of_speech(tag, termbase.version))?;
        }
        write_status(termbase, standing)?;
        usage
            .example
            .iter()
            .try_for_each(|example| termbase.context(&example.sentence(), &example.document))?;
        let form = if usage.is_built { "; the corpus has only inflected forms" } else { "" };
        termbase.note(&format!("Frequency {}{origin}{form}", usage.frequency))
    })?;
    usage.abbreviations.iter().try_for_each(|abbreviation| {
        termbase.term(abbreviation, |termbase| {
            termbase.term_note("termType", "abbreviation")?;
            write_status(termbase, Standing::Proposed)
        })
    })
}

/// Only a person makes a term preferred. TBX 2 can also say that nobody has looked at one; TBX-Basic cannot.
fn write_status(termbase: &mut Termbase, standing: Standing) -> io::Result<()> {
    let (status, process) = match standing {
        Standing::Accepted => (TermStatus::Preferred, "finalized"),
        Standing::Listed => (TermStatus::Admitted, "provisionallyProcessed"),
        Standing::Proposed => (TermStatus::Admitted, "unprocessed"),
    };
    let has_process = termbase.version == TbxVersion::Two;
    if standing != Standing::Proposed || !has_process {
        termbase.administrative_status(status)?;
    }
    if has_process { termbase.term_note("processStatus", process) } else { Ok(()) }
}

/// TBX-Basic has a closed list, with no proper nouns.
fn part_of_speech(tag: PartOfSpeech, version: TbxVersion) -> String {
    match tag {
        PartOfSpeech::ProperNoun if version == TbxVersion::Two => "properNoun".into(),
        PartOfSpeech::ProperNoun => "noun".into(),
        _ => tag.to_string(),
    }
}
