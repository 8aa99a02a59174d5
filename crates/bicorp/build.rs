//! Hashes the library's source, so that no stage cached by other code is ever reused.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

/// The crates whose code can change what a stage gives.
const LAYERS: [&str; 9] =
    ["base", "encoder", "index", "math", "mining", "readers", "terms", "text", "topics"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    let layers = LAYERS.map(|layer| format!("../bicorp-{layer}/src"));
    // A published crate stands alone, and then its manifest names the exact version of each layer.
    for path in layers.iter().map(String::as_str).chain(["src", "Cargo.toml", "../../Cargo.lock"]) {
        if Path::new(path).exists() {
            println!("cargo::rerun-if-changed={path}");
            hash(Path::new(path), &mut hasher)?;
        }
    }
    // In a file, since a changing variable would defeat incremental compilation.
    let folder = std::env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join("build.txt"), format!("{:016x}", hasher.finish()))
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        return fs::read(path).map(|bytes| bytes.hash(hasher));
    }
    let mut paths = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().try_for_each(|path| hash(path, hasher))
}
