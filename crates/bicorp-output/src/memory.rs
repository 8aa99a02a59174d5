//! Files and tables that are held in memory, for a caller that wants none on disk.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bicorp_base::Result;

use crate::folder::Output;
use crate::spreadsheet::{Cell, Sheet};

/// What takes the place of a folder of results.
#[derive(Clone, Debug, Default)]
pub struct InMemory {
    pub results: HeldFiles,
    /// The cached stages, which several outputs may share.
    pub stages: HeldFiles,
    /// Where the tables go, if nothing else is wanted.
    pub(crate) tables: Option<Arc<Mutex<Vec<HeldTable>>>>,
}

/// Files by their names. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct HeldFiles(Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl HeldFiles {
    pub(crate) fn lock(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives them all, and leaves none.
    pub fn take(&self) -> BTreeMap<String, Vec<u8>> {
        std::mem::take(&mut self.lock())
    }
}

/// A table that was not written, so that its cells have their types and their texts are whole.
#[derive(Debug)]
pub struct HeldTable {
    /// That of its TSV file.
    pub name: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

/// The tables among the files that `save` would write. The others are not even made.
///
/// # Errors
/// Those of `save`.
pub fn tables_of(save: impl FnOnce(&Output) -> Result<()>) -> Result<Vec<HeldTable>> {
    let tables = Arc::default();
    save(&Output::in_memory(InMemory { tables: Some(Arc::clone(&tables)), ..InMemory::default() }))?;
    Ok(tables.lock().map(|mut tables| std::mem::take(&mut *tables)).unwrap_or_default())
}

impl Output {
    /// Whether it serves [`tables_of`].
    pub(crate) fn takes_only_tables(&self) -> bool {
        self.memory.as_ref().is_some_and(|memory| memory.tables.is_some())
    }

    pub(crate) fn hold_table(&self, name: &str, sheet: &Sheet) {
        let header = sheet.header.iter().map(|&column| column.into()).collect();
        let table = HeldTable { name: name.into(), header, rows: sheet.rows.clone() };
        if let Some(mut tables) = self.memory.as_ref().and_then(|memory| memory.tables.as_ref()?.lock().ok())
        {
            tables.push(table);
        }
    }
}
