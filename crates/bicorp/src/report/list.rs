//! What all lists share: filters and an order become SQL that gives the keys of rows, a page at a time.

use bicorp_base::Result;
use rusqlite::types::Value;
use rusqlite::{Connection, Row, params_from_iter};
use serde::Serialize;

use super::query::{Query, Window};
use super::refusal::Answer;
use super::text_filter::TextFilter;
use crate::Project;

/// A table as a list. Its keys are its row ids.
pub(super) struct List {
    pub table: &'static str,
    /// A statement that gives each key with the texts that are searched.
    pub texts: &'static str,
    /// The values of `show` with their conditions, and those of `sort` with their orders. The first are the defaults.
    pub shows: &'static [(&'static str, &'static str)],
    pub sorts: &'static [(&'static str, &'static str)],
}

/// The rows of a list that pass some filters, in order.
pub(super) struct Selection {
    table: &'static str,
    conditions: Vec<String>,
    values: Vec<Value>,
    order: &'static str,
}

#[derive(Serialize)]
pub(super) struct Page<T> {
    /// How many rows pass the filters.
    total: usize,
    /// How many the list has.
    all: usize,
    offset: usize,
    rows: Vec<T>,
}

impl List {
    /// Every row, in the default order.
    pub fn whole(&self) -> Selection {
        Selection {
            table: self.table,
            conditions: vec!["true".to_owned()],
            values: Vec::new(),
            order: self.sorts[0].1,
        }
    }

    /// Applies `show`, `q` and `sort`.
    pub fn select(&self, project: &Project, query: &Query) -> Answer<Selection> {
        let mut selection = Selection { order: query.choice("sort", self.sorts)?.1, ..self.whole() };
        selection.and(query.choice("show", self.shows)?.1, []);
        if let Some(filter) = query.text("q").and_then(TextFilter::new) {
            let keys = project.read(|connection| self.search(connection, filter))?;
            selection.and("rowid IN (SELECT value FROM json_each(?))", [format!("{keys:?}").into()]);
        }
        Ok(selection)
    }

    /// One pass over the texts, which as a condition in SQL would be made for the count and again for the page.
    fn search(&self, connection: &Connection, mut filter: TextFilter) -> rusqlite::Result<Vec<i64>> {
        let mut statement = connection.prepare(self.texts)?;
        let (columns, mut rows, mut keys) = (statement.column_count(), statement.query([])?, Vec::new());
        while let Some(row) = rows.next()? {
            if filter.passes((1..columns).filter_map(|column| row.get_ref(column).ok()?.as_str().ok())) {
                keys.push(row.get(0)?);
            }
        }
        Ok(keys)
    }
}

impl Selection {
    /// Adds a condition, with a value for each `?` in it.
    pub fn and(&mut self, condition: &str, values: impl IntoIterator<Item = Value>) {
        self.conditions.push(format!("({condition})"));
        self.values.extend(values);
    }

    /// Puts an expression in place of a name in the conditions.
    pub fn define(&mut self, name: &str, expression: &str) {
        self.conditions.iter_mut().for_each(|condition| *condition = condition.replace(name, expression));
    }

    pub fn keys(&self, project: &Project) -> Result<Vec<i64>> {
        self.query(project, "rowid", &format!("ORDER BY {}, rowid", self.order))
    }

    /// The same without the cost of sorting.
    pub fn unordered_keys(&self, project: &Project) -> Result<Vec<i64>> {
        self.query(project, "rowid", "")
    }

    pub fn count(&self, project: &Project) -> Result<usize> {
        Ok(self.query(project, "count(*)", "")?[0] as usize)
    }

    /// The page that `query` asks for. `rows` gives the rows of some keys.
    pub fn page<T>(
        &self,
        project: &Project,
        query: &Query,
        rows: impl FnOnce(&[i64]) -> Result<Vec<T>>,
    ) -> Answer<Page<T>> {
        let Window { offset, limit } = query.window("offset")?;
        let keys = self.query(
            project,
            "rowid",
            &format!("ORDER BY {}, rowid LIMIT {limit} OFFSET {offset}", self.order),
        )?;
        Ok(Page { total: self.count(project)?, all: count(project, self.table)?, offset, rows: rows(&keys)? })
    }

    fn query(&self, project: &Project, column: &str, ending: &str) -> Result<Vec<i64>> {
        let sql =
            format!("SELECT {column} FROM {} WHERE {} {ending}", self.table, self.conditions.join(" AND "));
        project.read(|connection| {
            connection.prepare(&sql)?.query_map(params_from_iter(&self.values), |row| row.get(0))?.collect()
        })
    }
}

impl<T> Page<T> {
    /// A page of a list that has no filters.
    pub fn unfiltered(all: usize, offset: usize, rows: Vec<T>) -> Page<T> {
        Page { total: all, all, offset, rows }
    }
}

/// How many rows a table has. A `WHERE` may follow its name.
pub(super) fn count(project: &Project, from: &str) -> Result<usize> {
    let sql = format!("SELECT count(*) FROM {from}");
    project.read(|connection| connection.query_row(&sql, [], |row| Ok(row.get::<_, i64>(0)? as usize)))
}

/// Whatever a statement with one parameter gives for each key in turn.
pub(super) fn fetch<T>(
    project: &Project,
    sql: &str,
    keys: &[i64],
    mut convert: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> Result<Vec<T>> {
    project.read(|connection| {
        let (mut statement, mut found) = (connection.prepare_cached(sql)?, Vec::with_capacity(keys.len()));
        for key in keys {
            for row in statement.query_map([key], &mut convert)? {
                found.push(row?);
            }
        }
        Ok(found)
    })
}
