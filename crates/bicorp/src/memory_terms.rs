//! The glossary of a translation memory. It joins two tasks, word links and terms.

use bicorp_base::{Progress, Result};
use bicorp_index::{Bitext, Dictionary, Inputs, PairOptions};
use bicorp_mining::link_offsets;
use bicorp_terms::{Glossary, TermOptions, glossary_of_links};
use serde::Serialize;

/// Finds the terms of a translation memory, or takes those asked for, and translates them by its word links.
/// Dictionaries are optional, and the options' `method` is not read.
///
/// # Errors
/// Those of [`link_words`](crate::link_words) and of [`terms`](crate::terms).
pub fn memory_terms(
    memory: &Bitext,
    dictionaries: Vec<Dictionary>,
    text: &PairOptions,
    options: &TermOptions,
    progress: &dyn Progress,
) -> Result<MemoryTerms> {
    options.validate()?;
    let linked = link_offsets(memory, dictionaries, text, progress)?;
    let glossary = glossary_of_links(&linked.pair, &linked.links, options, progress)?;
    Ok(MemoryTerms { inputs: linked.pair.inputs(), warnings: linked.warnings, glossary })
}

/// The terms of a translation memory.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MemoryTerms {
    /// What was read.
    pub inputs: Inputs,
    /// Unreadable records, and units too long to link.
    pub warnings: Vec<String>,
    /// The terms and their translations.
    pub glossary: Glossary,
}
