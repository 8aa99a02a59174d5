//! Work on other threads, while this one has the store.

/// Does both, and gives what each did. Only `elsewhere` may leave this thread, so `here` can use the connection.
pub(super) fn beside<A: Send, B>(elsewhere: impl FnOnce() -> A + Send, here: impl FnOnce() -> B) -> (A, B) {
    let mut done = None;
    let own = rayon::in_place_scope(|scope| {
        scope.spawn(|_| done = Some(elsewhere()));
        here()
    });
    (done.expect("the scope waits for its work"), own)
}
