//! Values that several views read from their rows.

use std::str::FromStr;

use bicorp_base::Both;
use rusqlite::types::{FromSql, Type};
use rusqlite::{Error, Result, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(in crate::report) enum Verdict {
    Accept,
    Reject,
}

impl From<bool> for Verdict {
    fn from(accepted: bool) -> Verdict {
        if accepted { Verdict::Accept } else { Verdict::Reject }
    }
}

/// The decision that stands on a row.
#[derive(Clone, Debug, Serialize)]
pub(in crate::report) struct Decided {
    pub verdict: Verdict,
    pub wording: Both<Option<String>>,
}

impl Decided {
    /// From the columns `verdict`, `source_wording` and `target_wording`.
    pub fn of(row: &Row) -> Result<Option<Decided>> {
        Decided::unworded(row)?
            .map(|decided| Ok(Decided { wording: both(row, "wording")?, ..decided }))
            .transpose()
    }

    /// From `verdict` alone.
    pub fn unworded(row: &Row) -> Result<Option<Decided>> {
        let accepted: Option<bool> = row.get("verdict")?;
        Ok(accepted.map(|accepted| Decided { verdict: accepted.into(), wording: Both::default() }))
    }
}

/// The columns `source_NAME` and `target_NAME`.
pub(super) fn both<T: FromSql>(row: &Row, name: &str) -> Result<Both<T>> {
    Both::from_fn(|side| row.get(&*format!("{side}_{name}"))).transpose()
}

pub(super) fn json<T: DeserializeOwned>(row: &Row, name: &str) -> Result<T> {
    serde_json::from_str(row.get_ref(name)?.as_str()?).map_err(unreadable)
}

/// A value that is stored by its name, such as a side.
pub(super) fn parsed<T: FromStr<Err = bicorp_base::Error>>(row: &Row, name: &str) -> Result<T> {
    row.get_ref(name)?.as_str()?.parse().map_err(unreadable)
}

fn unreadable(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::FromSqlConversionFailure(0, Type::Text, cause.into())
}
