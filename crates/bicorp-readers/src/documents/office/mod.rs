//! What word processors and presentation programs save. Each file reads the format of its name, but `fields`,
//! which serves the three formats of Word, and the files that work out a format's styles.

pub(super) mod doc;
mod doc_styles;
pub(super) mod docx;
mod docx_styles;
mod fields;
pub(super) mod open_document;
pub(super) mod pptx;
pub(super) mod rtf;
mod rtf_tokens;

/// Word moves text up or down in half points. This much makes it an exponent or an index.
const LEAST_HALF_POINTS: i32 = 4;

/// Styles that are based on one another. It also ends a circle of them.
const MAX_STYLE_DEPTH: usize = 32;
