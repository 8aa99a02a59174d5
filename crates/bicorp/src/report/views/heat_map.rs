//! The heat map of source topics against target topics.

use bicorp_base::{Both, Side};
use bicorp_math::{Matrix, ratio};
use bicorp_topics::{Clustering, median_polish_residuals};
use serde::Serialize;

use crate::report::parameters::HEAT_MAP;

#[derive(Serialize)]
pub(super) struct HeatMap {
    /// The topics of the rows and of the columns.
    topics: Both<Vec<usize>>,
    rows: Vec<Vec<Cell>>,
}

#[derive(Serialize)]
struct Cell {
    comparability: f32,
    /// Observed over expected, given its row and column.
    times: f32,
    /// The log of that ratio, scaled from 0 (a ratio of 1 or less) to 1 (the highest).
    heat: f32,
}

impl HeatMap {
    pub fn new(clustering: &Clustering) -> HeatMap {
        let present = |side: Side| -> Vec<usize> {
            let topics = clustering.topics.iter().filter(|topic| topic.only_in != Some(side.other()));
            topics.map(|topic| topic.topic).collect()
        };
        let topics = Both::from_fn(present);
        let means = Matrix::from_fn(topics.source.len(), topics.target.len(), |row, column| {
            clustering.comparability.row(topics.source[row])[topics.target[column]]
        });
        // Long documents are comparable with everything, which multiplies a whole row or column.
        let floor =
            HEAT_MAP.smoothing * means.values().iter().copied().fold(f32::MIN_POSITIVE.sqrt(), f32::max);
        let excess =
            median_polish_residuals(&Matrix::from_fn(means.height(), means.width(), |row, column| {
                (means.row(row)[column] + floor).ln()
            }));
        let max_excess = excess.values().iter().copied().fold(0.0, f32::max);
        let cell = |(&comparability, &excess): (&f32, &f32)| Cell {
            comparability,
            times: excess.exp(),
            heat: ratio(excess.max(0.0), max_excess),
        };
        let rows = means
            .rows()
            .zip(excess.rows())
            .map(|(means, excess)| means.iter().zip(excess).map(cell).collect());
        HeatMap { topics, rows: rows.collect() }
    }
}
