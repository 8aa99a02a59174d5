//! The parts of a summary that several commands share.

use bicorp::internal::ENCODER_WORDS;
pub use bicorp::internal::accepted_note;
use bicorp::{Computation, Evidence, GroupCounts, Inputs, Output, Side};

use crate::console::print_diagnostic;

/// What was read: the first lines of most summaries.
pub fn input_lines(inputs: &Inputs) -> Vec<String> {
    let skipped = |count: usize| if count == 0 { String::new() } else { format!(", {count} skipped") };
    let corpora = Side::BOTH.map(|side| {
        let corpus = &inputs.corpora[side];
        let covered = format!(", {:.0}% in the dictionary", 100.0 * corpus.coverage.tokens);
        format!(
            "{} ({}): {} document{}{}, {} words{}",
            corpus.name,
            corpus.language_name,
            corpus.documents,
            if corpus.documents == 1 { "" } else { "s" },
            skipped(corpus.skipped),
            corpus.words,
            if inputs.dictionaries.is_empty() { "" } else { &covered },
        )
    });
    let dictionaries = inputs.dictionaries.iter().map(|dictionary| {
        if dictionary.decided_by == Evidence::Learning {
            if dictionary.name == ENCODER_WORDS {
                return format!("The encoder linked {} word pairs", dictionary.entries);
            }
            return format!(
                "No dictionary was given, so {} word pairs were learnt from the corpora",
                dictionary.entries
            );
        }
        let first = if dictionary.reversed { Side::Target } else { Side::Source };
        let [from, to] = [first, first.other()].map(|side| &inputs.corpora[side].language_name);
        let (name, entries, evidence) = (&dictionary.name, dictionary.entries, dictionary.decided_by);
        format!(
            "{name}: {entries} entries{}, read as {from} to {to} by its {evidence}",
            skipped(dictionary.skipped)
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
    let skipped = if source.skipped == 0 { String::new() } else { format!(", {} skipped", source.skipped) };
    let read = format!(
        "{}: {} pairs{skipped}, {} {} and {} {} words",
        source.name, source.documents, source.words, source.language_name, target.words, target.language_name
    );
    [read].into_iter().chain(input_lines(inputs).into_iter().skip(Side::BOTH.len())).collect()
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
        (counts.copies, "near-copies", counts.copy_groups, "groups"),
        (counts.templated, "siblings", counts.templates, "templates"),
    ];
    let note = |(members, what, groups, of): &(usize, &str, usize, &str)| {
        format!("; {members} {what} in {groups} {of}")
    };
    parts.iter().filter(|part| part.0 > 0).map(note).collect()
}
