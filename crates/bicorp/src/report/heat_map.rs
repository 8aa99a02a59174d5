//! The heat map of source topics against target topics.

use bicorp_base::{Both, Side};
use bicorp_math::{Matrix, ratio};
use bicorp_topics::{Clustering, excess};
use serde::Serialize;

/// The largest topics of each side that are drawn.
const MOST_TOPICS: usize = 30;

/// The share of the highest cell that is added to all, so that an empty one has a logarithm.
const FLOOR: f32 = 0.02;

#[derive(Serialize)]
pub(super) struct HeatMap {
    /// The topics of the rows and of the columns.
    topics: Both<Vec<usize>>,
    rows: Vec<Vec<Cell>>,
}

#[derive(Serialize)]
struct Cell {
    comparability: f32,
    /// Its ratio to what its row and column would lead one to expect.
    times: f32,
    /// The same from 0, at a ratio of 1 or less, to 1 at the highest.
    heat: f32,
}

impl HeatMap {
    pub fn new(clustering: &Clustering) -> HeatMap {
        let present = |side: Side| -> Vec<usize> {
            let topics = clustering.topics.iter().filter(|topic| topic.only_in != Some(side.other()));
            topics.map(|topic| topic.topic).take(MOST_TOPICS).collect()
        };
        let topics = Both::from_fn(present);
        let means = Matrix::from_fn(topics.source.len(), topics.target.len(), |row, column| {
            clustering.comparability.row(topics.source[row])[topics.target[column]]
        });
        // Long documents are comparable with everything, which multiplies a whole row or column.
        let floor = FLOOR * means.values().iter().copied().fold(f32::MIN_POSITIVE.sqrt(), f32::max);
        let excess = excess(&Matrix::from_fn(means.height(), means.width(), |row, column| {
            (means.row(row)[column] + floor).ln()
        }));
        let hottest = excess.values().iter().copied().fold(0.0, f32::max);
        let cell = |(&comparability, &excess): (&f32, &f32)| Cell {
            comparability,
            times: excess.exp(),
            heat: ratio(excess.max(0.0), hottest),
        };
        let rows = means
            .rows()
            .zip(excess.rows())
            .map(|(means, excess)| means.iter().zip(excess).map(cell).collect());
        HeatMap { topics, rows: rows.collect() }
    }
}
