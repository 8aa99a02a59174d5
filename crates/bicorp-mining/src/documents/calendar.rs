//! Dates as people write them, as numbers of days.

use bicorp_base::{Error, Result};
use bicorp_index::{Corpus, Document};
use bicorp_text::Resources;
use chrono::NaiveDate;

/// Shorter words, such as `de` and `a`, are not months.
const SHORTEST_ABBREVIATION: usize = 3;
const SECONDS_A_DAY: i64 = 86_400;

/// How to read `01/02/2024`.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    DayFirst,
    MonthFirst,
}

/// Each document's day, where it has one. One order of day and month must fit the whole corpus.
pub(super) fn days(corpus: &Corpus) -> Result<Vec<Option<i64>>> {
    let documents = corpus.documents();
    let fail = |at: usize, problem: &str| {
        let (id, date) = (&documents[at].id, date(&documents[at]).unwrap_or_default());
        let message = format!("the date of `{id}`, `{date}`, {problem}; write dates as in 2024-03-31");
        Error::malformed(corpus.name(), message)
    };
    if documents.iter().all(|document| date(document).is_none()) {
        let message = "no document has a `date` field; add one, or leave out --window";
        return Err(Error::malformed(corpus.name(), message));
    }
    let read = |order: Order| -> std::result::Result<Vec<Option<i64>>, usize> {
        let read = |(at, document)| date(document).map(|date| day(date, order).ok_or(at)).transpose();
        documents.iter().enumerate().map(read).collect()
    };
    match (read(Order::DayFirst), read(Order::MonthFirst)) {
        (Ok(one), Ok(other)) => match one.iter().zip(&other).position(|(one, other)| one != other) {
            Some(at) => Err(fail(at, "may have the day or the month first")),
            None => Ok(one),
        },
        (Ok(days), Err(_)) | (Err(_), Ok(days)) => Ok(days),
        (Err(one), Err(other)) => Err(fail(one.max(other), "is no day, or not in the order of the others")),
    }
}

/// The same for dates that nobody asked to have read: in the order that fits most, without those that are no day.
pub(super) fn readable_days(corpus: &Corpus) -> Vec<Option<i64>> {
    let [day_first, month_first] = [Order::DayFirst, Order::MonthFirst].map(|order| {
        corpus.documents().iter().map(|document| day(date(document)?, order)).collect::<Vec<_>>()
    });
    let count = |days: &[Option<i64>]| days.iter().flatten().count();
    if count(&month_first) > count(&day_first) { month_first } else { day_first }
}

fn date(document: &Document) -> Option<&str> {
    let mut fields = document.metadata.iter().map(|(name, value)| (name.trim(), value.trim()));
    fields.find(|(name, value)| name.eq_ignore_ascii_case("date") && !value.is_empty()).map(|field| field.1)
}

/// Days since 1970 began. A time of day and a zone are ignored.
fn day(date: &str, order: Order) -> Option<i64> {
    let date = deunicode::deunicode(date).to_lowercase();
    // A time may come first, as in Wikipedia's `09:30, 2 April 2024`.
    let is_time = |word: &str| word.split_once(':').is_some_and(|(hour, _)| hour.parse::<u8>().is_ok());
    let date = date.split_whitespace().filter(|word| !is_time(word)).collect::<Vec<_>>().join(" ");
    let digits: Vec<&str> = date.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    let number = |at: usize| digits.get(at)?.parse::<i64>().ok();
    // From the end, since `mar.` may also be a Tuesday.
    if let Some(month) = date.rsplit(|c: char| !c.is_ascii_alphabetic()).find_map(month) {
        let of_length = |lengths: &[usize]| {
            let fits = |run: &&str| lengths.contains(&run.len()) && !date.contains(&format!("+{run}"));
            number(digits.iter().position(fits)?)
        };
        return day_number(of_length(&[4])?, month, of_length(&[1, 2])?);
    }
    let first = digits.first()?;
    let compact =
        || day_number(first[..4].parse().ok()?, first[4..6].parse().ok()?, first[6..8].parse().ok()?);
    match first.len() {
        4 => day_number(number(0)?, number(1)?, number(2)?),
        8 | 14 => compact(),
        12 if first.starts_with(['1', '2']) && compact().is_some() => compact(),
        // Unix time, in seconds and in milliseconds.
        9 | 10 => Some(number(0)? / SECONDS_A_DAY),
        12 | 13 => Some(number(0)? / (1000 * SECONDS_A_DAY)),
        _ if order == Order::DayFirst => day_number(number(2)?, number(1)?, number(0)?),
        // Those who write dots put the day first.
        _ if date.starts_with(&format!("{first}.")) => None,
        _ => day_number(number(2)?, number(0)?, number(1)?),
    }
}

fn month(word: &str) -> Option<i64> {
    if word.len() < SHORTEST_ABBREVIATION {
        return None;
    }
    let month = |language: &Resources| {
        (1..).zip(language.months.iter()).find(|(_, name)| deunicode::deunicode(name).starts_with(word))
    };
    Resources::all().iter().filter_map(month).map(|(number, _)| number).min()
}

fn day_number(year: i64, month: i64, day: i64) -> Option<i64> {
    let (1000..=9999, 1..=12, 1..=31) = (year, month, day) else { return None };
    Some(NaiveDate::from_ymd_opt(year as i32, month as u32, day as u32)?.to_epoch_days().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_day_is_the_same_however_it_is_written() {
        let dates = "2024-04-02|2024/4/2 09:30|2024-04-02T23:00:00+02:00|20240402|20240402093000|2024年4月2日|\
                     02.04.2024|2/4/2024|April 2nd, 2024|Tue, 02 Apr 2024 09:30:00 GMT|mar. 2 avril 2024|\
                     2 de abril de 2024|2 апреля 2024 г.|Tue Apr 02 09:30:00 +0000 2024|1712050200|1712050200000|\
                     09:30, 2 April 2024|202404020930";
        for date in dates.split('|') {
            assert_eq!(day(date, Order::DayFirst), Some(19_815), "{date}");
        }
        assert_eq!(day("4/2/2024", Order::MonthFirst), Some(19_815));
        assert_eq!(day("2024-02-29", Order::MonthFirst), Some(19_782));
    }

    #[test]
    fn what_is_no_day_is_refused() {
        let dates =
            "1900-02-29|2024-13-01|2024-04-31|2024|24-01-02|éééé|May 2024|2. marraskuuta 2024|4.13.2024";
        for date in dates.split('|') {
            assert_eq!(
                [Order::DayFirst, Order::MonthFirst].map(|order| day(date, order)),
                [None; 2],
                "{date}"
            );
        }
    }
}
