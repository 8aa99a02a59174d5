//! Progress reports from long-running work.

/// Receives progress reports, from any thread.
pub trait Progress: Sync {
    /// A stage of `steps` steps begins; 0 when their number is unknown.
    fn begin(&self, stage: &str, steps: usize);

    /// Some steps of the current stage are done.
    fn advance(&self, steps: usize);
}

/// A [`Progress`] that shows nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silent;

impl Progress for Silent {
    fn begin(&self, _stage: &str, _steps: usize) {}

    fn advance(&self, _steps: usize) {}
}
