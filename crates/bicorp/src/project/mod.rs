//! A project.

mod add;

pub use add::*;
