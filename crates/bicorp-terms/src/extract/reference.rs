//! The user's corpora of general language.

use std::sync::Arc;

use bicorp_base::{Error, Result};
use bicorp_index::Corpus;
use bicorp_text::Language;

/// The references that serve each of some languages. One whose language cannot be told serves them all.
///
/// # Errors
/// If a reference is plainly in another language.
pub(crate) fn references_by_side<'a, const SIDES: usize>(
    references: &'a [Arc<Corpus>],
    languages: [&Language; SIDES],
) -> Result<[Vec<&'a Corpus>; SIDES]> {
    let mut by_side = [const { Vec::new() }; SIDES];
    for reference in references {
        let texts: Vec<&str> = reference.documents().iter().map(|document| &*document.text).collect();
        let found = Language::detect_reliably(&texts);
        let mut serves =
            languages.map(|language| found.as_ref().is_none_or(|found| found.code() == language.code()));
        if !serves.contains(&true) {
            // The detector takes a language that it does not know for a neighbour.
            serves = languages.map(|language| !language.is_detectable());
        }
        if let Some(found) = found.filter(|_| !serves.contains(&true)) {
            return Err(Error::option(
                "the reference corpus",
                format!("{}, which is in {}", reference.name(), found.name()),
                format!("in {}", languages.map(Language::name).join(" or ")),
            ));
        }
        by_side.iter_mut().zip(serves).filter(|side| side.1).for_each(|side| side.0.push(&**reference));
    }
    Ok(by_side)
}
