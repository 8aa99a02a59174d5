//! An edit as some rows in place of others. It finds its place by their texts, so it outlives their numbers.

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_mining::AlignedRow;
use bicorp_output::on_one_line;
use bicorp_text::{Analysis, Analyzer, Language, Segmentation};
use serde::{Deserialize, Serialize};

use super::RowEdit;
use crate::project::sql::byte_of;

/// Rows with fewer letters on their two sides, such as `Yes.` and `Oui.`, recur in other texts, so they are known again
/// only in their own documents.
const TELLING_LETTERS: usize = 60;

/// An [`AlignedRow`] as the history keeps it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Row {
    pub ids: Both<String>,
    pub sentences: Both<Vec<usize>>,
    pub texts: Both<String>,
    pub score: f32,
    pub is_doubtful: bool,
    pub is_edited: bool,
}

impl Row {
    pub fn of(row: &AlignedRow) -> Row {
        let AlignedRow { ids, sentences, texts, score, is_doubtful, .. } = row.clone();
        Row { ids, sentences, texts, score, is_doubtful, is_edited: false }
    }

    /// A row that a person has seen to, which leaves no doubt.
    fn edited(mut ids: Both<String>, mut sentences: Both<Vec<usize>>, texts: Both<&str>) -> Row {
        let texts = texts.map(|text| on_one_line(text.trim()).to_string());
        for side in Side::BOTH.into_iter().filter(|&side| texts[side].is_empty()) {
            (ids[side], sentences[side]) = Default::default();
        }
        Row { ids, sentences, texts, score: 1.0, is_doubtful: false, is_edited: true }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Replacement {
    pub position: usize,
    pub before: Vec<Row>,
    pub after: Vec<Row>,
}

impl Replacement {
    /// `before` are the rows that the edit is about: two for a merge, and otherwise one.
    pub fn new(edit: &RowEdit, position: usize, before: Vec<Row>, languages: &Both<Language>) -> Replacement {
        let (ids, sentences) = (first_ids(&before), numbers(&before));
        let after = match edit {
            RowEdit::Edit { texts, .. } => {
                vec![Row::edited(ids, sentences, texts.as_ref().map(String::as_str))]
            }
            RowEdit::Merge { .. } => {
                let texts = Both::from_fn(|side| joined(&before[0].texts[side], &before[1].texts[side]));
                vec![Row::edited(ids, sentences, texts.as_ref().map(String::as_str))]
            }
            RowEdit::Split { at, .. } => {
                let texts = Both::from_fn(|side| {
                    let text = &before[0].texts[side];
                    text.split_at(byte_of(text, at[side]))
                });
                let numbers = Both::from_fn(|side| parted(&sentences[side], texts[side], &languages[side]));
                vec![
                    Row::edited(ids.clone(), numbers.map(|parts| parts.0.into()), texts.map(|parts| parts.0)),
                    Row::edited(ids, numbers.map(|parts| parts.1.into()), texts.map(|parts| parts.1)),
                ]
            }
        };
        Replacement { position, before, after }
    }

    pub fn inverse(self) -> Replacement {
        Replacement { position: self.position, before: self.after, after: self.before }
    }

    pub fn swapped_if(mut self, is_swapped: bool) -> Replacement {
        for row in self.before.iter_mut().chain(&mut self.after).filter(|_| is_swapped) {
            let Row { ids, sentences, texts, .. } = row.clone();
            (row.ids, row.sentences, row.texts) = (ids.swapped(), sentences.swapped(), texts.swapped());
        }
        self
    }

    /// The same edit of the nearest rows that hold the same texts, however those are parted among them.
    pub fn fitted(mut self, rows: &[Row]) -> Option<Replacement> {
        let wanted = Both::from_fn(|side| {
            self.before.iter().flat_map(|row| letters(&row.texts[side])).collect::<String>()
        });
        let holding = |start: usize| {
            let mut rest = wanted.as_ref().map(|text| text.chars());
            for (count, row) in (1..).zip(rows.get(start..)?) {
                Side::BOTH
                    .iter()
                    .all(|&side| letters(&row.texts[side]).all(|c| rest[side].next() == Some(c)))
                    .then_some(())?;
                if Side::BOTH.iter().all(|&side| rest[side].as_str().is_empty()) {
                    return Some(start..start + count);
                }
            }
            None
        };
        let near = self.position.min(rows.len());
        let mut starts =
            (0..=rows.len()).flat_map(|step| [Some(near + step), near.checked_sub(step + 1)]).flatten();
        let is_telling = wanted.source.chars().chain(wanted.target.chars()).count() >= TELLING_LETTERS;
        let own_ids = first_ids(&self.before);
        let is_same_place = |found: &Range<usize>| is_telling || first_ids(&rows[found.clone()]) == own_ids;
        let found = starts.find_map(|start| holding(start).filter(is_same_place))?;
        let (ids, then, now) =
            (first_ids(&rows[found.clone()]), numbers(&self.before), numbers(&rows[found.clone()]));
        for (row, side) in (0..self.after.len()).flat_map(|row| Side::BOTH.map(|side| (row, side))) {
            let (row, shift) = (&mut self.after[row], then[side].first().zip(now[side].first()));
            if let Some((then, now)) = shift {
                row.sentences[side]
                    .iter_mut()
                    .for_each(|number| *number = (*number + now).saturating_sub(*then));
            }
            if row.ids[side] == own_ids[side] && !row.ids[side].is_empty() {
                row.ids[side].clone_from(&ids[side]);
            }
        }
        Some(Replacement { position: found.start, before: rows[found].into(), after: self.after })
    }
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace())
}

fn first_ids(rows: &[Row]) -> Both<String> {
    Both::from_fn(|side| {
        rows.iter().map(|row| &row.ids[side]).find(|id| !id.is_empty()).cloned().unwrap_or_default()
    })
}

/// The sentences of some rows. One that is parted between two counts once.
fn numbers(rows: &[Row]) -> Both<Vec<usize>> {
    Both::from_fn(|side| {
        let mut numbers: Vec<usize> = rows.iter().flat_map(|row| row.sentences[side].clone()).collect();
        numbers.dedup();
        numbers
    })
}

/// Chinese and Japanese have no space between sentences.
fn joined(first: &str, second: &str) -> String {
    let is_wide = |c: char| matches!(c, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ff9f}');
    [first, if first.ends_with(is_wide) && second.starts_with(is_wide) { "" } else { " " }, second].concat()
}

/// The numbers of the sentences in each part of a text. One that is cut is in both.
fn parted<'a>(
    numbers: &'a [usize],
    (first, second): (&str, &str),
    language: &Language,
) -> (&'a [usize], &'a [usize]) {
    let analyzer = Analyzer::new(language.clone(), Analysis::Standard);
    let count = |text: &str, other: &str| match other.trim() {
        "" => numbers.len(),
        _ => analyzer.sentences(text, Segmentation::Sentences).len().min(numbers.len()),
    };
    let in_first = count(first, second);
    let in_second = count(second, first).max(numbers.len() - in_first);
    (&numbers[..in_first], &numbers[numbers.len() - in_second..])
}
