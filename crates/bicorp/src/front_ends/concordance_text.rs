//! A concordance as text, with its terms in a column.

use bicorp_terms::{Citation, Concordance, TermLines};

/// The characters shown on each side of a term, by default.
pub const CONTEXT_WIDTH: u8 = 45;

/// A block for the term and one for each translation, with `width` characters on each side.
pub fn concordance_text(concordance: &Concordance, width: usize) -> String {
    let terms = [&concordance.source].into_iter().chain(&concordance.translations);
    let lengths = terms.clone().flat_map(|term| &term.lines).map(|line| line.term.chars().count());
    let longest = lengths.max().unwrap_or_default();
    let blocks: Vec<String> = terms.map(|term| block(term, width, longest)).collect();
    blocks.join("\n\n")
}

/// `longest` is the length of the longest term shown, which lines up the documents' ids.
fn block(term: &TermLines, width: usize, longest: usize) -> String {
    let mut heading = format!("{}: frequency {}", term.usage.text, term.usage.frequency);
    if let Some((standing, confidence)) = term.standing.zip(term.confidence) {
        heading += &format!(", {standing}, confidence {confidence:.2}");
    }
    let line = |Citation { document, before, term, after, .. }: &Citation| {
        let before: String = before.chars().skip(before.chars().count().saturating_sub(width)).collect();
        let room = (width + longest).saturating_sub(term.chars().count());
        format!("  {before:>width$}[{term}]{after:<room$.room$}  {document}")
    };
    // A corpus's control characters must not reach the terminal.
    let lines = [heading].into_iter().chain(term.lines.iter().map(line));
    lines.map(|line| line.replace(char::is_control, " ")).collect::<Vec<_>>().join("\n")
}
