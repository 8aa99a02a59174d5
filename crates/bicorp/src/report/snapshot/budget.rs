//! Lists that share a number of bytes. Short ones stay whole, and the long ones get equal shares of the rest.

use bicorp_base::Result;
use serde::Serialize;

use crate::report::parameters::SNAPSHOT;
use crate::report::to_json;

/// The first rows of a list.
pub(super) struct Part {
    pub name: &'static str,
    /// Which rows come first, in words.
    pub held_first: &'static str,
    /// How many the list has.
    pub all: usize,
    pub rows: Vec<Written>,
}

pub(super) struct Written {
    pub key: i64,
    pub json: String,
}

impl Part {
    /// Reads the rows of `keys` until they pass the budget, so that a large project costs no more than that.
    pub fn read<T: Serialize>(
        (name, held_first): (&'static str, &'static str),
        keys: &[i64],
        budget: usize,
        mut rows: impl FnMut(&[i64]) -> Result<Vec<T>>,
    ) -> Result<Part> {
        let (mut part, mut bytes) = (Part { name, held_first, all: keys.len(), rows: Vec::new() }, 0);
        for batch in keys.chunks(SNAPSHOT.batch_rows) {
            for (&key, row) in batch.iter().zip(rows(batch)?) {
                let row = Written { key, json: to_json(&row) };
                bytes += row.bytes();
                if bytes > budget {
                    return Ok(part);
                }
                part.rows.push(row);
            }
        }
        Ok(part)
    }

    fn bytes(&self) -> usize {
        self.rows.iter().map(Written::bytes).sum()
    }
}

impl Written {
    /// With its comma.
    fn bytes(&self) -> usize {
        self.json.len() + 1
    }
}

/// Drops last rows until all fit.
pub(super) fn fit(parts: &mut [Part], mut budget: usize) {
    let mut shortest_first: Vec<&mut Part> = parts.iter_mut().collect();
    shortest_first.sort_by_cached_key(|part| part.bytes());
    for (waiting, part) in (1..=shortest_first.len()).rev().zip(shortest_first) {
        let mut share = budget / waiting;
        let fitting = part
            .rows
            .iter()
            .take_while(|row| share.checked_sub(row.bytes()).map(|left| share = left).is_some());
        part.rows.truncate(fitting.count());
        budget -= part.bytes();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_list_stays_whole_and_long_ones_share_the_rest() {
        let held = |budget| {
            // A digit and its comma take two bytes.
            let part = |rows| Part::read(("", ""), &vec![7; rows], budget, |keys| Ok(keys.to_vec())).unwrap();
            let mut parts = [900, 5, 100].map(part);
            fit(&mut parts, budget);
            parts.map(|part| part.rows.len())
        };
        assert_eq!([2010, 2008, 110].map(held), [[900, 5, 100], [899, 5, 100], [25, 5, 25]]);
    }
}
