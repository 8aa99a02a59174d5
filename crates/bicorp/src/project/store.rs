//! The SQLite file: its versions, its transactions, and its named values.
//!
//! It has a rollback journal rather than a write-ahead log, so that it is one file at rest, which can be copied, read
//! from a folder that is not writable, and kept on a network drive.

use std::cell::Cell;
use std::io;
use std::path::Path;
use std::time::Duration;

use bicorp_base::{Error, Result};
use bicorp_output::Output;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Transaction, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Project;
use super::change::Change;
use super::sql::{Json, json_at};

pub(super) const FILE: &str = "project.sqlite";
/// `bico` in ASCII, which tells the file from other programs' databases.
const APPLICATION_ID: i64 = 0x6269_636f;
/// Each takes a store from the version that is its position to the next. None may change once it is released.
const MIGRATIONS: [&str; 1] = [include_str!("schema.sql")];
/// How long to wait for another process, which may be writing a large run.
const PATIENCE: Duration = Duration::from_secs(120);
/// `EXTRA` also syncs the removal of the journal, which is the commit. The cache is in KiB.
const SETTINGS: &str = "PRAGMA page_size = 8192; PRAGMA synchronous = EXTRA; PRAGMA cache_size = -32768";

impl Project {
    /// The store of a results folder, which is empty if it had none.
    #[doc(hidden)]
    pub fn for_output(output: &Output) -> Result<Project> {
        if output.is_in_memory() {
            return Project::in_memory(output.folder());
        }
        let project = Project::connect(output.folder())?;
        project.import_released_decisions().map(|()| project)
    }

    pub(super) fn connect(folder: &Path) -> Result<Project> {
        // With its `./`, a folder named `file:…` is not taken for an address.
        Project::over(folder, Connection::open(Path::new(".").join(folder).join(FILE)))
    }

    /// A store that is gone when it is dropped.
    pub(super) fn in_memory(folder: &Path) -> Result<Project> {
        Project::over(folder, Connection::open_in_memory())
    }

    fn over(folder: &Path, connection: rusqlite::Result<Connection>) -> Result<Project> {
        let connection = connection.and_then(|connection| {
            connection.busy_timeout(PATIENCE)?;
            connection.set_prepared_statement_cache_capacity(64);
            connection.execute_batch(SETTINGS).map(|()| connection)
        });
        let connection = connection.map_err(|cause| failure(folder, cause))?;
        let project = Project { folder: folder.into(), connection, is_unsettled: Cell::new(false) };
        if project.version()? < MIGRATIONS.len() {
            project.transaction(TransactionBehavior::Immediate, || project.migrate())?;
        }
        Ok(project)
    }

    /// The format's version, which is 0 for an empty file. Refuses one that this release cannot read.
    fn version(&self) -> Result<usize> {
        let (application, version, tables): (i64, i64, usize) = self.read(|connection| {
            let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                         FROM pragma_application_id, pragma_user_version";
            connection.query_row(query, [], |row| row.try_into())
        })?;
        let refuse = |problem: String| Err(Error::malformed(self.folder.join(FILE), problem));
        let latest = MIGRATIONS.len();
        match usize::try_from(version) {
            _ if tables == 0 => Ok(0),
            Ok(version @ 1..) if application == APPLICATION_ID && version <= latest => Ok(version),
            Ok(1..) if application == APPLICATION_ID => {
                refuse(format!("this project has format version {version}, past {latest}; upgrade bicorp"))
            }
            _ => refuse("this is another program's database; move it away, or choose another folder".into()),
        }
    }

    fn migrate(&self) -> Result<()> {
        // Another process may have done it while this one waited.
        let version = self.version()?;
        self.read(|connection| {
            MIGRATIONS[version..].iter().try_for_each(|step| connection.execute_batch(step))?;
            connection.pragma_update(None, "application_id", APPLICATION_ID)?;
            connection.pragma_update(None, "user_version", MIGRATIONS.len())
        })
    }

    /// Lends the connection, which shows one state of the store throughout.
    pub(crate) fn read<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.snapshot(|| work(&self.connection).map_err(|cause| failure(&self.folder, cause)))
    }

    /// Does some work whose reads all see one state of the store.
    pub(crate) fn snapshot<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Deferred, work)
    }

    /// Changes the results, wholly or not at all, and applies the decisions to what was written.
    pub(crate) fn write<T>(&self, work: impl FnOnce(&Change) -> Result<T>) -> Result<T> {
        self.revising(|| {
            self.set_fact("results", &(self.results_revision()? + 1))?;
            let done = work(&Change::new(self))?;
            self.settle().map(|()| done)
        })
    }

    /// Does some work that writes, which is on the disk when this returns.
    pub(crate) fn revising<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Immediate, || {
            self.set_fact("revision", &(self.revision()? + 1))?;
            work()
        })
    }

    /// Inside another transaction, the work is part of that one.
    fn transaction<T>(&self, behavior: TransactionBehavior, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if !self.connection.is_autocommit() {
            return work();
        }
        let failed = |cause| failure(&self.folder, cause);
        let transaction = Transaction::new_unchecked(&self.connection, behavior).map_err(failed)?;
        self.is_unsettled.set(false);
        let done = work()?;
        transaction.commit().map(|()| done).map_err(failed)
    }

    /// A named value, if it has been set.
    pub(crate) fn fact<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.read(|connection| fact(connection, name))
    }

    /// A named value that every project has.
    pub(super) fn known<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        self.read(|connection| known(connection, name))
    }

    pub(super) fn set_fact(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.read(|connection| {
            let mut statement = connection.prepare_cached("INSERT OR REPLACE INTO facts VALUES (?, ?)")?;
            statement.execute((name, Json(value))).map(drop)
        })
    }

    pub(crate) fn model(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let query = "SELECT content FROM models WHERE name = ?";
        self.read(|connection| connection.query_row(query, [name], |row| row.get(0)).optional())
    }
}

pub(super) fn fact<T: DeserializeOwned>(connection: &Connection, name: &str) -> rusqlite::Result<Option<T>> {
    known(connection, name).optional()
}

pub(super) fn known<T: DeserializeOwned>(connection: &Connection, name: &str) -> rusqlite::Result<T> {
    let mut statement = connection.prepare_cached("SELECT value FROM facts WHERE name = ?")?;
    statement.query_row([name], |row| json_at(row, 0))
}

fn failure(folder: &Path, cause: rusqlite::Error) -> Error {
    use ErrorCode::*;
    let path = folder.join(FILE);
    match cause.sqlite_error_code() {
        Some(DatabaseBusy | DatabaseLocked) => Error::busy(folder.into()),
        Some(ReadOnly | DiskFull | SystemIoFailure | CannotOpen | PermissionDenied | TooBig) => {
            Error::write(path, io::Error::other(cause))
        }
        _ => Error::malformed(
            path,
            format!("this project is damaged ({cause}); restore a copy, or move it away and run again"),
        ),
    }
}
