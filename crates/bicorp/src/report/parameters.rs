//! How much the page is given, and how its pictures are drawn.

use std::ops::RangeInclusive;

pub(super) struct Lists {
    /// The rows of a list that are sent unless a number is asked for: a few screens.
    pub page_rows: usize,
    pub max_page_rows: usize,
    /// The characters of a document that stand for it in a list.
    pub opening_characters: usize,
    /// The matching sentences that a document pair shows before it is opened.
    pub glimpsed_matches: usize,
    /// The decisions of one change that the history shows. An imported file may have thousands.
    pub change_items: usize,
    /// The translations that a search gives.
    pub translations: usize,
    /// The precision slider's steps. Below them, most pairs would be wrong.
    pub slider_percents: RangeInclusive<u32>,
    /// The highest coordinate on the map: whole numbers are short, and this is finer than any screen.
    pub map_extent: f64,
}

pub(super) const LISTS: Lists = Lists {
    page_rows: 40,
    max_page_rows: 1000,
    opening_characters: 200,
    glimpsed_matches: 3,
    change_items: 20,
    translations: 10,
    slider_percents: 50..=99,
    map_extent: 9999.0,
};

/// `report.html`.
pub(super) struct Snapshot {
    /// The bytes of its lists: some four million words. A browser opens that at once, and zipped it can be mailed.
    pub budget: usize,
    /// A document that takes more than one part in this many of the budget is the first to be left out.
    pub large_document_parts: usize,
    /// The rows that are read at a time, until the budget is spent.
    pub batch_rows: usize,
}

pub(super) const SNAPSHOT: Snapshot =
    Snapshot { budget: 32_000_000, large_document_parts: 32, batch_rows: 500 };

/// The words for how comparable two corpora are.
pub(super) struct Verdicts {
    /// Below this share of documents on shared topics they are hardly comparable.
    pub min_shared: f64,
    /// So they are with a score below this share of the chance level.
    pub min_share_of_chance: f64,
    /// From this share of documents on shared topics they are highly comparable.
    pub highly_shared: f64,
}

pub(super) const VERDICTS: Verdicts =
    Verdicts { min_shared: 0.25, min_share_of_chance: 0.9, highly_shared: 0.75 };

/// The heat map of topics.
pub(super) struct HeatMapParameters {
    /// The share of the highest cell that is added to all, so that an empty one has a logarithm.
    pub smoothing: f32,
}

pub(super) const HEAT_MAP: HeatMapParameters = HeatMapParameters { smoothing: 0.02 };
