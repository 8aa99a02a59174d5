//! The page that shows a project, which `serve` answers for and `report.html` holds a snapshot of.
//!
//! - `assets` and `front/` are the page itself. It is given nothing but JSON.
//! - `views/` answer its questions from the store, a file a view. They share a request's `query`, the paging of a
//!   `list` with its `text_filter`, and the `marks` in a text. A `refusal` says why there is no answer.
//! - `changes` records what the user decides and edits, and `exports/` writes a list as a file.
//! - `snapshot/` gathers the same views for `report.html`.
//!
//! `parameters` has the sizes of them all.

mod assets;
mod changes;
mod exports;
mod list;
mod marks;
mod parameters;
mod query;
mod refusal;
mod snapshot;
mod text_filter;
mod views;

pub use changes::change;
pub use exports::{Download, export};
pub use query::Query;
pub use refusal::Refusal;
pub(crate) use snapshot::save;
pub use snapshot::snapshot_within;
pub use views::view;

/// The page as a server gives it, which asks for all that it shows.
pub fn served_page() -> String {
    let mut page = Vec::new();
    assets::write_page(&mut page, [r#"{"served":true}"#].into_iter()).expect("memory takes any bytes");
    String::from_utf8(page).expect("the page is text")
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every map here has texts for keys")
}
