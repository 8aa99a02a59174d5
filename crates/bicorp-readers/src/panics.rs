//! Calls into parsers that panic on damaged files, so that such a file is one more unreadable record.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// What `parse` returns, with its error or its panic as text.
pub(crate) fn catch_panic<T>(
    parse: impl FnOnce() -> Result<T, Box<dyn std::error::Error>>,
) -> Result<T, String> {
    static INSTALL_HOOK: Once = Once::new();
    // The hook would print a panic that is about to be handled. Every other one still reaches it.
    INSTALL_HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_CATCHING.get() {
                usual(panic);
            }
        }));
    });
    IS_CATCHING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(parse));
    IS_CATCHING.set(false);
    outcome
        .map_or(Err("its structure is damaged or unusual".into()), |parsed| parsed.map_err(|e| e.to_string()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_a_cause() {
        assert!(super::catch_panic::<()>(|| panic!("odd file")).unwrap_err().contains("damaged"));
    }
}
