//! The parts of a summary that several commands share.

pub use bicorp::internal::accepted_note;
use bicorp::internal::{ENCODER_WORDS, counted};
use bicorp::{Computation, Evidence, GroupCounts, Inputs, Output, Side};

use crate::console::print_diagnostic;

/// What was read: the first lines of most summaries.
pub fn input_lines(inputs: &Inputs) -> Vec<String> {
    let corpora = Side::BOTH.map(|side| {
        let corpus = &inputs.corpora[side];
        let covered = format!(", {:.0}% in the dictionary", 100.0 * corpus.coverage.tokens);
        format!(
            "{} ({}): {}{}, {}{}",
            corpus.name,
            corpus.language_name,
            counted(corpus.documents, "document"),
            skipped_note(corpus.skipped),
            counted(corpus.words, "word"),
            if inputs.dictionaries.is_empty() { "" } else { &covered },
        )
    });
    let dictionaries = inputs.dictionaries.iter().map(|dictionary| {
        if dictionary.decided_by == Evidence::Learning {
            let pairs = counted(dictionary.entries, "word pair");
            return if dictionary.name == ENCODER_WORDS {
                format!("The encoder linked {pairs}")
            } else {
                format!(
                    "No dictionary was given, so {pairs} {} learnt from the corpora",
                    if dictionary.entries == 1 { "was" } else { "were" }
                )
            };
        }
        let first = if dictionary.reversed { Side::Target } else { Side::Source };
        let [from, to] = [first, first.other()].map(|side| &inputs.corpora[side].language_name);
        let (name, entries, evidence) =
            (&dictionary.name, counted(dictionary.entries, "entry"), dictionary.decided_by);
        format!(
            "{name}: {entries}{}, read as {from} to {to} by its {evidence}",
            skipped_note(dictionary.skipped)
        )
    });
    corpora.into_iter().chain(dictionaries).collect()
}

pub fn computation_note(computation: Computation) -> &'static str {
    if computation == Computation::Exact {
        "exact"
    } else {
        "sampled, as the input is past --exact-limit or --memory"
    }
}

/// Where the results are. If they are in the caller's memory it is empty, and the summary ends before it.
pub fn written_line(output: &Output) -> String {
    if output.is_in_memory() {
        return String::new();
    }
    // Said on standard error too, which `--quiet` and `--json` leave on.
    for name in output.renamed_results() {
        print_diagnostic("warning", &format!("wrote {name}, so as not to replace an input"));
    }
    format!("Results are in {}", output.folder().display())
}

/// What was read, where that is parallel text.
pub fn bitext_lines(inputs: &Inputs) -> Vec<String> {
    let [source, target] = Side::BOTH.map(|side| &inputs.corpora[side]);
    let read = format!(
        "{}: {}{}, {} {} and {}",
        source.name,
        counted(source.documents, "pair"),
        skipped_note(source.skipped),
        source.words,
        source.language_name,
        counted(target.words, &format!("{} word", target.language_name))
    );
    [read].into_iter().chain(input_lines(inputs).into_iter().skip(Side::BOTH.len())).collect()
}

fn skipped_note(count: usize) -> String {
    if count == 0 { String::new() } else { format!(", {count} skipped") }
}

/// Such as `; dropped: 3 duplicates`, or nothing.
pub fn dropped_note(counts: &[(usize, impl std::fmt::Display)]) -> String {
    let parts: Vec<_> =
        counts.iter().filter(|part| part.0 > 0).map(|(count, cause)| format!("{count} {cause}")).collect();
    if parts.is_empty() { String::new() } else { format!("; dropped: {}", parts.join(", ")) }
}

/// Such as `; 12 near-copies in 5 groups`, or nothing.
pub fn groups_note(counts: GroupCounts) -> String {
    let parts = [
        (counts.copies, "near-copy", counts.copy_groups, "group"),
        (counts.templated, "sibling", counts.templates, "template"),
    ];
    let note = |&(members, member, groups, group): &(usize, &str, usize, &str)| {
        format!("; {} in {}", counted(members, member), counted(groups, group))
    };
    parts.iter().filter(|part| part.0 > 0).map(note).collect()
}
