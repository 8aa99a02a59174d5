//! The only way to the network, for the dictionaries and models that a user asks for by name.
//!
//! Without the feature `download`, only the cache is left.

#[cfg(feature = "download")]
mod freedict;
#[cfg(feature = "download")]
mod http;

use std::env;
use std::path::PathBuf;

use bicorp_base::{Error, Result};

#[cfg(feature = "download")]
pub(crate) use self::freedict::download_freedict;
#[cfg(feature = "download")]
pub use self::http::agent;

/// Where downloads of one kind are kept.
pub fn cache(kind: &str) -> Result<PathBuf> {
    let usual = || Some(dirs::cache_dir()?.join("bicorp"));
    let folder = env::var_os("BICORP_CACHE").map(PathBuf::from).or_else(usual);
    Ok(folder
        .ok_or_else(|| Error::option("the cache folder", "unknown", "named in BICORP_CACHE"))?
        .join(kind))
}

#[cfg(not(feature = "download"))]
pub(crate) fn download_freedict(
    names: &[Vec<String>; 2],
    _: PathBuf,
    _: &dyn bicorp_base::Progress,
) -> Result<()> {
    Err(Error::missing_feature(format!("downloading FreeDict's {}", names[0][0]), "download"))
}
