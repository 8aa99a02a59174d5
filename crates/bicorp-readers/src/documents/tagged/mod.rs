//! Tagged text with one word a line. `conllu` and `vertical` read sentences, which are joined into documents
//! here.

mod conllu;
mod vertical;

use std::path::Path;

use bicorp_base::Result;
use bicorp_index::{Annotation, Document, PartOfSpeech};

use crate::compression::extension;
use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;

/// The beginnings of tags in Universal Dependencies, the Penn Treebank, STTS, and TreeTagger's English,
/// French, Italian and Spanish sets. The first that fits decides.
const TAGS: [(PartOfSpeech, &[&str]); 6] = [
    (PartOfSpeech::Other, &["NEG", "VA", "VM"]),
    (PartOfSpeech::ProperNoun, &["PROPN", "NNP", "NP", "NAM", "NE"]),
    (PartOfSpeech::Noun, &["NOUN", "NN", "NOM", "NC"]),
    (PartOfSpeech::Verb, &["V"]),
    (PartOfSpeech::Adjective, &["ADJ", "JJ"]),
    (PartOfSpeech::Adverb, &["ADV", "RB"]),
];

pub(super) fn part_of_speech(tag: &str) -> PartOfSpeech {
    let tag = tag.to_ascii_uppercase();
    let found = TAGS.iter().find(|(_, beginnings)| beginnings.iter().any(|start| tag.starts_with(start)));
    found.map_or(PartOfSpeech::Other, |&(class, _)| class)
}

/// The fields of a word's line, if it has just so many.
fn fields<const COUNT: usize>(line: &str) -> Option<[&str; COUNT]> {
    line.trim().split('\t').map(str::trim).collect::<Vec<_>>().try_into().ok()
}

/// One sentence. Spans and heads count from its own start.
#[derive(Default)]
pub(crate) struct TaggedSentence {
    pub text: String,
    pub words: Vec<Annotation>,
}

/// A file's sentences, each with the number of its document, and those documents without their text.
pub(crate) struct Tagged {
    pub sentences: Records<(usize, TaggedSentence)>,
    /// The first is for any sentences before the file marks a document.
    pub documents: Vec<Document>,
}

impl Tagged {
    pub fn new() -> Tagged {
        Tagged { sentences: Records::new(), documents: vec![Document::default()] }
    }

    pub fn has_extension(extension: &str) -> bool {
        conllu::EXTENSIONS.contains(&extension) || vertical::EXTENSIONS.contains(&extension)
    }

    /// Reads a file that is CoNLL-U or vertical text, by its name or its first lines.
    pub fn read(file: &Decoded, path: &Path) -> Option<Tagged> {
        let extension = extension(path);
        if conllu::EXTENSIONS.contains(&&*extension) || conllu::detect(file) {
            return Some(conllu::read(file));
        }
        (vertical::EXTENSIONS.contains(&&*extension) || vertical::detect(file)).then(|| vertical::read(file))
    }

    /// Adds to the latest document a sentence, or the line and cause of its failure.
    pub fn push(&mut self, sentence: std::result::Result<TaggedSentence, (usize, String)>) {
        let line = sentence.as_ref().err().map_or(0, |fault| fault.0);
        let record = sentence.map(|sentence| (self.documents.len() - 1, sentence)).map_err(|fault| fault.1);
        self.sentences.push(record, || format!("the sentence at line {line}"));
    }

    /// The documents that hold a sentence. Sentences are the records here, since a file may be one document.
    pub fn into_documents(mut self, path: &Path, options: &ReadOptions) -> Result<Records<Document>> {
        let Records { read, skipped } = self.sentences.accept(path, options)?;
        read.into_iter().for_each(|(document, sentence)| append(&mut self.documents[document], sentence));
        self.documents.retain(|document| !document.annotations.is_empty());
        for (number, document) in (1..).zip(&mut self.documents).filter(|(_, found)| found.id.is_empty()) {
            document.id = usize::to_string(&number);
        }
        Ok(Records { read: self.documents, skipped })
    }

    /// All sentences as one document, for a file in a folder.
    pub fn into_document(self) -> std::result::Result<Document, String> {
        if let Some(first) = self.sentences.skipped.first() {
            return Err(first.to_string());
        }
        let mut document = Document::default();
        self.sentences.read.into_iter().for_each(|(_, sentence)| append(&mut document, sentence));
        Ok(document)
    }
}

fn append(document: &mut Document, sentence: TaggedSentence) {
    if !document.text.is_empty() {
        document.text.push('\n');
    }
    let (bytes, words) = (document.text.len(), document.annotations.len());
    document.text.push_str(sentence.text.trim_end());
    document.annotations.extend(sentence.words.into_iter().map(|word| Annotation {
        span: bytes + word.span.start..bytes + word.span.end,
        head: word.head.map(|head| words + head),
        ..word
    }));
}
