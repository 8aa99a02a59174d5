use crate::console::Console;

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, _console: &Console) -> anyhow::Result<()> {
        anyhow::bail!("not built yet")
    }
}
