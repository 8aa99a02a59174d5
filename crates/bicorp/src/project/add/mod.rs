//! Further documents.

mod document_map;
mod parameters;

pub(crate) use document_map::DocumentMap;
