//! The tags and dependency trees of an indexed corpus, where its input has them.

use std::collections::BTreeMap;

use bicorp_index::{Annotation, PartOfSpeech};

use super::Index;
use super::expressions::Expression;

/// The occurrences that are read to choose a word's class.
const READ_PLACES: usize = 200;

/// How many words away a dependent is looked for.
const REACH: usize = 30;

/// A dependency between two content words, as one of them sees it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tie<'a> {
    /// Whether this word is the head.
    pub governs: bool,
    /// As Universal Dependencies names it, with no subtype.
    pub relation: &'a str,
    /// The dependent's preposition, or nothing.
    pub preposition: String,
    /// The other word's lemma.
    pub other: String,
}

impl Index<'_> {
    /// The annotations of the document that holds a position, and the number of the position's own.
    pub fn annotation_at(&self, position: usize) -> Option<(&[Annotation], usize)> {
        let sentence =
            self.sentences.get(self.sentence_at(position)).filter(|sentence| !sentence.in_title)?;
        let document = &self.collection.documents()[sentence.document];
        Some((&document.annotations, document.annotation_at(self.span(position).start)?))
    }

    /// The annotation of an occurrence's head: of its words that depend on none of its others, the first noun
    /// or else the first.
    pub fn head_of(&self, positions: std::ops::Range<usize>) -> Option<(&[Annotation], usize)> {
        let (words, first) = self.annotation_at(positions.start)?;
        let inside = first..=self.annotation_at(positions.end - 1)?.1;
        let heads = inside.clone().filter(|&at| words[at].head.is_none_or(|head| !inside.contains(&head)));
        Some((words, heads.min_by_key(|&at| words[at].part_of_speech != Some(PartOfSpeech::Noun))?))
    }

    /// The class that an expression's head most often has.
    pub fn part_of_speech(&self, expression: &Expression) -> Option<PartOfSpeech> {
        let mut counts = BTreeMap::<PartOfSpeech, usize>::new();
        let heads = expression.spread(READ_PLACES).filter_map(|place| self.head_of(place.positions()));
        heads
            .filter_map(|(words, at)| words[at].part_of_speech)
            .for_each(|tag| *counts.entry(tag).or_default() += 1);
        counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(tag, _)| tag)
    }

    /// The ties of an occurrence's head.
    pub fn ties(&self, positions: std::ops::Range<usize>) -> Vec<Tie<'_>> {
        let Some((words, own)) = self.head_of(positions.clone()) else { return Vec::new() };
        let text =
            &self.collection.documents()[self.sentences[self.sentence_at(positions.start)].document].text;
        let lemma = |at: usize| {
            let spelling = || text.get(words[at].span.clone());
            words[at].lemma.as_deref().or_else(spelling).unwrap_or_default().to_lowercase()
        };
        let near = |at: usize| at.saturating_sub(REACH)..words.len().min(at + REACH + 1);
        let is_content = |at: usize| words[at].part_of_speech != Some(PartOfSpeech::Other);
        let tie = |dependent: usize| {
            let (head, relation, preposition) = dependency(words, dependent)?;
            if !((own == head || own == dependent) && is_content(head) && is_content(dependent)) {
                return None;
            }
            let is_case =
                |&at: &usize| words[at].head == Some(dependent) && words[at].main_relation() == "case";
            let preposition =
                preposition.or_else(|| near(dependent).find(is_case)).map(lemma).unwrap_or_default();
            let other = lemma(if own == head { dependent } else { head });
            Some(Tie { governs: own == head, relation, preposition, other })
        };
        near(own).filter_map(tie).collect()
    }
}

/// A word's head and relation as Universal Dependencies has them. Stanford's older scheme, which spaCy's
/// English keeps, hangs a noun below its preposition; that is then the third value.
fn dependency(words: &[Annotation], at: usize) -> Option<(usize, &str, Option<usize>)> {
    let head = words[at].head.filter(|&head| head < words.len())?;
    Some(match words[at].main_relation() {
        "pobj" => {
            let above = words[head].head?;
            let is_verb = words.get(above)?.part_of_speech == Some(PartOfSpeech::Verb);
            (above, if is_verb { "obl" } else { "nmod" }, Some(head))
        }
        "dobj" => (head, "obj", None),
        "nsubjpass" => (head, "nsubj", None),
        relation => (head, relation, None),
    })
}

/// Two corpora with a document for each sentence. A word is `form/relation/head`, with heads counted from
/// 1, or a bare form for the root. Roots are verbs, prepositions are neither, and the rest are nouns.
#[cfg(test)]
pub(crate) fn parsed_pair(source: &[&str], target: &[&str]) -> bicorp_index::CorpusPair {
    use bicorp_base::Both;
    use bicorp_index::{Corpus, Document};

    let document = |sentence: &&str| {
        let mut document = Document::new(*sentence, "");
        for word in sentence.split(' ') {
            let mut fields = word.split('/');
            let (form, relation) = (fields.next().unwrap(), fields.next().unwrap_or("root"));
            document.text.extend((!document.text.is_empty()).then_some(' '));
            document.annotations.push(Annotation {
                span: document.text.len()..document.text.len() + form.len(),
                part_of_speech: Some(match relation {
                    "root" => PartOfSpeech::Verb,
                    "case" | "prep" => PartOfSpeech::Other,
                    _ => PartOfSpeech::Noun,
                }),
                head: fields.next().map(|head| head.parse::<usize>().unwrap() - 1),
                relation: Some(relation.into()),
                lemma: None,
            });
            document.text.push_str(form);
        }
        document
    };
    let corpora =
        Both::new(source, target).map(|side| Corpus::new("parsed", side.iter().map(document).collect()));
    crate::analysed(corpora, &[])
}

#[cfg(test)]
mod tests {
    use bicorp_base::Side;

    use super::*;

    #[test]
    fn both_schemes_give_the_same_ties() {
        let pair = parsed_pair(
            &["see speed/obj/1 of/case/4 wind/nmod/2"],
            &["see speed/dobj/1 of/prep/2 wind/pobj/3"],
        );
        let tie = |governs, relation, preposition: &str, other: &str| Tie {
            governs,
            relation,
            preposition: preposition.into(),
            other: other.into(),
        };
        for side in Side::BOTH {
            let expected = [tie(false, "obj", "", "see"), tie(true, "nmod", "of", "wind")];
            assert_eq!(Index::new(&pair, side, &[], Default::default()).ties(1..2), expected);
        }
    }
}
