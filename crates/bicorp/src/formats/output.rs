//! The folder that results go into. A file appears there whole or not at all.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::math::Matrix;
use crate::{Error, Result};

/// A folder for results.
#[derive(Clone, Debug)]
pub struct Output {
    folder: PathBuf,
}

impl Output {
    /// Makes the folder if need be, and checks that it takes files before any long work is done.
    ///
    /// # Errors
    /// If it cannot be made or written to.
    pub fn create(folder: impl Into<PathBuf>) -> Result<Output> {
        let folder = folder.into();
        let probe = std::fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder));
        probe.map_err(|cause| Error::Write { path: folder.clone(), cause })?;
        Ok(Output { folder })
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Writes a file beside its place, then moves it there.
    pub(crate) fn file(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.folder.join(name);
        let save = || {
            // Opened as an ordinary file, since a temporary one would be readable by its owner only.
            let open = |path: &Path| std::fs::File::create_new(path);
            let mut writer =
                BufWriter::new(tempfile::Builder::new().prefix(".bicorp-").make_in(&self.folder, open)?);
            write(&mut writer)?;
            let file = writer.into_inner()?;
            file.as_file().sync_all()?;
            file.persist(&path)?;
            Ok(())
        };
        save().map_err(|cause| Error::Write { path, cause })
    }

    pub(crate) fn json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.file(name, |file| {
            serde_json::to_writer_pretty(&mut *file, value)?;
            writeln!(file)
        })
    }

    /// Writes a TSV table. `write` adds its rows.
    pub(crate) fn table(
        &self,
        name: &str,
        header: &[&str],
        write: impl FnOnce(&mut Table) -> io::Result<()>,
    ) -> Result<()> {
        self.file(name, |file| {
            writeln!(file, "{}", header.join("\t"))?;
            write(&mut Table { file })
        })
    }

    /// Writes a matrix with no header, each value with all its digits.
    pub(crate) fn matrix(&self, name: &str, matrix: &Matrix) -> Result<()> {
        self.file(name, |file| {
            let line = |row: &[f32]| row.iter().map(f32::to_string).collect::<Vec<_>>().join("\t");
            matrix.rows().try_for_each(|row| writeln!(file, "{}", line(row)))
        })
    }
}

/// The body of a TSV file, which has no quoting.
pub(crate) struct Table<'a> {
    file: &'a mut dyn Write,
}

impl Table<'_> {
    /// Adds a row.
    pub fn row(&mut self, fields: &[&dyn Display]) -> io::Result<()> {
        let fields: Vec<String> = fields.iter().map(|field| on_one_line(&field.to_string())).collect();
        writeln!(self.file, "{}", fields.join("\t"))
    }
}

/// A text with a space for whatever some reader takes for the end of a field or a line.
pub(super) fn on_one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_earlier_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let output = Output::create(folder.path()).unwrap();
        output.table("a.tsv", &["x", "y"], |table| table.row(&[&"one\ttwo\nthree", &4])).unwrap();
        let failed = output.table("a.tsv", &["x"], |_| Err(io::Error::other("disk full")));
        assert!(failed.unwrap_err().to_string().contains("a.tsv: disk full"));
        assert_eq!(std::fs::read_to_string(folder.path().join("a.tsv")).unwrap(), "x\ty\none two three\t4\n");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
