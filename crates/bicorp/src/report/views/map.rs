//! The map: every document's place, as columns of small numbers.

use bicorp_base::Result;
use bicorp_math::ratio;
use serde::Serialize;

use crate::Project;
use crate::report::parameters::LISTS;

#[derive(Default, Serialize)]
pub(in crate::report) struct Map {
    keys: Vec<i64>,
    /// A digit for each: 0 for the source, 1 for the target.
    sides: String,
    x: Vec<u16>,
    y: Vec<u16>,
    /// -1 for none.
    topics: Vec<i64>,
    /// The keys of the documents that the last `add` brought.
    new: Vec<i64>,
}

impl Map {
    pub fn new(project: &Project, is_shown: impl Fn(i64) -> bool) -> Result<Map> {
        let sql = format!(
            "SELECT id, side = 'target', x, y, coalesce(topic, -1), {} FROM documents WHERE x IS NOT NULL ORDER BY id",
            super::IS_NEW
        );
        project.read(|connection| {
            let (mut map, mut x, mut y) = (Map::default(), Vec::new(), Vec::new());
            let mut statement = connection.prepare(&sql)?;
            let mut rows = statement.query([])?;
            while let Some(row) = rows.next()? {
                let key = row.get(0)?;
                if !is_shown(key) {
                    continue;
                }
                map.keys.push(key);
                map.sides.push(if row.get(1)? { '1' } else { '0' });
                x.push(row.get(2)?);
                y.push(row.get(3)?);
                map.topics.push(row.get(4)?);
                map.new.extend(row.get::<_, bool>(5)?.then_some(key));
            }
            Ok(Map { x: scaled(&x), y: scaled(&y), ..map })
        })
    }
}

fn scaled(values: &[f64]) -> Vec<u16> {
    let least = values.iter().copied().fold(f64::INFINITY, f64::min);
    let most = values.iter().copied().fold(least, f64::max);
    values
        .iter()
        .map(|value| (LISTS.map_extent * ratio(value - least, most - least)).round() as u16)
        .collect()
}
