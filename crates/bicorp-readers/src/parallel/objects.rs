//! Pairs as objects, on the lines of JSON Lines or in the rows of Parquet: Hugging Face's `translation`, or keys
//! named as a table's columns are.

use bicorp_base::Both;
use bicorp_index::Skipped;
use bicorp_text::Language;
use serde_json::Value;

use super::columns;
use super::text::Text;
use super::units::{Record, RecordStream, Unit, in_steps};
use crate::json::{Object, parse_object};

pub(super) fn lines(mut text: Text, wanted: Option<Both<Language>>) -> RecordStream {
    let mut reader = ObjectReader::new(wanted);
    in_steps(move || {
        let Some(line) = text.next_line()? else { return Ok(None) };
        let parse = |()| parse_object(&line);
        let record = || reader.record(text.check(&line).and_then(parse), || format!("line {}", text.lines));
        Ok(Some((!line.trim().is_empty()).then(record).into_iter().collect()))
    })
}

pub(super) struct ObjectReader {
    wanted: Option<Both<Language>>,
    /// The keys of the last object, and the languages that they name. As a rule the next has the same.
    keys: Vec<String>,
    languages: Vec<(usize, Language)>,
}

impl ObjectReader {
    pub fn new(wanted: Option<Both<Language>>) -> ObjectReader {
        ObjectReader { wanted, keys: Vec::new(), languages: Vec::new() }
    }

    pub fn record(&mut self, object: Result<Object, String>, place: impl FnOnce() -> String) -> Record {
        let unit = object.and_then(|object| self.unit(object));
        unit.map_or_else(|cause| Record::Unreadable(Skipped::new(place(), cause)), Record::from)
    }

    fn unit(&mut self, object: Object) -> Result<Unit, String> {
        let (keys, mut values): (Vec<String>, Vec<Value>) = object.into_iter().unzip();
        let is_nested =
            |&at: &usize| matches!(&*keys[at], "translation" | "translations") && values[at].is_object();
        let mut unit = if let Some(at) = (0..keys.len()).find(is_nested) {
            Unit { texts: translations(values[at].take())?, ..Unit::default() }
        } else if let Some(columns) = columns::by_role(&keys) {
            let texts = columns.map(|at| text(values[at].take())).transpose()?;
            Unit::of_sides(Both::default(), texts, self.wanted.as_ref())
        } else {
            let tagged = |(at, tag): &(usize, Language)| Ok((tag.clone(), text(values[*at].take())?));
            Unit {
                texts: self.languages(&keys)?.iter().map(tagged).collect::<Result<_, String>>()?,
                ..Unit::default()
            }
        };
        let property = |(key, value): (String, Value)| match value {
            Value::Null => None,
            Value::String(text) => (!text.is_empty()).then_some((key, text)),
            other => Some((key, other.to_string())),
        };
        unit.properties = keys.into_iter().zip(values).filter_map(property).collect();
        Ok(unit)
    }

    fn languages(&mut self, keys: &[String]) -> Result<&[(usize, Language)], String> {
        if self.keys != keys {
            (self.keys, self.languages) = (keys.to_vec(), columns::by_language(keys, self.wanted.as_ref()));
        }
        // A document's `id` and `ts` are not Indonesian and Tsonga.
        let is_document = keys.iter().any(|key| key.eq_ignore_ascii_case("text"));
        let is_asked_for =
            self.wanted.as_ref().is_some_and(|wanted| columns::has_both(&self.languages, wanted));
        if self.languages.len() < 2 || (is_document && !is_asked_for) {
            return Err("not parallel text; give it a `translation` with a text for each language, \
                        two languages as keys, or `source_text` and `target_text`"
                .into());
        }
        Ok(&self.languages)
    }
}

/// A text for each language, or the lists `language` and `translation` where the languages vary.
fn translations(mut object: Value) -> Result<Vec<(Language, String)>, String> {
    let mut list = |key: &str| object.get_mut(key)?.as_array_mut().map(std::mem::take);
    let named: Vec<(Value, Value)> = match (list("language").zip(list("translation")), object) {
        (Some((tags, texts)), _) if tags.len() == texts.len() => tags.into_iter().zip(texts).collect(),
        (None, Value::Object(texts)) => texts.into_iter().map(|(tag, text)| (tag.into(), text)).collect(),
        _ => return Err("its lists of languages and translations differ in length".into()),
    };
    let language = |tag: &str| tag.parse().ok().or_else(|| Language::from_heading(tag));
    let tagged = named.into_iter().filter_map(|(tag, value)| Some((language(tag.as_str()?)?, value)));
    let texts: Vec<_> = tagged.map(|(tag, value)| Ok((tag, text(value)?))).collect::<Result<_, String>>()?;
    if texts.is_empty() {
        Err("its `translation` names no language; use tags such as `en` as keys".into())
    } else {
        Ok(texts)
    }
}

fn text(value: Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.trim().to_owned()),
        Value::Null => Ok(String::new()),
        Value::Number(number) => Ok(number.to_string()),
        // As in bicorp's own `sentences.jsonl`.
        Value::Object(mut excerpt) if excerpt.contains_key("text") => text(excerpt["text"].take()),
        _ => Err("a text is not a string; give each as one".into()),
    }
}
