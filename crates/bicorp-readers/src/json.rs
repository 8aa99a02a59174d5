//! One line of JSON Lines.

use serde_json::{Map, Value};

pub(crate) type Object = Map<String, Value>;

pub(crate) fn parse_object(line: &str) -> Result<Object, String> {
    serde_json::from_str(line).map_err(|error| {
        format!("not a JSON object (column {}); write one whole object on each line", error.column())
    })
}
