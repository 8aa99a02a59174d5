//! `bicorp._native`: the library's values, held for Python. All work is done without the GIL, and is open to Ctrl-C.
//!
//! | Files | Hold |
//! |---|---|
//! | `pair`, `dictionary`, `models`, `ranker`, `project` | A class each, or one for each model. `corpora` is what a pair holds |
//! | `terms` | The terms of one corpus and of a memory, which need no pair |
//! | `found`, `outcomes`, `run` | A task's result, and what each kind gives Python |
//! | `call`, `keywords`, `reading`, `options` | A call, its keywords, and the library's options from them |
//! | `command` | The commands, for the script and for the tasks that no object has |
//! | `interruptible`, `errors` | Work on a thread of its own, and the exceptions |

mod call;
mod command;
mod corpora;
mod dictionary;
mod errors;
mod found;
mod interruptible;
mod keywords;
mod models;
mod options;
mod outcomes;
mod pair;
mod project;
mod ranker;
mod reading;
mod run;
mod terms;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        command::{call, main},
        dictionary::Dictionary,
        found::Found,
        models::{LabelModel, MiningModel, ParaphraseModel, label, paraphrase},
        pair::Pair,
        project::Project,
        ranker::TermRanker,
        terms::{field_terms, memory_terms},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
