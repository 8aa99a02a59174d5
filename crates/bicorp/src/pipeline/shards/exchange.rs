//! The files by which steps hand work to each other. A file has a section for each step that reads it, so what is
//! sent is read once. They last only as long as their job, and so have no version.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

use bicorp_base::{Error, Result};
use bicorp_output::Output;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A file is its sections, and then their bounds from the last to the first, each in so many bytes.
const BOUND_BYTES: usize = size_of::<u64>();

pub struct Exchange(Output);

impl Exchange {
    pub fn new(folder: Output) -> Exchange {
        Exchange(folder)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.0.folder().join(name)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    pub(super) fn output(&self) -> &Output {
        &self.0
    }

    pub(super) fn write(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.write_sections(name, [value])
    }

    pub(super) fn write_sections(
        &self,
        name: &str,
        sections: impl IntoIterator<Item = impl Serialize>,
    ) -> Result<()> {
        self.0.file(name, |file| {
            let mut bounds = vec![0];
            for section in sections {
                let bytes = postcard::to_extend(&section, Vec::new()).map_err(io::Error::other)?;
                file.write_all(&bytes)?;
                bounds.push(bounds[bounds.len() - 1] + bytes.len() as u64);
            }
            bounds.iter().rev().try_for_each(|bound| file.write_all(&bound.to_le_bytes()))
        })
    }

    pub(super) fn read<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        self.read_section(name, 0)
    }

    pub(super) fn read_section<T: DeserializeOwned>(&self, name: &str, section: usize) -> Result<T> {
        let read = || {
            let (mut file, mut bounds) = (File::open(self.path(name))?, [[0; BOUND_BYTES]; 2]);
            file.seek(SeekFrom::End(-(((section + 2) * BOUND_BYTES) as i64)))?;
            file.read_exact(bounds.as_flattened_mut())?;
            let ([end, start], mut bytes) = (bounds.map(u64::from_le_bytes), Vec::new());
            file.seek(SeekFrom::Start(start))?;
            file.take(end.saturating_sub(start)).read_to_end(&mut bytes)?;
            postcard::from_bytes(&bytes).map_err(io::Error::other)
        };
        read().map_err(|cause| Error::read(self.path(name), cause))
    }

    /// The lists in one section of several files, one after another.
    pub(super) fn collect<T: DeserializeOwned>(
        &self,
        names: impl IntoIterator<Item = String>,
        section: usize,
    ) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for name in names {
            all.extend(self.read_section::<Vec<T>>(&name, section)?);
        }
        Ok(all)
    }

    /// For results, whose optional fields need a format that names them.
    pub(super) fn write_json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.0.file(name, |file| Ok(serde_json::to_writer(file, value)?))
    }

    pub(super) fn read_json<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let read = || Ok(serde_json::from_slice(&std::fs::read(self.path(name))?)?);
        read().map_err(|cause| Error::read(self.path(name), cause))
    }

    /// Frees the space of a file that all its readers are done with. It stays, as the sign that its step is done.
    pub(super) fn empty(&self, name: &str) -> Result<()> {
        File::create(self.path(name)).map(drop).map_err(|cause| Error::write(self.path(name), cause))
    }
}

/// Sorts values into so many sections.
pub(super) fn sections<T>(count: usize, values: Vec<T>, section: impl Fn(&T) -> usize) -> Vec<Vec<T>> {
    let mut sections: Vec<Vec<T>> = (0..count).map(|_| Vec::new()).collect();
    values.into_iter().for_each(|value| sections[section(&value)].push(value));
    sections
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_reader_gets_its_own_section_and_a_missing_one_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let exchange = Exchange::new(Output::unlocked(folder.path()).unwrap());
        exchange.write_sections("a", sections(3, vec![300, 2, 5, 3], |value| value % 3)).unwrap();
        exchange.write_sections("b", [vec![9_usize], vec![], vec![8]]).unwrap();
        let of = |section| exchange.collect::<usize>(["a", "b"].map(String::from), section).ok();
        assert_eq!([0, 1, 2].map(of), [Some(vec![300, 3, 9]), Some(vec![]), Some(vec![2, 5, 8])]);
        exchange.empty("a").unwrap();
        assert!(exchange.has("a") && of(0).is_none());
    }
}
