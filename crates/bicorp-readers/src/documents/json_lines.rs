//! A corpus as JSON Lines: one object a line, with a `text` and any other fields.

use bicorp_index::Document;
use rayon::prelude::*;
use serde_json::Value;

use super::fields::document_from_fields;
use crate::decode::Decoded;
use crate::json::parse_object;
use crate::options::Columns;
use crate::records::Records;

pub(super) fn read(file: &Decoded, columns: &Columns) -> Records<Document> {
    let lines: Vec<(usize, &str)> = file.lines().collect();
    let parse = |(position, &(line, text)): (usize, &(usize, &str))| {
        (line, file.check(text).and_then(|()| document(position + 1, text, columns)))
    };
    Records::from_lines(lines.par_iter().enumerate().map(parse).collect::<Vec<_>>())
}

fn document(number: usize, line: &str, columns: &Columns) -> Result<Document, String> {
    let object = parse_object(line)?;
    let is_odd_text =
        |(name, value): (&String, &Value)| name.eq_ignore_ascii_case("text") && !value.is_string();
    if object.iter().any(is_odd_text) {
        return Err("`text` is not a string; give each document's words as one".into());
    }
    let as_text = |value: Value| match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    };
    document_from_fields(
        number,
        object.into_iter().map(|(name, value)| (name, as_text(value))).collect(),
        columns,
    )
}
