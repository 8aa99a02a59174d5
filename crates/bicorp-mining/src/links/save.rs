//! The files of `links`.

use bicorp_base::Result;
use bicorp_output::Output;

use super::{LinkedPair, WordLinks};

impl WordLinks {
    /// Writes `links.txt`, in Pharaoh's format, and `tokens.txt`, with the tokens that its positions count.
    /// Line n of each belongs to row n of the input, and is blank if that held no pair.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        self.save_lines(output, "tokens.txt", |pair| {
            format!("{} ||| {}", pair.tokens.source, pair.tokens.target)
        })?;
        self.save_lines(output, "links.txt", |pair| {
            pair.links
                .iter()
                .map(|link| format!("{}-{}", link.source, link.target))
                .collect::<Vec<_>>()
                .join(" ")
        })
    }

    fn save_lines(&self, output: &Output, name: &str, line: impl Fn(&LinkedPair) -> String) -> Result<()> {
        output.file(name, |file| {
            let mut lines = 0;
            for pair in &self.pairs {
                let blanks = pair.row.saturating_sub(lines + 1);
                writeln!(file, "{}{}", "\n".repeat(blanks), line(pair))?;
                lines += blanks + 1;
            }
            Ok(())
        })
    }
}
