//! Long work on a thread of its own, since only Python's thread can hear Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// How long stopped work may take to let go of its folder. After that it ends in the background.
const GRACE: Duration = Duration::from_secs(1);

/// Runs `work` without the GIL. On a signal, sets the flag that `work` is given and raises the exception.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> T + Send + 'static,
) -> PyResult<T> {
    let (stop, (sender, receiver)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let (flag, receiver) = (Arc::clone(&stop), Mutex::new(receiver));
    std::thread::Builder::new().spawn(move || _ = sender.send(work(flag)))?;
    let wait = |time| py.detach(|| receiver.lock().expect("one thread locks it").recv_timeout(time));
    loop {
        match wait(BETWEEN_LOOKS) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("bicorp met a fault of its own; see standard error"));
            }
        }
        if let Err(signal) = py.check_signals() {
            stop.store(true, Ordering::Relaxed);
            _ = wait(GRACE);
            return Err(signal);
        }
    }
}
