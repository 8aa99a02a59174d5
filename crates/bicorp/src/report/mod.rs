//! `report.html`: one file that needs no network.
//!
//! `page` fills the `templates`, and embeds the `style`, the `script` and the script's data. `data` gathers
//! what needs the corpora: the points of `document_map`, and the rows of `pairs` with the links of `highlight`.
//! `heat_map` sets topics against topics. `parameters` has the sizes and weights of them all.

mod data;
mod document_map;
mod heat_map;
mod highlight;
mod page;
mod pairs;
mod parameters;

pub(crate) use data::ReportData;
pub(crate) use page::Page;
