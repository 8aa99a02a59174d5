//! Progress and warnings on standard error, the summary on standard output.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use bicorp::Progress;
use serde::Serialize;

use crate::caller::Caller;
use crate::stage_bar::StageBar;

pub struct Console {
    bar: StageBar,
    quiet: bool,
    json: bool,
    /// Takes the place of printing when another program is the caller.
    transcript: Option<Mutex<Transcript>>,
    pub caller: Caller,
}

/// What a command would have printed, and what it made.
#[derive(Default)]
pub struct Transcript {
    /// The summary, as under `--json`.
    pub json: String,
    /// The summary for people.
    pub text: String,
    pub warnings: Vec<String>,
    /// Its results by name, unless it was given a folder.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Console {
    pub fn new(quiet: bool, json: bool) -> Console {
        let bar = StageBar::new(quiet, Arc::default());
        Console { bar, quiet, json, transcript: None, caller: Caller::default() }
    }

    pub fn recording(quiet: bool, stop: Arc<AtomicBool>, caller: Caller) -> Console {
        let bar = StageBar::new(quiet, stop);
        Console { bar, quiet, json: false, transcript: Some(Mutex::default()), caller }
    }

    /// Whether it prints, rather than records for another program.
    pub fn is_terminal(&self) -> bool {
        self.transcript.is_none()
    }

    pub fn into_transcript(self) -> Transcript {
        let recorded =
            self.transcript.and_then(|transcript| transcript.into_inner().ok()).unwrap_or_default();
        Transcript {
            files: self.caller.output.map(|output| output.results.take()).unwrap_or_default(),
            ..recorded
        }
    }

    pub fn warn(&self, message: &str) {
        match &self.transcript {
            Some(transcript) => {
                transcript.lock().iter_mut().for_each(|recorded| recorded.warnings.push(message.into()))
            }
            None => self.bar.suspend(|| print_diagnostic("warning", message)),
        }
    }

    pub fn pass_on_reader_warnings(&self) {
        self.caller.reading.take_warnings().iter().for_each(|warning| self.warn(warning));
    }

    pub fn warn_of_skipped(&self, input: impl Display, skipped: &[bicorp::Skipped]) {
        skipped.iter().for_each(|record| self.warn(&format!("{input}: skipped {record}")));
    }

    pub fn error(&self, error: &anyhow::Error) {
        self.bar.clear();
        print_diagnostic("error", &error.to_string());
    }

    /// Prints `value` under `--json`, and otherwise the lines.
    pub fn summary(
        &self,
        value: &impl Serialize,
        lines: impl IntoIterator<Item = String>,
    ) -> anyhow::Result<()> {
        self.bar.clear();
        let text = lines.into_iter().collect::<Vec<_>>().join("\n").trim_end_matches('\n').to_owned();
        if let Some(mut transcript) = self.transcript.as_ref().and_then(|transcript| transcript.lock().ok()) {
            (transcript.json, transcript.text) = (serde_json::to_string(value)?, text);
            return Ok(());
        }
        match (self.json, self.quiet) {
            (true, _) => print(format!("{}\n", serde_json::to_string_pretty(value)?).as_bytes()),
            (false, false) => print(format!("{text}\n").as_bytes()),
            (false, true) => Ok(()),
        }
    }
}

pub fn print(text: &[u8]) -> anyhow::Result<()> {
    match io::stdout().write_all(text) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub fn print_diagnostic(kind: &str, message: &str) {
    // A failure to write to standard error cannot be reported anywhere.
    _ = writeln!(io::stderr(), "{kind}: {message}");
}

impl bicorp::internal::Listener for Console {
    fn warn(&self, message: &str) {
        Console::warn(self, message);
    }
}

impl Progress for Console {
    fn begin(&self, stage: &str, steps: usize) {
        self.pass_on_reader_warnings();
        self.bar.begin(stage, steps);
    }

    fn advance(&self, steps: usize) {
        self.bar.advance(steps);
    }
}
