//! What a program that calls the commands holds in memory, in the place of files: its inputs, dictionaries
//! and models, and the results. On a terminal there are none.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bicorp::internal::InMemory;
use bicorp::{Dictionary, MiningModel, Output, ReadOptions};

/// Something that a command takes under a name, where it would take a path.
#[derive(Clone)]
pub enum Value {
    /// The bytes of a file.
    File(Arc<[u8]>),
    Dictionary(Arc<Dictionary>),
    MiningModel(MiningModel),
}

#[derive(Clone, Default)]
pub struct Caller {
    values: BTreeMap<PathBuf, Value>,
    /// Has the held files, and collects the readers' warnings.
    pub reading: ReadOptions,
    /// Takes the results, unless they go to a folder.
    pub output: Option<InMemory>,
}

thread_local! {
    /// That of the command that this thread works for, so that no command can forget to ask it.
    static CALLER: RefCell<Caller> = RefCell::default();
}

impl Caller {
    pub fn new(values: BTreeMap<PathBuf, Value>, has_folder: bool) -> Caller {
        let mut reading = ReadOptions::default();
        for (name, value) in values.clone() {
            match value {
                Value::File(bytes) => _ = reading.held.files.insert(name, bytes),
                Value::Dictionary(dictionary) => _ = reading.held.dictionaries.insert(name, dictionary),
                Value::MiningModel(_) => {}
            }
        }
        Caller { values, reading, output: (!has_folder).then(InMemory::default) }
    }

    /// What each thread of the command calls first.
    pub fn thread_starter(&self) -> impl Fn(usize) + Send + Sync + 'static {
        let caller = self.clone();
        move |_| CALLER.set(caller.clone())
    }
}

/// The options that all reading starts from.
pub fn read_options() -> ReadOptions {
    CALLER.with_borrow(|caller| caller.reading.clone())
}

/// The folder for results, or the caller's memory in its place.
pub fn output(folder: &Path) -> bicorp::Result<Output> {
    let memory = CALLER.with_borrow(|caller| caller.output.clone());
    memory.map_or_else(|| Output::create(folder), |memory| Ok(Output::in_memory(memory)))
}

/// The value that a path stands for, if any.
pub fn value(name: &Path) -> Option<Value> {
    CALLER.with_borrow(|caller| caller.values.get(name).cloned())
}
