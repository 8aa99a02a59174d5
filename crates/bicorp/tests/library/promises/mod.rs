//! The library's promises, as of the first release (commit 4c04742). **These tests may only grow:** add what a
//! later release promises, and never change or remove a line to make a change pass.
//!
//! - `interface` names every exported item with its released signature. It only has to compile.
//! - `program` is a user's program, and runs.
//! - `stored_formats` opens and uses the five kinds of file that users keep.
//!
//! The command's promises are in `crates/bicorp-cli/tests/binary/promises`, and Python's in
//! `python/tests/test_promises.py`.

mod interface;
mod program;
mod stored_formats;
