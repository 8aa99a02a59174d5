//! Which documents are near each other in time.

use std::collections::BTreeMap;

use crate::corpus::{Corpus, Document};
use crate::dictionary::CorpusPair;
use crate::{Both, Error, Result, Side};

pub(super) struct Window {
    /// Each document's day, where it has one.
    days: Both<Vec<Option<i64>>>,
    width: i64,
}

impl Window {
    pub fn new(pair: &CorpusPair, width: u32) -> Result<Window> {
        Ok(Window { days: Both::from_fn(|side| days(pair.corpus(side))).transpose()?, width: width.into() })
    }

    pub fn allows(&self, documents: Both<usize>) -> bool {
        let days = self.days.source[documents.source].zip(self.days.target[documents.target]);
        days.is_none_or(|(source, target)| (source - target).abs() <= self.width)
    }

    /// One side's dated documents in short periods, each with the other's that are within reach of it.
    pub fn periods(&self, side: Side) -> Vec<Both<Vec<usize>>> {
        let by_day = self.days.as_ref().map(|days| {
            let mut by_day: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
            days.iter().enumerate().for_each(|(document, day)| {
                day.iter().for_each(|&day| by_day.entry(day).or_default().push(document))
            });
            by_day
        });
        let days: Vec<i64> = by_day[side].keys().copied().collect();
        let period = |days: &[i64]| {
            Both::from_fn(|of| {
                let reach = if of == side { 0 } else { self.width };
                by_day[of]
                    .range(days[0] - reach..=days[days.len() - 1] + reach)
                    .flat_map(|day| day.1)
                    .copied()
                    .collect()
            })
        };
        days.chunk_by(|one, next| one.div_euclid(self.width + 1) == next.div_euclid(self.width + 1))
            .map(period)
            .collect()
    }
}

fn days(corpus: &Corpus) -> Result<Vec<Option<i64>>> {
    let read = |document: &Document| {
        let Some(date) = document.metadata.get("date") else { return Ok(None) };
        let problem =
            || format!("the date of `{}` is `{date}`; write the year first, as in 2024-03-31", document.id);
        day(date).map(Some).ok_or_else(|| Error::malformed(corpus.name(), problem()))
    };
    let days: Vec<Option<i64>> = corpus.documents().iter().map(read).collect::<Result<_>>()?;
    if days.iter().all(Option::is_none) {
        return Err(Error::malformed(
            corpus.name(),
            "no document has a `date` field; add one, or leave out --window",
        ));
    }
    Ok(days)
}

/// The number of the day that a date begins with. Only the year first leaves no doubt about the month.
fn day(date: &str) -> Option<i64> {
    let date = date.split(['T', 't', ' ']).next()?;
    let parts: Vec<&str> = match date.len() {
        8 if date.bytes().all(|byte| byte.is_ascii_digit()) => vec![&date[..4], &date[4..6], &date[6..]],
        _ => date.split(['-', '/', '.']).collect(),
    };
    let numbers: Vec<i64> = parts.iter().map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [year @ 1000..=9999, month @ 1..=12, day @ 1..=31] = numbers[..] else { return None };
    let first = first_day(year, month);
    (first + day <= first_day(year, month + 1)).then_some(first + day)
}

/// The days before a month, from some fixed day. Years are counted from March, so that leap days come last.
fn first_day(year: i64, month: i64) -> i64 {
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_follow_the_calendar() {
        let between = |one: &str, other: &str| day(other).unwrap() - day(one).unwrap();
        assert_eq!(between("2024-02-28", "2024/3/1 09:30"), 2);
        assert_eq!(between("1900.02.28", "19000301"), 1);
        assert_eq!(between("1970-01-01", "2000-01-01T00:00:00Z"), 10_957);
        for date in ["01/02/2024", "2023-02-29", "2024-13-01", "2024-04-31", "2024", "24-01-02", "éééé"] {
            assert_eq!(day(date), None, "{date}");
        }
    }
}
