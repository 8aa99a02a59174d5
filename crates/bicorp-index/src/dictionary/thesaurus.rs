//! Concepts with names in many languages, in a hierarchy.

use bicorp_base::Both;
use bicorp_text::Language;

use super::{Dictionary, Entry};
use crate::parameters::THESAURUS;

/// A multilingual thesaurus.
#[derive(Clone, Debug, PartialEq)]
pub struct Thesaurus {
    #[doc(hidden)]
    pub name: String,
    pub(crate) concepts: Vec<Concept>,
}

/// One concept of a [`Thesaurus`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Concept {
    /// Its preferred name in each language.
    pub preferred: Vec<(Language, String)>,
    /// Its other names.
    pub alternative: Vec<(Language, String)>,
    /// The numbers from 0 of the concepts directly above it.
    pub broader: Vec<usize>,
}

impl Concept {
    /// Its names in one language, whatever their region, each with whether it is preferred.
    #[doc(hidden)]
    pub fn names<'a>(&'a self, language: &'a Language) -> impl Iterator<Item = (&'a str, bool)> {
        let lists = [(&self.preferred, true), (&self.alternative, false)].into_iter();
        let names =
            lists.flat_map(|(names, is_preferred)| names.iter().map(move |name| (name, is_preferred)));
        names.filter(|((own, _), _)| own.code() == language.code()).map(|((_, text), is)| (&**text, is))
    }
}

impl Thesaurus {
    /// A thesaurus that messages call `name`. Links to concepts that it lacks are dropped.
    #[doc(hidden)]
    pub fn new(name: impl Into<String>, mut concepts: Vec<Concept>) -> Thesaurus {
        let count = concepts.len();
        concepts.iter_mut().for_each(|concept| concept.broader.retain(|&above| above < count));
        Thesaurus { name: name.into(), concepts }
    }

    /// Its concepts.
    #[doc(hidden)]
    pub fn concepts(&self) -> &[Concept] {
        &self.concepts
    }

    /// Each preferred name in one language with every name of its concept in the other.
    fn entries(&self, languages: Both<&Language>) -> Vec<Entry> {
        let mut entries = Vec::new();
        for concept in &self.concepts {
            for (source, is_preferred) in concept.names(languages.source) {
                let targets = concept.names(languages.target).filter(|target| is_preferred || target.1);
                entries.extend(targets.map(|(target, is_target_preferred)| Entry {
                    weight: if is_preferred && is_target_preferred {
                        1.0
                    } else {
                        THESAURUS.alternative_weight
                    },
                    ..Entry::new(source, target)
                }));
            }
        }
        entries
    }
}

/// The dictionary has no entries until it meets two corpora, whose languages choose them.
impl From<Thesaurus> for Dictionary {
    fn from(thesaurus: Thesaurus) -> Dictionary {
        let dictionary = Dictionary::new(&thesaurus.name, Vec::new());
        Dictionary { thesaurus: Some(thesaurus), ..dictionary }
    }
}

impl Dictionary {
    /// If it is a thesaurus, takes its entries between two languages.
    #[doc(hidden)]
    pub fn choose_languages(&mut self, languages: Both<&Language>) {
        if let Some(thesaurus) = self.thesaurus.take() {
            (self.entries, self.languages) =
                (thesaurus.entries(languages), Some(languages.map(Clone::clone)));
        }
    }
}
