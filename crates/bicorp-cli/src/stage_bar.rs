//! The bar that shows a stage's progress, and the end of work that was cancelled.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// It is drawn only on a terminal. By default it is not drawn at all, and nothing stops the work.
pub struct StageBar {
    bar: ProgressBar,
    stop: Arc<AtomicBool>,
}

impl Default for StageBar {
    fn default() -> StageBar {
        StageBar::new(true, Arc::default())
    }
}

impl StageBar {
    /// Once `stop` is set, the work unwinds at its next step.
    pub fn new(quiet: bool, stop: Arc<AtomicBool>) -> StageBar {
        StageBar { bar: if quiet { ProgressBar::hidden() } else { ProgressBar::no_length() }, stop }
    }

    /// Takes the bar away while something is printed.
    pub(crate) fn suspend(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    pub(crate) fn clear(&self) {
        self.bar.finish_and_clear();
    }

    /// Cancels by unwinding, so that no stage needs an error path for it. Unlike a panic, this prints nothing.
    fn unwind_if_cancelled(&self) {
        if self.stop.load(Ordering::Relaxed) {
            self.clear();
            std::panic::resume_unwind(Box::new("stopped"));
        }
    }
}

impl bicorp::Progress for StageBar {
    fn begin(&self, stage: &str, steps: usize) {
        self.unwind_if_cancelled();
        if self.bar.is_hidden() {
            return;
        }
        let template =
            if steps == 0 { "{spinner} {msg} {elapsed}" } else { "{spinner} {msg} [{bar:30}] {elapsed}" };
        self.bar
            .set_style(ProgressStyle::with_template(template).expect("both are valid").progress_chars("=> "));
        self.bar.reset();
        self.bar.set_length(steps as u64);
        self.bar.set_message(stage.to_owned());
        self.bar.enable_steady_tick(Duration::from_millis(100));
    }

    fn advance(&self, steps: usize) {
        self.unwind_if_cancelled();
        self.bar.inc(steps as u64);
    }
}
