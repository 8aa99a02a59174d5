//! The folder that results go into, and the formats that they are written in. Nothing here knows a result type.

pub mod cache;
mod escaped;
mod folder;
mod origins;
mod plot;
mod spreadsheet;
mod stored;
mod tbx;

pub use escaped::Escaped;
pub use folder::{Output, on_one_line};
pub use plot::{Plot, Series};
pub use spreadsheet::{Cell, Sheet, unguarded};
pub use stored::Stored;
pub use tbx::in_termbase;
