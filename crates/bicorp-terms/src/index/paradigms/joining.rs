//! Joins the forms of each word that `readings` found to one lemma.

use foldhash::HashMap;

use super::readings::{Readings, Word};
use super::{Cells, Grammar, Nominative, Reading, WordClass};
use crate::index::inflection::WordForm;
use crate::index::parameters::PARADIGMS;

/// What the paradigms make of the spellings.
#[derive(Default)]
pub(in crate::index) struct Joined {
    pub readings: Vec<Option<Reading>>,
    /// Dictionary forms that no spelling has, each with the spelling that it is built from. They are numbered after
    /// the spellings.
    pub built: Vec<(String, usize)>,
}

/// Overrules `bases`, which has the base form of each spelling, wherever a paradigm is likely enough.
pub(in crate::index) fn join_paradigms(
    grammar: &Grammar,
    spellings: &[WordForm],
    ids: &HashMap<String, usize>,
    bases: &mut [usize],
) -> Joined {
    let found = Readings::new(grammar, spellings, ids);
    let joiner = Joiner { grammar, spellings, ids, found: &found };
    let mut readings: Vec<Option<Reading>> = (0..spellings.len()).map(|id| joiner.reading(id)).collect();
    let mut forms: Vec<(usize, usize)> =
        found.chosen.iter().enumerate().filter_map(|(id, chosen)| Some((chosen.as_ref()?.0, id))).collect();
    forms.sort_unstable();

    let (mut joined, mut built) = (vec![None; spellings.len()], Vec::new());
    let mut built_ids = HashMap::default();
    for group in forms.chunk_by(|one, next| one.0 == next.0) {
        let (word, forms) = (&found.words[group[0].0], group.iter().map(|form| form.1));
        let (base, is_citation) = match joiner.base(word, forms.clone()) {
            Base::Citation(id) => (id, true),
            Base::Form(id) => (id, false),
            Base::Built(text) => {
                let id = *built_ids.entry(text).or_insert_with_key(|text| {
                    built.push((text.clone(), joiner.commonest(forms.clone())));
                    spellings.len() + built.len() - 1
                });
                (id, true)
            }
        };
        for id in forms {
            let Some(reading) = &mut readings[id] else { continue };
            reading.has_singular = is_citation || reading.class == WordClass::Adjective;
            joined[id] = match joiner.own_word(id, word, base, reading) {
                Some(own) => Some(own),
                // A lone form that nothing bears out is left to the learnt suffixes.
                None => (word.score >= PARADIGMS.min_score || group.len() > 1).then_some(base),
            };
        }
    }
    merge(grammar, spellings, &readings, &joined, bases);
    Joined { readings, built }
}

/// Gives each spelling the base that the paradigms found, or else lets it follow its earlier base there.
fn merge(
    grammar: &Grammar,
    spellings: &[WordForm],
    readings: &[Option<Reading>],
    joined: &[Option<usize>],
    bases: &mut [usize],
) {
    let earlier = bases.to_vec();
    let settled = |id: usize| {
        let by_paradigm = |id: usize| joined.get(id).copied().flatten().unwrap_or(id);
        by_paradigm(by_paradigm(id))
    };
    // The smaller tables have no verbs, so the learnt suffixes still take `utilisé` on to `utiliser`.
    let goes_on = |base: usize| {
        let is_own = readings[base].is_some_and(|reading| reading.is_substantive);
        let is_capitalised =
            |id: usize| grammar.has_capitals && 2 * spellings[id].lower_case_count < spellings[id].count;
        !grammar.is_rich()
            && !is_own
            && is_capitalised(base) == is_capitalised(earlier[base])
            && spellings[earlier[base]].is_listed()
    };
    let onward =
        |base: usize| if base < earlier.len() && goes_on(base) { settled(earlier[base]) } else { base };
    for (id, base) in bases.iter_mut().enumerate() {
        *base = onward(settled(if joined[id].is_some() { id } else { earlier[id] }));
    }
}

/// What a word is listed under.
enum Base {
    Citation(usize),
    /// Its dictionary form, which is nowhere spelt out.
    Built(String),
    /// Another form, since the dictionary form is in doubt.
    Form(usize),
}

struct Joiner<'a> {
    grammar: &'a Grammar,
    spellings: &'a [WordForm],
    ids: &'a HashMap<String, usize>,
    found: &'a Readings<'a>,
}

impl Joiner<'_> {
    fn reading(&self, id: usize) -> Option<Reading> {
        let article = Reading {
            class: WordClass::Article,
            cells: Cells::default(),
            paradigm: 0,
            stem: 0,
            is_confirmed: true,
            has_singular: true,
            is_substantive: false,
        };
        if let Some(&cells) = self.grammar.articles.get(&*self.spellings[id].folded) {
            return Some(Reading { cells, ..article });
        }
        let (word, ending) = self.found.chosen[id]?;
        let word = &self.found.words[word];
        Some(Reading {
            class: self.class(word),
            cells: ending.cells,
            paradigm: word.paradigm,
            stem: word.stem.len(),
            is_confirmed: word.is_listed || word.forms > 1,
            ..article
        })
    }

    fn class(&self, word: &Word) -> WordClass {
        self.grammar.paradigms[word.paradigm].class
    }

    fn commonest(&self, forms: impl DoubleEndedIterator<Item = usize>) -> usize {
        let rank = |&id: &usize| (self.spellings[id].is_listed(), self.spellings[id].count);
        forms.rev().max_by_key(rank).expect("a word has a form")
    }

    fn base(&self, word: &Word, forms: impl DoubleEndedIterator<Item = usize> + Clone) -> Base {
        let cells = |id: usize| self.found.chosen[id].map_or_else(Cells::default, |chosen| chosen.1.cells);
        if let Some(citation) = word.citation {
            // The noun `Link` is not the dictionary form of `linke`.
            let other = self.found.chosen[citation].map(|chosen| &self.found.words[chosen.0]);
            let is_other_word = self.spellings[citation].is_stop
                || (self.grammar.has_capitals
                    && other.is_some_and(|other| self.class(other) != self.class(word)));
            return if is_other_word { Base::Form(self.commonest(forms)) } else { Base::Citation(citation) };
        }
        // A noun that may be plural in all its uses may have no singular.
        let plural = forms.clone().find(|&id| cells(id).has_nominative_plural());
        let is_plural =
            self.class(word) == WordClass::Noun && forms.clone().all(|id| cells(id).meets(Cells::PLURAL));
        let is_likely = word.score >= PARADIGMS.min_score
            && (self.grammar.is_rich() || word.forms >= PARADIGMS.min_forms_to_build);
        match plural.filter(|_| is_plural) {
            Some(plural) => Base::Form(plural),
            None if is_likely => {
                Base::Built([word.stem, &self.grammar.paradigms[word.paradigm].citation].concat())
            }
            None => Base::Form(self.commonest(forms)),
        }
    }

    /// The base of a form that is another word than the rest of its paradigm. Its reading is narrowed to that word.
    fn own_word(&self, id: usize, word: &Word, base: usize, reading: &mut Reading) -> Option<usize> {
        if reading.class == WordClass::Adjective {
            return self.substantive(id, word, reading);
        }
        // `cours` is no plural of `cour`, and the dictionary shows it.
        let (form, base_form) = (&self.spellings[id], self.spellings.get(base));
        // But `типа` is mostly a case of `тип`, if it is no more frequent than the other cases together.
        let is_case = self.grammar.is_rich() && word.is_listed && 2 * form.count <= word.count;
        let is_apart = id != base
            && form.is_listed()
            && !is_case
            && !base_form.is_some_and(|base| form.shares_translation(base));
        is_apart.then(|| {
            (reading.cells, reading.has_singular) = (reading.cells & Cells::PLURAL, false);
            id
        })
    }

    /// The noun that a form of an adjective belongs to: `éolienne`, `переменная`, `данные`.
    fn substantive(&self, id: usize, word: &Word, reading: &mut Reading) -> Option<usize> {
        if self.grammar.paradigms[word.paradigm].has_bare_citation {
            return None;
        }
        let citation_count = word.citation.map_or(0, |id| self.spellings[id].count);
        let is_noun = |form: &WordForm, cell: Nominative| match self.grammar.is_rich() {
            true => {
                let is_usual = !word.is_listed && !cell.is_plural && form.count >= PARADIGMS.min_substantives;
                (form.is_listed() || is_usual) && form.count > PARADIGMS.substantive_ratio * citation_count
            }
            false => form.is_listed() || form.is_asked || form.follows_articles(),
        };
        let genders = (1..self.grammar.genders).map(|gender| Nominative { gender, is_plural: false });
        let plural = self.grammar.is_rich().then_some(Nominative { gender: 0, is_plural: true });
        let (own, cell, cells) = genders.chain(plural).find_map(|cell| {
            let cells =
                reading.cells & if cell.is_plural { Cells::PLURAL } else { Cells::of_gender(cell.gender) };
            let own = *self.ids.get(&self.grammar.inflect(&self.spellings[id].folded, reading, cell))?;
            (!cells.is_empty() && Some(own) != word.citation && is_noun(&self.spellings[own], cell))
                .then_some((own, cell, cells))
        })?;
        reading.is_substantive = true;
        if cell.is_plural {
            *reading = Reading { class: WordClass::Noun, cells, has_singular: false, ..*reading };
        }
        Some(own)
    }
}
