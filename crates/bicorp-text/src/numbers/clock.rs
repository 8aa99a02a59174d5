//! Times of day.

use super::groups::{Group, Separator};
use super::{Number, NumberKind, is_space};
use crate::language::CLOCK_MARKS;

/// Adds the hour and the minutes of a time of day, if `groups` begin with one. Minutes of `00` are no number.
pub(super) fn read_time(text: &str, groups: &[Group], numbers: &mut Vec<Number>) -> bool {
    let hour = &groups[0];
    if hour.length > 2 || hour.value > 24 {
        return false;
    }
    let joined = groups.get(1).filter(|next| next.is_minutes());
    let marked_minutes;
    let minutes = match (hour.separator, joined) {
        (Some(Separator::Colon), Some(minutes)) => Some(minutes),
        (Some(Separator::Point), Some(minutes)) if clock_mark(text, minutes.span.end).is_some() => {
            Some(minutes)
        }
        (None, _) => {
            let Some(end) = clock_mark(text, hour.span.end) else { return false };
            marked_minutes = Group::at(text, text.len() - text[end..].trim_start_matches(is_space).len());
            Some(&marked_minutes).filter(|minutes| minutes.is_minutes())
        }
        _ => return false,
    };
    // A bare `24 h` is a duration.
    if hour.value == 24 && minutes.is_none() {
        return false;
    }
    let on_dial = (hour.value + 11) % 12 + 1;
    let mut number = Number::new(hour.span.clone(), on_dial.into(), NumberKind::Time);
    number.readings = vec![hour.value.into(), (on_dial + 12).into(), (on_dial % 12).into()];
    match minutes {
        Some(minutes) if minutes.value > 0 => {
            numbers.extend([number, Number { kind: NumberKind::Time, ..minutes.number() }]);
        }
        Some(minutes) => numbers.push(Number { span: hour.span.start..minutes.span.end, ..number }),
        None => numbers.push(number),
    }
    true
}

/// Where the `p.m.`, `h`, `Uhr` or `時` that follows `start` ends, if one does.
fn clock_mark(text: &str, start: usize) -> Option<usize> {
    let after = text[start..].trim_start_matches(is_space);
    let is_mark = |mark: &&str| {
        let is_there = after.get(..mark.len()).is_some_and(|found| found.eq_ignore_ascii_case(mark));
        // 時間 and 시간 are durations.
        let goes_on = |c: char| if mark.is_ascii() { c.is_alphabetic() } else { matches!(c, '間' | '간') };
        is_there && !after[mark.len()..].starts_with(goes_on)
    };
    CLOCK_MARKS.iter().find(is_mark).map(|mark| text.len() - after.len() + mark.len())
}
