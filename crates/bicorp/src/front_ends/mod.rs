//! What the command and Python would otherwise both write, beside the tasks of `pipeline`: the steps of `add`, the
//! parts of a `summary`, and a concordance as text.

mod add;
mod concordance_text;
mod summary;

pub use add::AddJob;
pub use concordance_text::{CONTEXT_WIDTH, concordance_text};
pub use summary::{accepted_note, alignment_json, clustering_json, counted, json_without, new_labels};
