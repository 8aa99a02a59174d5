//! The snapshot is sent to other people, so it names no folder of this computer.

use bicorp_base::{Both, Result, Side};
use foldhash::HashSet;
use serde_json::Value;

use crate::Project;
use crate::report::views::summary::Summary;

const SEPARATORS: [char; 2] = ['/', '\\'];
/// What stands for the folders that are left out.
const ELLIPSIS: &str = "…/";

/// How many last parts stay of a document's id that is an absolute path: the fewest that tell all of a side apart.
pub(super) struct Paths(Both<usize>);

impl Paths {
    pub fn of(project: &Project) -> Result<Paths> {
        let needed = |side: Side| -> Result<usize> {
            let sql = r"SELECT name FROM documents WHERE side = ? AND name GLOB '*[/\]*'";
            let ids: Vec<String> = project.read(|connection| {
                connection.prepare(sql)?.query_map([side.to_string()], |row| row.get(0))?.collect()
            })?;
            Ok(parts_needed(&Vec::from_iter(ids.iter().map(String::as_str).filter(|id| is_absolute(id)))))
        };
        Both::from_fn(needed).transpose().map(Paths)
    }

    pub fn hide(&self, side: Side, id: &mut String) {
        shorten(id, self.0[side]);
    }

    pub fn hide_both(&self, ids: &mut Both<String>) {
        Side::BOTH.into_iter().for_each(|side| self.hide(side, &mut ids[side]));
    }

    /// In the names of the corpora and dictionaries, the messages that quote those, and the ids of documents.
    pub fn hide_in_summary(&self, summary: &mut Summary) {
        for side in Side::BOTH {
            let typical = summary.topics.iter_mut().flat_map(|row| &mut row.topic.sides[side].typical);
            typical.for_each(|document| self.hide(side, &mut document.id));
        }
        let Some(comparison) = &mut summary.comparison else { return };
        let mut names = Vec::new();
        let mut rename = |name: &mut String| {
            let own = last_parts(name.trim_end_matches(SEPARATORS), 1).to_owned();
            names.push((std::mem::replace(name, own.clone()), own));
        };
        each_text(comparison, &["dictionaries", "name"], &mut rename);
        for side in Side::BOTH {
            each_text(comparison, &[&side.to_string(), "name"], &mut rename);
            each_text(comparison, &["contrast", &side.to_string(), "unmatched_documents", "id"], &mut |id| {
                self.hide(side, id)
            });
        }
        each_text(comparison, &["by", "values", "value"], &mut hide_in_text);
        // One path may begin another.
        names.sort_by_key(|(path, _)| std::cmp::Reverse(path.len()));
        let mut reword =
            |message: &mut String| names.iter().for_each(|(path, own)| *message = message.replace(path, own));
        each_text(comparison, &["cautions"], &mut reword);
        summary.notes.iter_mut().for_each(reword);
    }
}

/// A field of a document may be the path that it was read from, or hold one at any depth, even as a key.
pub(super) fn hide_in_field(field: &mut Value) {
    match field {
        Value::String(text) => hide_in_text(text),
        Value::Array(items) => items.iter_mut().for_each(hide_in_field),
        Value::Object(fields) => {
            for (mut key, mut value) in std::mem::take(fields) {
                shorten(&mut key, 1);
                hide_in_field(&mut value);
                fields.insert(key, value);
            }
        }
        _ => {}
    }
}

/// Readers keep a list or an object as its JSON.
fn hide_in_text(text: &mut String) {
    match serde_json::from_str::<Value>(text) {
        Ok(mut nested @ (Value::Array(_) | Value::Object(_))) => {
            hide_in_field(&mut nested);
            *text = nested.to_string();
        }
        _ => shorten(text, 1),
    }
}

/// Changes the texts that some keys lead to, through any lists on the way.
fn each_text(value: &mut Value, keys: &[&str], change: &mut dyn FnMut(&mut String)) {
    match (value, keys) {
        (Value::Array(items), _) => items.iter_mut().for_each(|item| each_text(item, keys, change)),
        (Value::String(text), []) => change(text),
        (value, [key, rest @ ..]) => {
            value.get_mut(key).into_iter().for_each(|inner| each_text(inner, rest, change))
        }
        _ => {}
    }
}

/// Whether it names a folder from the root or the home of a computer, of whatever system.
fn is_absolute(text: &str) -> bool {
    let has_drive =
        matches!(text.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    let is_rooted = text.starts_with(SEPARATORS) && text[1..].contains(SEPARATORS);
    has_drive || is_rooted || text.starts_with("~/") || text.starts_with("file:/")
}

fn shorten(text: &mut String, parts: usize) {
    if is_absolute(text) {
        *text = format!("{ELLIPSIS}{}", last_parts(text, parts));
    }
}

fn last_parts(path: &str, parts: usize) -> &str {
    path.rmatch_indices(SEPARATORS).nth(parts - 1).map_or(path, |(at, _)| &path[at + 1..])
}

/// Distinct paths differ at the latest when all their parts are kept.
fn parts_needed(paths: &[&str]) -> usize {
    let tells_apart = |&parts: &usize| {
        HashSet::from_iter(paths.iter().map(|path| last_parts(path, parts))).len() == paths.len()
    };
    (1..usize::MAX).find(tells_apart).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_keeps_the_parts_that_tell_it_from_the_others() {
        let paths = ["/home/ann/x/a.txt", r"C:\Users\ann\y\a.txt", "file:///home/ann/x/b.txt", "~/x/c.txt"];
        let shown = |text: &str| {
            let mut text = text.to_owned();
            shorten(&mut text, parts_needed(&paths));
            text
        };
        assert_eq!(paths.map(shown), ["…/x/a.txt", r"…/y\a.txt", "…/x/b.txt", "…/x/c.txt"]);
        for id in ["news/2021/a.txt", "https://example.org/a/b", "/about"] {
            assert_eq!(shown(id), id);
        }
    }
}
