//! Further documents.

mod document_map;
mod parameters;

#[allow(unused_imports)]
pub(crate) use document_map::DocumentMap;
