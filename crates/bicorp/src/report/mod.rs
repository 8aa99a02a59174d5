//! The HTML page, one file that needs no network, and SVG plots.

mod exhibits;
mod heat_map;
mod map;
mod marked;
mod page;
mod pairs;

pub(crate) use exhibits::Exhibits;
pub(crate) use page::Page;
