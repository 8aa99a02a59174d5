//! The addresses of documents, as vectors of their words and numbers.

use bicorp_base::Side;
use bicorp_index::{CorpusPair, Document};
use percent_encoding::percent_decode_str;

use super::keys::{key_matrix, split};
use super::space::{Space, inverse_document_frequencies};

/// The fields that hold an address.
const FIELDS: [&str; 3] = ["url", "address", "link"];

/// Absent unless both corpora have addresses. What most of a corpus's addresses hold, such as the site and the
/// language, weighs next to nothing.
pub(super) fn address_space(pair: &CorpusPair) -> Option<Space> {
    let documents = pair.sides.as_ref().map(|side| side.documents());
    if Side::BOTH.iter().any(|&side| documents[side].iter().all(|document| address(document).is_none())) {
        return None;
    }
    let keys = |document: &Document| words(address(document).unwrap_or_default());
    let (counts, _) = key_matrix(documents.source.iter().chain(documents.target).map(keys));
    Some(Space::new(split(&counts, documents.source.len()).map(|counts| {
        let idfs = inverse_document_frequencies(&counts);
        counts.map(|word, _| idfs[word]).normalized()
    })))
}

/// A field that holds one, or else an id that is an address or a path.
fn address(document: &Document) -> Option<&str> {
    let field = FIELDS.iter().find_map(|&name| document.metadata.get(name).filter(|value| !value.is_empty()));
    field.or(document.id.contains('/').then_some(&document.id)).map(String::as_str)
}

/// Its words, and its numbers apart from them, so that `en7013` and `it7013` have something in common.
fn words(address: &str) -> Vec<String> {
    let address = percent_decode_str(address).decode_utf8_lossy().to_lowercase();
    let numbers = address.split(|c: char| !c.is_ascii_digit());
    let words = address.split(|c: char| !c.is_alphanumeric()).chain(numbers);
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_read_and_numbers_stand_alone() {
        assert_eq!(words("/Caf%C3%A9%20noir/en7013.html"), ["café", "noir", "en7013", "html", "7013"]);
        assert_eq!(words("a%€b%"), ["a", "b"]);
    }
}
