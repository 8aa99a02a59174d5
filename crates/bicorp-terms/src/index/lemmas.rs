//! The words of one corpus in their dictionary forms.

use bicorp_index::CorpusIndex;
use bicorp_math::members;
use foldhash::HashMap;
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::inflection::{WordForm, bases};
use super::joining::{join_absent, join_reduced};
use super::paradigms::{Grammar, Joined, Reading, WordClass, join_paradigms, respell};
use super::roles::{Role, Roles};
use super::spellings::{Headword, Spellings};
use crate::index::parameters::PRESENTATION;

/// A word with all its inflections.
#[derive(Debug)]
pub(crate) struct Lemma {
    /// As a dictionary would print it.
    pub text: String,
    pub folded: String,
    /// Its stem in the corpus's vocabulary. Only a word that was asked for can lack one.
    pub term: Option<u32>,
    pub is_stop: bool,
    pub count: u32,
    /// Whether `text` was built from other forms.
    pub is_built: bool,
}

pub(crate) struct Lemmas {
    pub all: Vec<Lemma>,
    /// The lemma of each form of the corpus's vocabulary.
    pub of_form: Vec<u32>,
    /// Whether each form is an inflection.
    pub is_inflected: Vec<bool>,
    /// The language's paradigms, and each form's place in them.
    pub(super) grammar: Option<Grammar>,
    pub(super) readings: Vec<Option<Reading>>,
    of_spelling: HashMap<String, u32>,
}

impl Lemmas {
    /// The lemmas of a corpus, and those of the words in `asked`, with their roles.
    pub(super) fn new(index: &CorpusIndex, headwords: &[Headword], asked: &[&str]) -> (Lemmas, Vec<Role>) {
        let grammar = Grammar::of(&index.analyzer);
        let roles = Roles::new(index.analyzer.language(), grammar.as_ref());
        let mut spellings = Spellings::new(index, &roles, headwords, asked);
        let Bases { bases, readings, built } = Bases::new(index, grammar.as_ref(), &mut spellings);
        let Spellings { ids, all: spellings, casings, of_form, terms, .. } = spellings;

        // How many more uses of each base's forms have a capital than would by chance.
        let mut capitals = vec![0; spellings.len()];
        for (spelling, &base) in spellings.iter().zip(&bases) {
            let lower_case = i64::from(spelling.lower_case_count);
            capitals[base] +=
                i64::from(spelling.count) - lower_case * i64::from(1 + PRESENTATION.capitals_ratio);
        }
        let has_cases = grammar.as_ref().is_some_and(Grammar::is_rich);
        let lemma = |base: usize| {
            let (form, built) = match base.checked_sub(casings.len()) {
                Some(at) => (built[at].1, Some(&built[at].0)),
                None => (base, None),
            };
            let mut text = usual_case(&casings[form]);
            // A nominative may occur only in headings.
            if has_cases && capitals[base] < 0 && !text.chars().skip(1).any(char::is_uppercase) {
                text = text.to_lowercase();
            }
            Lemma {
                text: built.map(|folded| respell(&index.analyzer, &text, folded)).unwrap_or(text),
                folded: spellings[base].folded.clone(),
                term: terms[form],
                is_stop: spellings[form].is_stop,
                count: 0,
                is_built: built.is_some() && !spellings[base].is_given,
            }
        };
        let (mut distinct, mut of_base) = (Vec::new(), vec![None; spellings.len()]);
        let number = |&base: &usize| {
            *of_base[base].get_or_insert_with(|| {
                distinct.push(base);
                distinct.len() as u32 - 1
            })
        };
        let lemmas: Vec<u32> = bases.iter().map(number).collect();
        let all: Vec<Lemma> = distinct.into_par_iter().map(lemma).collect();
        let roles = all.par_iter().map(|lemma| roles.of(&lemma.folded, lemma.is_stop)).collect();
        let lemmas = Lemmas {
            all,
            of_form: of_form.iter().map(|&id| lemmas[id]).collect(),
            is_inflected: of_form.iter().map(|&id| bases[id] != id).collect(),
            grammar,
            readings: of_form.iter().map(|&id| readings.get(id).copied().flatten()).collect(),
            of_spelling: ids.into_iter().map(|(folded, id)| (folded, lemmas[id])).collect(),
        };
        (lemmas, roles)
    }

    /// The lemma of a folded spelling.
    pub fn find(&self, folded: &str) -> Option<u32> {
        self.of_spelling.get(folded).copied()
    }
}

impl std::ops::Index<u32> for Lemmas {
    type Output = Lemma;

    fn index(&self, lemma: u32) -> &Lemma {
        &self.all[lemma as usize]
    }
}

/// The base form of each spelling.
struct Bases {
    bases: Vec<usize>,
    readings: Vec<Option<Reading>>,
    /// The bases that were added after the spellings, each with the spelling that it comes from.
    built: Vec<(String, usize)>,
}

impl Bases {
    /// Each step overrules those before it: learnt suffixes, paradigms, the analyzer, and a tagger's lemmas.
    fn new(index: &CorpusIndex, grammar: Option<&Grammar>, spellings: &mut Spellings) -> Bases {
        let Spellings { ids, all, casings, terms, asked, tagged, .. } = spellings;
        let stemless = index.vocabulary().terms.len();
        let stems: Vec<usize> =
            terms.iter().map(|term| term.map_or(stemless, |term| term as usize)).collect();
        let families = &members(&stems, stemless + 1)[..stemless];
        let mut bases = bases(all, families);

        let reduced: Vec<_> = casings.par_iter().map(|casings| index.analyzer.base(casings[0].0)).collect();
        reduced.iter().flatten().filter_map(|word| ids.get(word)).for_each(|&id| all[id].is_given = true);
        let Joined { mut readings, built } =
            grammar.map(|grammar| join_paradigms(grammar, all, ids, &mut bases)).unwrap_or_default();
        for (folded, _) in &built {
            ids.insert(folded.clone(), all.len());
            bases.push(all.len());
            all.push(WordForm { folded: folded.clone(), ..WordForm::default() });
        }
        // Hunspell's lemma is no guess, even if the corpus lacks it.
        reduced.iter().flatten().filter_map(|word| ids.get(word)).for_each(|&id| all[id].is_given = true);

        let by_paradigm = bases.clone();
        join_reduced(&mut bases, all, ids, &reduced);
        tagged.iter().for_each(|&(_, lemma)| bases[lemma] = lemma);
        tagged.iter().for_each(|&(form, lemma)| bases[form] = lemma);
        // An irregular noun would be built wrongly.
        for (id, reading) in readings.iter_mut().enumerate().filter(|&(id, _)| bases[id] != by_paradigm[id]) {
            reading.take_if(|reading| reading.class == WordClass::Noun && bases[id] != id);
        }
        for &id in &*asked {
            terms[id].inspect(|&term| join_absent(&mut bases, all, id, &families[term as usize]));
        }
        Bases { bases, readings, built }
    }
}

/// The casing for a glossary. Lower case is favoured, since headings capitalise any word.
pub(super) fn usual_case(casings: &[(&str, u32)]) -> String {
    let weight = |&(text, count): &(&str, u32)| {
        let is_lower = !text.chars().any(char::is_uppercase);
        (u64::from(count) * u64::from(if is_lower { PRESENTATION.capitals_ratio } else { 1 }), is_lower)
    };
    casings
        .iter()
        .rev()
        .max_by_key(|casings| weight(casings))
        .map_or_else(String::new, |(text, _)| text.nfc().collect())
}
