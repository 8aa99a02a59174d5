//! The tags and dependency trees of an indexed corpus, where its input has them.

use std::collections::BTreeMap;

use bicorp_index::{Annotation, PartOfSpeech};

use super::LemmaIndex;
use super::expressions::Expression;
use crate::index::parameters::{EXPRESSIONS, SAMPLES};

/// A dependency between two content words, from the side of one of them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Dependency<'a> {
    /// Whether this word is the head.
    pub is_head: bool,
    /// As Universal Dependencies names it, with no subtype.
    pub relation: &'a str,
    /// The dependent's preposition, or nothing.
    pub preposition: String,
    /// The other word's lemma.
    pub other: String,
}

impl LemmaIndex<'_> {
    /// The annotations of the document that holds a position, and the number of the position's own.
    fn annotation_at(&self, position: usize) -> Option<(&[Annotation], usize)> {
        let sentence =
            self.sentences.get(self.sentence_at(position)).filter(|sentence| !sentence.in_title)?;
        let document = &self.corpus_index.documents()[sentence.document];
        Some((&document.annotations, document.annotation_at(self.span(position).start)?))
    }

    /// The annotation of an occurrence's head: of its words that depend on none of its others, the first noun
    /// or else the first.
    fn head_of(&self, positions: std::ops::Range<usize>) -> Option<(&[Annotation], usize)> {
        let (words, first) = self.annotation_at(positions.start)?;
        let inside = first..=self.annotation_at(positions.end - 1)?.1;
        let heads = inside.clone().filter(|&at| words[at].head.is_none_or(|head| !inside.contains(&head)));
        Some((words, heads.min_by_key(|&at| words[at].part_of_speech != Some(PartOfSpeech::Noun))?))
    }

    /// The tag that an expression's head most often has.
    pub fn part_of_speech(&self, expression: &Expression) -> Option<PartOfSpeech> {
        let mut counts = BTreeMap::<PartOfSpeech, usize>::new();
        let heads = expression
            .sample(SAMPLES.part_of_speech)
            .take_while(|_| self.is_annotated)
            .filter_map(|occurrence| self.head_of(occurrence.positions()));
        heads
            .filter_map(|(words, at)| words[at].part_of_speech)
            .for_each(|tag| *counts.entry(tag).or_default() += 1);
        counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(tag, _)| tag)
    }

    /// The dependencies of an occurrence's head.
    pub fn dependencies(&self, positions: std::ops::Range<usize>) -> Vec<Dependency<'_>> {
        let Some((words, own)) = self.head_of(positions.clone()) else { return Vec::new() };
        let text =
            &self.corpus_index.documents()[self.sentences[self.sentence_at(positions.start)].document].text;
        let lemma = |at: usize| {
            let spelling = || text.get(words[at].span.clone());
            words[at].lemma.as_deref().or_else(spelling).unwrap_or_default().to_lowercase()
        };
        let near = |at: usize| {
            at.saturating_sub(EXPRESSIONS.max_dependency_length)
                ..words.len().min(at + EXPRESSIONS.max_dependency_length + 1)
        };
        let is_content = |at: usize| words[at].part_of_speech != Some(PartOfSpeech::Other);
        let dependency = |dependent: usize| {
            let (head, relation, preposition) = universal_head(words, dependent)?;
            if !((own == head || own == dependent) && is_content(head) && is_content(dependent)) {
                return None;
            }
            let is_case =
                |&at: &usize| words[at].head == Some(dependent) && words[at].main_relation() == "case";
            let preposition =
                preposition.or_else(|| near(dependent).find(is_case)).map(lemma).unwrap_or_default();
            let other = lemma(if own == head { dependent } else { head });
            Some(Dependency { is_head: own == head, relation, preposition, other })
        };
        near(own).filter_map(dependency).collect()
    }
}

/// A word's head and relation as Universal Dependencies has them. Stanford's older scheme, which spaCy's
/// English keeps, hangs a noun below its preposition; that is then the third value.
fn universal_head(words: &[Annotation], at: usize) -> Option<(usize, &str, Option<usize>)> {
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

#[cfg(test)]
mod tests {
    use bicorp_base::Side;

    use super::*;
    use crate::testing::parsed_pair;

    #[test]
    fn both_schemes_give_the_same_dependencies() {
        let pair = parsed_pair(
            &["see speed/obj/1 of/case/4 wind/nmod/2"],
            &["see speed/dobj/1 of/prep/2 wind/pobj/3"],
        );
        let dependency = |is_head, relation, preposition: &str, other: &str| Dependency {
            is_head,
            relation,
            preposition: preposition.into(),
            other: other.into(),
        };
        for side in Side::BOTH {
            let expected = [dependency(false, "obj", "", "see"), dependency(true, "nmod", "of", "wind")];
            assert_eq!(LemmaIndex::new(&pair, side, &[], Default::default()).dependencies(1..2), expected);
        }
    }
}
