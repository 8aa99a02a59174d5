//! A list of texts to keep out of mining, such as a test set.

use std::path::Path;

use bicorp_base::Result;
use bicorp_index::{Document, Skipped};

use crate::compression::extension;
use crate::documents::read_corpus;
use crate::options::ReadOptions;
use crate::parallel::{XML_EXTENSIONS, read_parallel};

/// Reads every text of parallel text or of a corpus, and tells which records it could not read.
///
/// # Errors
/// If it is neither.
pub fn read_exclusions(path: impl AsRef<Path>, options: &ReadOptions) -> Result<(Vec<String>, Vec<Skipped>)> {
    let path = path.as_ref();
    match read_parallel(&[path], options) {
        Ok(bitext) => {
            let texts = bitext.pairs.into_iter().flat_map(|pair| [pair.texts.source, pair.texts.target]);
            Ok((texts.collect(), bitext.skipped))
        }
        Err(error) if extension(path) == "po" || XML_EXTENSIONS.contains(&&*extension(path)) => Err(error),
        Err(_) => {
            let corpus = read_corpus(path, options)?;
            // In two columns with no header, what looks like an id may be the other language's sentence.
            let texts = |Document { id, title, text, .. }| {
                let is_text = id.contains(' ') || !id.is_ascii();
                [title, text].into_iter().chain(is_text.then_some(id))
            };
            Ok((corpus.documents.into_iter().flat_map(texts).collect(), corpus.skipped))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faulty_memory_is_refused_for_its_own_fault() {
        let folder = tempfile::tempdir().unwrap();
        for extension in XML_EXTENSIONS {
            let path = folder.path().join(format!("test-set.{extension}"));
            std::fs::write(&path, "<?xml version=\"1.0\"?><notes></notes>").unwrap();
            let error = read_exclusions(&path, &ReadOptions::default()).unwrap_err().to_string();
            assert!(error.contains("expected <tmx> or <xliff>"), "{error}");
        }
    }
}
