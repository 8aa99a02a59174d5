//! Progress and warnings on standard error, the summary on standard output.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::arguments::Global;

pub struct Console {
    /// Drawn only on a terminal.
    bar: ProgressBar,
    quiet: bool,
    json: bool,
}

impl Console {
    pub fn new(global: &Global) -> Console {
        let bar = if global.quiet { ProgressBar::hidden() } else { ProgressBar::no_length() };
        Console { bar, quiet: global.quiet, json: global.json }
    }

    pub fn warn(&self, message: &str) {
        self.bar.suspend(|| complain("warning", message));
    }

    pub fn error(&self, error: &anyhow::Error) {
        self.bar.finish_and_clear();
        complain("error", &error.to_string());
    }

    /// Prints `value` under `--json`, and otherwise the lines.
    pub fn summary(
        &self,
        value: &impl Serialize,
        lines: impl IntoIterator<Item = String>,
    ) -> anyhow::Result<()> {
        self.bar.finish_and_clear();
        let text = match (self.json, self.quiet) {
            (true, _) => serde_json::to_string_pretty(value)?,
            (false, true) => return Ok(()),
            (false, false) => lines.into_iter().collect::<Vec<_>>().join("\n"),
        };
        match writeln!(io::stdout(), "{text}") {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }
}

pub fn complain(kind: &str, message: &str) {
    // With standard error closed there is nobody left to tell.
    _ = writeln!(io::stderr(), "{kind}: {message}");
}

impl bicorp::Progress for Console {
    fn begin(&self, stage: &str, steps: usize) {
        let template =
            if steps == 0 { "{spinner} {msg} {elapsed}" } else { "{spinner} {msg} [{bar:30}] {elapsed}" };
        self.bar
            .set_style(ProgressStyle::with_template(template).expect("both are valid").progress_chars("=> "));
        self.bar.reset();
        self.bar.set_length(steps as u64);
        self.bar.set_message(stage.to_owned());
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_millis(100));
        }
    }

    fn advance(&self, steps: usize) {
        self.bar.inc(steps as u64);
    }
}
