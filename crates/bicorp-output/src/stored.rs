//! What bicorp saves to read again: JSON that names its format and version.

use std::io::{BufWriter, Write};
use std::path::Path;

use bicorp_base::{Error, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::folder::Output;

/// One kind of saved file.
pub struct Stored {
    /// What messages call it.
    pub kind: &'static str,
    /// The version that is written, and the latest that is read.
    pub version: u32,
    /// The command that writes one.
    pub made_by: &'static str,
}

/// What every version of every kind begins with.
#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    value: &'a T,
}

impl Stored {
    fn format(&self) -> String {
        format!("bicorp {}", self.kind)
    }

    pub fn save(&self, value: &impl Serialize, output: &Output, name: &str) -> Result<()> {
        let versioned = Versioned { header: Header { format: self.format(), version: self.version }, value };
        output.file(name, |file| {
            // JSON comes a few bytes at a time, and each call through `dyn Write` costs more than those.
            let mut file = BufWriter::new(file);
            serde_json::to_writer(&mut file, &versioned)?;
            file.flush()
        })
    }

    /// Reads a file of this release or an earlier one. `is_valid` checks what its types cannot.
    pub fn load<T: DeserializeOwned>(&self, path: &Path, is_valid: impl Fn(&T) -> bool) -> Result<T> {
        let Stored { kind, version, made_by } = self;
        let bytes = std::fs::read(path).map_err(|cause| Error::read(path, cause))?;
        let refuse = |problem: String| Error::malformed(path, format!("{problem}; make one with {made_by}"));
        let header =
            serde_json::from_slice::<Header>(&bytes).ok().filter(|found| found.format == self.format());
        let found = header.ok_or_else(|| refuse(format!("this is not a whole {kind}")))?.version;
        if found > *version {
            let problem = format!("this {kind} has format version {found}, past {version}; upgrade bicorp");
            return Err(Error::malformed(path, problem));
        }
        serde_json::from_slice(&bytes)
            .ok()
            .filter(is_valid)
            .ok_or_else(|| refuse(format!("this {kind} is damaged")))
    }
}
