//! The folder that results go into, and the formats that they are written in. Nothing here knows a result type.
//!
//! [`Output`] (`folder`) locks the folder and writes each file atomically, `staged` holds a result's files until all
//! are written, and `origins` records which corpora each came from.
//! `tsv`, `spreadsheet`, `tbx`, `escaped` (XML), `npy` and `plot/` write formats,
//! and `table_files` writes one table in the first two.
//! `stored` is versioned JSON that bicorp reads again, and `cache` keeps a stage's result for a later run.
//! `memory` holds the files of an `Output` that has no folder, or takes its tables unwritten.

mod cache;
mod escaped;
mod folder;
mod memory;
mod npy;
mod origins;
mod plot;
mod spreadsheet;
mod staged;
mod stored;
mod table_files;
mod tbx;
mod tsv;

pub use cache::Cache;
pub use escaped::Escaped;
pub use folder::{OpenFile, Output};
pub use memory::{HeldFiles, HeldTable, InMemory, tables_of};
pub use npy::save_vectors;
pub use plot::{Plot, Series};
pub use spreadsheet::{Cell, Sheet, escape_formula, unescape_formula};
pub use stored::Stored;
pub use table_files::TableFiles;
pub use tbx::{TbxVersion, Termbase};
pub use tsv::{Table, on_one_line};
