//! The thresholds of layout. Lengths are in ems, the size of the type, unless they say otherwise.

/// Kerning stays below this gap, and a squeezed space above it.
pub(super) const WORD_GAP: f32 = 0.14;
/// The space of most fonts, for a line that shows none.
pub(super) const USUAL_SPACE: f32 = 0.33;
/// A gap past this parts text that was not drawn in one go. Columns are at least 1 apart.
pub(super) const COLUMN_GAP: f32 = 0.7;
/// A gap past this parts cells, unless the line is justified with such spaces. LaTeX's tables leave 1.2, and
/// 1 follows the number of a heading.
pub(super) const CELL_GAP: f32 = 1.1;
/// Text that overlaps by more has run into other text. TeX takes over half an em off Japanese punctuation.
pub(super) const MAX_OVERLAP: f32 = 0.8;
/// TeX stretches the space after a full stop this many times as much as the others.
pub(super) const MAX_STRETCH: f32 = 3.0;
/// No justified line has spaces this wide.
pub(super) const MAX_SPACE: f32 = 4.0;

/// Sizes within this ratio of each other are one size. Footnotes and headings differ by a tenth or more.
pub(super) const SIZE_TOLERANCE: f32 = 1.07;
/// Baselines further apart are not in one stack. A blank line makes 2.4, and so does double spacing.
pub(super) const MAX_PITCH: f32 = 2.9;
/// Baselines this many times the usual distance apart have a paragraph's space between them.
pub(super) const PARAGRAPH_PITCH: f32 = 1.22;
/// The same in mid-sentence, where a tall formula or a phonetic guide is the likelier cause.
pub(super) const WRAPPED_PITCH: f32 = 1.6;
/// The least indent of a paragraph's first line.
pub(super) const INDENT: f32 = 0.7;
/// A column of prose is at least this wide, and most cells of a table are not.
pub(super) const PROSE_WIDTH: f32 = 9.0;
/// The share of a column that a ragged line may leave empty in mid-sentence, beyond the room for a word.
pub(super) const RAG: f32 = 0.15;

/// Running heads lie within this share of the page's height from its edge. LaTeX's numbers are at 0.17.
pub(super) const MARGIN: f32 = 0.22;
/// The most rows of a running head.
pub(super) const HEAD_ROWS: usize = 3;
/// How many pages away a running head is looked for. Left and right pages often differ.
pub(super) const NEAR_PAGES: usize = 2;

/// Past this share of words with an unknown glyph, a text is of no use.
pub(super) const MAX_UNMAPPED: f64 = 0.25;
/// Past this share of words that no language writes, a text is garbled.
pub(super) const MAX_ODD: f64 = 0.2;
/// The same for words with a misplaced vowel sign or final letter, which sound text has only as slips.
pub(super) const MAX_MISSPELT: f64 = 0.03;
/// The same for words with one consonant on both sides of a vowel, which a few sound words have.
pub(super) const MAX_ECHOES: f64 = 0.08;
