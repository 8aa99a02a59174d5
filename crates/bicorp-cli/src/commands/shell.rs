//! Completions and manual pages, made from the definitions of the arguments.

use std::path::PathBuf;

use anyhow::Context;
use clap::CommandFactory;

use crate::Cli;
use crate::console::print;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, or write one for each command
    Man {
        /// The folder for all the pages, such as ~/.local/share/man/man1
        #[arg(short, long, value_name = "DIR")]
        output: Option<PathBuf>,
    },
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        let mut text = Vec::new();
        match self {
            Command::Completions { shell } => {
                clap_complete::generate(shell, &mut Cli::command(), "bicorp", &mut text);
            }
            Command::Man { output: None } => clap_mangen::Man::new(Cli::command()).render(&mut text)?,
            Command::Man { output: Some(folder) } => {
                bicorp::Output::unlocked(&folder)?;
                clap_mangen::generate_to(Cli::command(), &folder).with_context(|| {
                    format!("cannot write to {}; choose another folder", folder.display())
                })?;
            }
        }
        print(&text)
    }
}
