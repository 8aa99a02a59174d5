//! What the console says of a glossary.

use bicorp::{Glossary, GlossaryEntry};

/// Terms named in the summary.
const SHOWN_TERMS: usize = 8;

/// Only translations with this confidence are named there.
const MIN_SHOWN_CONFIDENCE: f32 = 0.5;

pub fn lines(glossary: &Glossary) -> Vec<String> {
    let entries = &glossary.entries;
    if entries.is_empty() {
        return vec![
            "No terms: no word or phrase recurs, or --only-new and the decisions rule out all that do; name some with --words".into(),
        ];
    }
    let translated = entries.iter().filter_map(|entry| Some((&entry.source, entry.candidates.first()?)));
    // A method that gives no confidence has all its first candidates shown.
    let likely = translated
        .clone()
        .filter(|(_, first)| first.confidence.is_none_or(|confidence| confidence >= MIN_SHOWN_CONFIDENCE));
    let precision = glossary.expected_precision();
    let have = if precision.is_some() { "a translation that is likelier than not" } else { "candidates" };
    let mut lines =
        vec![format!("Terms: {}, of which {} have {have}", entries.len(), likely.clone().count())];
    lines.extend(
        likely
            .take(SHOWN_TERMS)
            .map(|(source, first)| format!("  {} = {} ({:.2})", source.text, first.target.text, first.score)),
    );
    let mut list_terms = |heading: &str, is_listed: fn(&GlossaryEntry) -> bool| {
        let terms: Vec<&str> =
            entries.iter().filter(|entry| is_listed(entry)).map(|entry| &*entry.source.text).collect();
        if !terms.is_empty() {
            lines.push(format!(
                "{heading}: {}, such as {}",
                terms.len(),
                terms[..terms.len().min(SHOWN_TERMS)].join(", ")
            ));
        }
    };
    list_terms("Not in the source corpus", |entry| entry.source.frequency == 0);
    list_terms("Without a candidate", |entry| entry.candidates.is_empty());
    lines.extend(precision.map(|precision| {
        let (count, percent) = (translated.count(), 100.0 * precision);
        format!("Of the {count} first translations, expect about {percent:.0}% to be right")
    }));
    lines
}
