//! The dot leaders of tables of contents, and the page numbers that they lead to.

use super::lists::is_page_number;
use super::page::Line;

/// An ellipsis and a full stop make one dot fewer.
const LEADER_DOTS: usize = 5;

pub(super) fn trim(mut lines: Vec<Line>) -> Vec<Line> {
    let values: Vec<Option<String>> = lines.iter_mut().map(cut_leader).collect();
    let is_contents =
        lines.iter().zip(&values).filter(|(line, value)| line.has_leader && value.is_none()).count() > 2;
    let edge = lines.iter().fold(f32::MIN, |edge, line| line.right.max(edge));
    let mut kept: Vec<Line> = Vec::new();
    for (mut line, value) in lines.into_iter().zip(values) {
        // Chapters, and entries that fill their line, have a page number and no leader.
        let is_at_edge = is_contents && edge - line.right < 0.2 * line.size;
        if let Some((entry, _)) = line
            .text
            .rsplit_once(' ')
            .filter(|(_, last)| is_at_edge && !line.has_leader && is_page_number(last))
        {
            (line.text, line.has_leader) = (entry.into(), true);
        }
        let value = value.map(|text| Line { text, is_item: true, has_leader: false, ..line.clone() });
        match kept.last_mut().filter(|previous| previous.is_beside(&line)) {
            Some(entry)
                if line.text.is_empty() || (entry.has_leader || is_at_edge) && is_page_number(&line.text) =>
            {
                entry.has_leader = true;
            }
            Some(number) if is_contents && number.text.chars().all(|c| c.is_ascii_digit() || c == '.') => {
                *number = Line { text: format!("{} {}", number.text, line.text), is_item: true, ..line };
            }
            _ if line.text.is_empty() => {}
            _ => kept.push(line),
        }
        kept.extend(value);
    }
    kept
}

/// Ends the line at its leader. Returns what followed, unless that is a page number.
fn cut_leader(line: &mut Line) -> Option<String> {
    let dots = |c| match c {
        '.' | '·' | '․' | '・' | '．' | '_' => 1,
        '…' | '⋯' => 2,
        _ => 0,
    };
    let is_leader = |c| c == ' ' || dots(c) > 0;
    let end = line.text.rsplit(is_leader).next().filter(|last| is_page_number(last)).map_or(0, str::len);
    let mut start = 0;
    while let Some(found) = line.text[start..].find(is_leader) {
        let rest = line.text[start + found..].trim_start_matches(is_leader);
        let leader = &line.text[start + found..line.text.len() - rest.len()];
        // A long entry leaves room for only a few dots, which are spaced.
        let is_short =
            rest.len() == end && leader.starts_with(" . .") && (end > 0 || leader.len() != " . . .".len());
        if leader.chars().map(dots).sum::<usize>() >= LEADER_DOTS || is_short {
            let after = (rest.len() > end).then(|| rest.to_owned());
            // A blank to be filled in is part of its sentence.
            if after.as_ref().is_none_or(|after| !after.contains(' ')) {
                line.text.truncate(start + found);
                line.has_leader = true;
                return after;
            }
        }
        start = line.text.len() - rest.len();
    }
    None
}
