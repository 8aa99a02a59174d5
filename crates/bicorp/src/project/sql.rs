//! Values on their way into and out of SQLite.

use bicorp_base::{Both, Side};
use rusqlite::types::{Assign, Type};
use rusqlite::{Connection, Error, Params, Result, Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_128;

/// A value that is stored as JSON.
pub(super) struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, parameter: Assign) -> Result<()> {
        let text =
            serde_json::to_string(&self.0).map_err(|cause| Error::ToSqlConversionFailure(cause.into()));
        text?.to_sql(parameter)
    }
}

/// A column of JSON, where NULL is `null`.
pub(super) fn json_at<T: DeserializeOwned>(row: &Row, column: usize) -> Result<T> {
    let text = row.get_ref(column)?.as_str_or_null()?.unwrap_or("null");
    serde_json::from_str(text)
        .map_err(|cause| Error::FromSqlConversionFailure(column, Type::Text, cause.into()))
}

/// A result of another layer, which only that layer and serde can build.
pub(super) fn built<T: DeserializeOwned>(fields: serde_json::Value) -> Result<T> {
    serde_json::from_value(fields)
        .map_err(|cause| Error::FromSqlConversionFailure(0, Type::Text, cause.into()))
}

/// Two neighbouring columns, the source's first.
pub(super) fn both_at<T: rusqlite::types::FromSql>(row: &Row, column: usize) -> Result<Both<T>> {
    Ok(Both::new(row.get(column)?, row.get(column + 1)?))
}

/// Every row of a query.
pub(super) fn all<T>(
    connection: &Connection,
    query: &str,
    parameters: impl Params,
    read: impl FnMut(&Row) -> Result<T>,
) -> Result<Vec<T>> {
    connection.prepare_cached(query)?.query_map(parameters, read)?.collect()
}

/// The first row of a query, if it has any.
pub(super) fn first<T>(
    connection: &Connection,
    query: &str,
    parameters: impl Params,
    read: impl FnMut(&Row) -> Result<T>,
) -> Result<Option<T>> {
    connection.prepare_cached(query)?.query_map(parameters, read)?.next().transpose()
}

/// Runs a statement, and counts the rows that it changed.
pub(super) fn execute(connection: &Connection, statement: &str, parameters: impl Params) -> Result<usize> {
    connection.prepare_cached(statement)?.execute(parameters)
}

/// Fills a table without its indexes and then makes them anew, which is a third quicker. It needs a transaction, so
/// that a failure brings them back.
pub(super) fn in_bulk(
    connection: &Connection,
    table: &str,
    fill: impl FnOnce(&Connection) -> Result<()>,
) -> Result<()> {
    let query =
        "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND tbl_name = ? AND sql IS NOT NULL";
    let indexes: Vec<(String, String)> = all(connection, query, [table], |row| row.try_into())?;
    indexes.iter().try_for_each(|(name, _)| connection.execute_batch(&format!("DROP INDEX \"{name}\"")))?;
    fill(connection)?;
    indexes.iter().try_for_each(|(_, definition)| connection.execute_batch(definition))
}

pub(super) fn name_of(side: Side) -> &'static str {
    Both::new("source", "target")[side]
}

/// A number for two texts, without what a round trip through a table loses: their kinds of white space, and a leading
/// apostrophe. It is stored, so it must never change.
pub(super) fn digest(texts: Both<&str>) -> i64 {
    let mut joined = String::new();
    for text in [texts.source, texts.target] {
        let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        joined.push_str(words.collect::<Vec<_>>().join(" ").trim_start_matches('\''));
        joined.push('\t');
    }
    XxHash3_128::oneshot(joined.as_bytes()) as i64
}

/// The byte at which a character of a text begins, or else the text's length.
pub(super) fn byte_of(text: &str, character: usize) -> usize {
    text.char_indices().nth(character).map_or(text.len(), |(byte, _)| byte)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_that_is_filled_in_bulk_keeps_its_indexes() -> Result<()> {
        let connection = Connection::open_in_memory()?;
        connection.execute_batch("CREATE TABLE t (a UNIQUE, b); CREATE INDEX by_b ON t (b) WHERE b > 0")?;
        in_bulk(&connection, "t", |own| own.execute_batch("INSERT INTO t VALUES (1, 2), (3, 4)"))?;
        let query = "SELECT a FROM t INDEXED BY by_b WHERE b > 0 AND b = 4";
        assert_eq!(first(&connection, query, [], |row| row.get(0))?, Some(3));
        Ok(())
    }
}
