//! The `bicorp` command.

use std::process::ExitCode;

// Reading makes many small strings on all threads, which the system allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    bicorp_cli::main(std::env::args_os().collect()).into()
}
