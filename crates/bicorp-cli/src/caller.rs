//! What a program that calls the commands holds in memory, in the place of files: its inputs, the values that
//! earlier calls made, and the results. On a terminal there are none.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bicorp::internal::{HeldFiles, InMemory};
use bicorp::{CorpusPair, Dictionary, LabelModel, MiningModel, Output, ParaphraseModel, ReadOptions};

/// The name of a pair among the values. No argument names it, so that its corpora stay protected as inputs.
const PAIR: &str = "<pair>";

/// Something that a command takes under a name, where it would take a path, or that it makes.
#[derive(Clone)]
pub enum Value {
    /// The bytes of a file.
    File(Arc<[u8]>),
    Pair(HeldPair),
    Dictionary(Arc<Dictionary>),
    MiningModel(MiningModel),
    LabelModel(Arc<LabelModel>),
    ParaphraseModel(Arc<ParaphraseModel>),
}

/// Two analysed corpora, and the stages that have been computed from them.
#[derive(Clone)]
pub struct HeldPair {
    pub pair: Arc<CorpusPair>,
    pub stages: HeldFiles,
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
        let (mut reading, mut output) = (ReadOptions::default(), InMemory::default());
        for (name, value) in values.clone() {
            match value {
                Value::File(bytes) => _ = reading.held.files.insert(name, bytes),
                Value::Dictionary(dictionary) => _ = reading.held.dictionaries.insert(name, dictionary),
                Value::Pair(held) => output.stages = held.stages,
                _ => {}
            }
        }
        Caller { values, reading, output: (!has_folder).then_some(output) }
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

/// The caller's pair in the place of any corpora, or else the one that is `read`. A command may change its
/// dictionary, so it gets a clone.
pub fn pair_or(read: impl FnOnce() -> bicorp::Result<CorpusPair>) -> bicorp::Result<CorpusPair> {
    match value(Path::new(PAIR)) {
        Some(Value::Pair(held)) => Ok(CorpusPair::clone(&held.pair)),
        _ => read(),
    }
}
