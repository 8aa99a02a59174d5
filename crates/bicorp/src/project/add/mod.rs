//! Further documents.
