//! Selection: the part of two corpora that makes a better comparable corpus.
//!
//! A method only ranks each side's documents and says where it would stop. Cutting that `ranking` and
//! measuring its `extent` is the same for all.
//!
//! - `select` is the entry point. It runs a method of `options`, and `save` writes the result.
//! - `enhance` finds `links` between the languages, and clusters them by `average_link`.
//! - `refine` ranks the documents of each class by their degree.
//! - `demand` retrieves the documents that match a query. It shares the `vector_space` with `enhance`.
//! - `parameters` has the tuned numbers.

mod average_link;
mod demand;
mod enhance;
mod extent;
mod links;
mod options;
mod parameters;
mod ranking;
mod refine;
mod save;
mod select;
mod vector_space;

pub use extent::Extent;
pub use options::{SelectGoal, SelectMethod, SelectOptions};
pub use select::{SelectedDocument, Selection, select};
