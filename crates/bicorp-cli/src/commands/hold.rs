//! The commands that only another program has. Each makes a value for it to hold, and to give to later commands.

use std::path::PathBuf;
use std::sync::Arc;

use bicorp::Both;

use super::dict::files::{ReadArgs, line};
use super::mine::{ModelArgs, read_pair_for};
use crate::arguments::PairArgs;
use crate::caller::{HeldPair, Value};
use crate::console::Console;
use crate::job::MemoryArgs;
use crate::summary::input_lines;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Read and analyse two corpora
    Pair(Box<HoldPairArgs>),
    /// Read dictionaries, and join them
    Dictionary(Box<HoldDictionaryArgs>),
}

#[derive(clap::Args)]
pub struct HoldPairArgs {
    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

#[derive(clap::Args)]
pub struct HoldDictionaryArgs {
    #[arg(required = true)]
    dictionaries: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
}

impl Command {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        match self {
            Command::Pair(args) => args.run(console),
            Command::Dictionary(args) => args.run(console),
        }
    }
}

impl HoldPairArgs {
    fn run(self, console: &Console) -> anyhow::Result<()> {
        let PairArgs { source, target, text } = &self.pair;
        self.memory.start([&**source, &**target], console)?;
        let pair = read_pair_for(self.model.load(text)?.as_ref(), Both::new(source, target), text, console)?;
        let inputs = pair.inputs();
        console.hand_over(Value::Pair(HeldPair { pair: Arc::new(pair), stages: Default::default() }));
        console.summary(&inputs, input_lines(&inputs))
    }
}

impl HoldDictionaryArgs {
    fn run(self, console: &Console) -> anyhow::Result<()> {
        let dictionary = self.reading.read_merged(&self.dictionaries, console)?;
        let info = dictionary.info();
        console.hand_over(Value::Dictionary(Arc::new(dictionary)));
        console.summary(&info, [line(&info)])
    }
}
