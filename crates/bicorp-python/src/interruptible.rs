//! Long work on a thread of its own, since only Python's main thread receives Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::exception;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// How long cancelled work may take to unlock its folder. After that it ends in the background.
const GRACE_PERIOD: Duration = Duration::from_secs(1);

/// Runs `work` without the GIL. On a signal, sets the flag that `work` is given and raises the exception.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> anyhow::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (stop, (sender, receiver)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let (flag, receiver) = (Arc::clone(&stop), Mutex::new(receiver));
    std::thread::Builder::new().spawn(move || _ = sender.send(work(flag)))?;
    let wait = |time| py.detach(|| receiver.lock().expect("one thread locks it").recv_timeout(time));
    loop {
        match wait(POLL_INTERVAL) {
            Ok(result) => return result.map_err(exception),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("bicorp met a fault of its own; see standard error"));
            }
        }
        if let Err(signal) = py.check_signals() {
            stop.store(true, Ordering::Relaxed);
            _ = wait(GRACE_PERIOD);
            return Err(signal);
        }
    }
}
