//! Decisions as the table that `--decisions` reads.

use std::io::{self, Write};

use bicorp_base::{Both, Side};
use bicorp_output::{escape_formula, on_one_line};
use bicorp_text::Language;

use super::Decision;

/// The line above the header, before the version of the format.
pub const DECISIONS_TITLE: &str = "bicorp decisions";
/// The second adds wordings, languages and `not a term`.
pub const DECISION_FORMATS: [&str; 2] = ["1", "2"];

const HEADER: &str =
    "kind\tsource\ttarget\tdecision\tsource_wording\ttarget_wording\tsource_language\ttarget_language";

/// Writes the latest format.
///
/// # Errors
/// The writer's.
pub fn write_decisions(
    file: &mut dyn Write,
    decisions: &[Decision],
    languages: &Both<Language>,
) -> io::Result<()> {
    writeln!(file, "{DECISIONS_TITLE} {}\n{HEADER}", DECISION_FORMATS[1])?;
    for decision in decisions {
        let [source, target] = Side::BOTH.map(|side| field(&decision.pair[side]));
        let wording = Side::BOTH.map(|side| field(decision.wording[side].as_deref().unwrap_or_default()));
        let (kind, verdict, wording) = (decision.kind, decision.verdict(), wording.join("\t"));
        writeln!(
            file,
            "{kind}\t{source}\t{target}\t{verdict}\t{wording}\t{}\t{}",
            languages.source, languages.target
        )?;
    }
    Ok(())
}

/// People open this table in spreadsheets, so quotes and formulas are guarded as there.
fn field(text: &str) -> String {
    let text = escape_formula(on_one_line(text));
    if text.starts_with('"') { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
