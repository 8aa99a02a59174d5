//! A document from the named fields of a table's row or a JSON object.

use bicorp_index::Document;

use crate::options::Columns;

/// Builds a document from named fields. `number` is its id if it has none.
pub(super) fn document_from_fields(
    number: usize,
    mut fields: Vec<(String, String)>,
    columns: &Columns,
) -> Result<Document, String> {
    fields.iter_mut().for_each(|(name, _)| *name = name.trim().to_lowercase());
    let mut take = |chosen: &Option<String>, usual: &str| {
        let position = |wanted: &str| fields.iter().position(|(name, _)| name == wanted);
        let position = chosen
            .as_ref()
            .and_then(|chosen| position(&chosen.to_lowercase()))
            .or_else(|| position(usual))?;
        Some(fields.swap_remove(position).1)
    };
    let text = take(&columns.text, "text")
        .ok_or("no `text` field; name the one with the words with --text-column")?;
    let [id, title, label] =
        [(&columns.id, "id"), (&columns.title, "title"), (&columns.label, "label")].map(|(chosen, usual)| {
            take(chosen, usual).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
        });
    // A usual name that another field has replaced would clash with it when the corpus is written.
    let is_kept = |(name, value): &(String, String)| {
        !["", "text", "id", "title", "label"].contains(&&**name) && !value.trim().is_empty()
    };
    let metadata =
        fields.into_iter().filter(is_kept).map(|(name, value)| (name, value.trim().to_owned())).collect();
    let mut document =
        Document::new(id.unwrap_or_else(|| (columns.records_before + number).to_string()), text)
            .with_label(label);
    (document.title, document.metadata) = (title.unwrap_or_default(), metadata);
    Ok(document)
}
