//! Chooses each spelling's stem and paradigm.
//!
//! Each way to cut off an ending proposes a word. A word scores for each of its forms that occurs and for being in
//! the dictionary, and loses for the forms that a word so frequent should have shown. Between words that score
//! alike, analogy decides: which paradigm do the well-attested spellings with the same last letters have?

use bicorp_math::ratio;
use foldhash::HashMap;

use super::{Ending, Grammar, WordClass};
use crate::index::inflection::WordForm;
use crate::index::parameters::PARADIGMS;

/// A stem in a paradigm, and what the corpus has of it.
pub(super) struct Word<'a> {
    pub stem: &'a str,
    pub paradigm: usize,
    /// The spelling of its dictionary form, if the corpus or the dictionary has it.
    pub citation: Option<usize>,
    pub is_listed: bool,
    /// Its forms that occur.
    pub forms: u32,
    pub score: f32,
    pub count: u32,
    lower_case_count: u32,
    share: f32,
    shows_citation: bool,
}

pub(super) struct Readings<'a> {
    pub words: Vec<Word<'a>>,
    /// The word and the ending of each spelling.
    pub chosen: Vec<Option<(usize, &'a Ending)>>,
}

type Proposal<'a> = (usize, &'a Ending);

impl<'a> Readings<'a> {
    pub fn new(
        grammar: &'a Grammar,
        spellings: &'a [WordForm],
        ids: &HashMap<String, usize>,
    ) -> Readings<'a> {
        let (mut words, proposals) = propose(grammar, spellings);
        let mut citation = String::new();
        for word in &mut words {
            citation.clear();
            citation.extend([word.stem, &grammar.paradigms[word.paradigm].citation]);
            word.citation = ids.get(&citation).copied();
        }
        // Some dictionaries list plurals too, each with a translation of its singular.
        let is_plural = |id: usize| {
            proposals[id].iter().any(|&(word, ending)| {
                let singular =
                    words[word].citation.filter(|&other| other != id && ending.cells.has_nominative_plural());
                singular.is_some_and(|singular| spellings[id].shares_translation(&spellings[singular]))
            })
        };
        let is_headword = |(id, spelling): (usize, &WordForm)| {
            spelling.is_given || (spelling.is_listed() && !is_plural(id))
        };
        let is_headword: Vec<bool> = spellings.iter().enumerate().map(is_headword).collect();
        for word in &mut words {
            word.is_listed = word.citation.is_some_and(|id| is_headword[id]);
            word.score = word.own_score(grammar);
        }
        let best = |words: &[Word], own: &[Proposal<'a>]| {
            own.iter().rev().max_by(|one, other| words[one.0].score.total_cmp(&words[other.0].score)).copied()
        };

        let line = |ending: &Ending| grammar.paradigms[ending.paradigm].line;
        let mut analogy = Analogy::default();
        let attested = || spellings.iter().zip(&proposals).filter(|(spelling, _)| spelling.count > 0);
        for (spelling, own) in attested() {
            let sure = best(&words, own).filter(|&(word, _)| words[word].score >= PARADIGMS.sure_score);
            sure.inspect(|(_, ending)| analogy.add(&spelling.folded, line(ending)));
        }
        for (spelling, own) in attested().filter(|(_, own)| !own.is_empty()) {
            let alike = analogy.alike(&spelling.folded);
            for &(word, ending) in own {
                let word = &mut words[word];
                word.score += PARADIGMS.analogy_weight * log_share(&alike, line(ending)) / word.forms as f32;
            }
        }
        Readings { chosen: proposals.iter().map(|own| best(&words, own)).collect(), words }
    }
}

/// Every word that some spelling may be a form of, and each spelling's.
fn propose<'a>(grammar: &'a Grammar, spellings: &'a [WordForm]) -> (Vec<Word<'a>>, Vec<Vec<Proposal<'a>>>) {
    let (mut words, mut ids) =
        (Vec::new(), HashMap::with_capacity_and_hasher(spellings.len(), Default::default()));
    let mut of_spelling = |spelling: &'a WordForm| {
        let (text, mut own) = (&spelling.folded, Vec::new());
        if spelling.is_stop || spelling.is_acronym || !text.chars().all(|c| c.is_alphabetic() || c == '\'') {
            return own;
        }
        let cuts = [text.len()].into_iter().chain(text.char_indices().rev().map(|(at, _)| at));
        let letters = (0..=text.chars().count()).rev();
        for (cut, letters) in cuts.zip(letters).take(PARADIGMS.max_ending_letters + 1) {
            for ending in grammar.endings.get(&text[cut..]).into_iter().flatten() {
                let paradigm = &grammar.paradigms[ending.paradigm];
                let has_ending = letters >= 2 && !paradigm.citation.is_empty();
                if letters + paradigm.stem_letters.max(usize::from(has_ending)) < PARADIGMS.min_stem_letters {
                    continue;
                }
                let id = *ids.entry((&text[..cut], ending.paradigm)).or_insert_with(|| {
                    words.push(Word::new(&text[..cut], ending.paradigm));
                    words.len() - 1
                });
                words[id].add(spelling, ending);
                own.push((id, ending));
            }
        }
        own
    };
    let proposals = spellings.iter().map(&mut of_spelling).collect();
    (words, proposals)
}

impl<'a> Word<'a> {
    fn new(stem: &'a str, paradigm: usize) -> Word<'a> {
        Word {
            stem,
            paradigm,
            citation: None,
            is_listed: false,
            forms: 0,
            score: 0.0,
            count: 0,
            lower_case_count: 0,
            share: 0.0,
            shows_citation: false,
        }
    }

    fn add(&mut self, spelling: &WordForm, ending: &Ending) {
        if spelling.count > 0 {
            self.forms += 1;
            self.count += spelling.count;
            self.lower_case_count += spelling.lower_case_count;
            self.share += ending.share;
            self.shows_citation |= ending.shows_citation;
        }
    }

    fn own_score(&self, grammar: &Grammar) -> f32 {
        let missing = 1.0 - self.share + f32::from(!self.shows_citation);
        let lower_case = ratio(self.lower_case_count as f32, self.count as f32);
        let is_lower_case = lower_case > PARADIGMS.lower_case_share;
        let wrong_case = match grammar.paradigms[self.paradigm].class {
            _ if !grammar.has_capitals || self.count == 0 => 0.0,
            WordClass::Noun => f32::from(is_lower_case) * lower_case,
            _ => f32::from(!is_lower_case),
        };
        // A lone `verschlüsselten` is more likely to have an ending than to be a whole adjective.
        let is_lone_and_bare = grammar.has_capitals
            && grammar.paradigms[self.paradigm].has_bare_citation
            && self.forms == 1
            && self.shows_citation
            && !self.is_listed;
        self.forms as f32 - PARADIGMS.lone_bare_cost * f32::from(is_lone_and_bare)
            + PARADIGMS.listed_score * f32::from(self.is_listed)
            + PARADIGMS.citation_score * f32::from(self.shows_citation)
            - PARADIGMS.missing_cost * missing * (self.count.max(1) as f32).ln()
            - PARADIGMS.wrong_case_cost * wrong_case
    }
}

/// For each run of last letters, how many spellings have each line of the table.
#[derive(Default)]
struct Analogy<'a>(HashMap<&'a str, Vec<(usize, f32)>>);

fn last_letters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().rev().take(PARADIGMS.analogy_letters).map(|(at, _)| &text[at..])
}

impl<'a> Analogy<'a> {
    fn add(&mut self, text: &'a str, line: usize) {
        for letters in last_letters(text) {
            let counts = self.0.entry(letters).or_default();
            match counts.iter_mut().find(|count| count.0 == line) {
                Some(count) => count.1 += 1.0,
                None => counts.push((line, 1.0)),
            }
        }
    }

    /// The counts for a spelling's last letter, for its last two, and so on.
    fn alike(&self, text: &str) -> Vec<&[(usize, f32)]> {
        last_letters(text).map_while(|letters| self.0.get(letters).map(Vec::as_slice)).collect()
    }
}

/// The log of a line's share among the spellings that end alike, each count smoothed by the one for fewer letters.
fn log_share(alike: &[&[(usize, f32)]], line: usize) -> f32 {
    let smoothed = |shorter: f32, counts: &&[(usize, f32)]| {
        let own = counts.iter().find(|count| count.0 == line).map_or(0.0, |count| count.1);
        let all: f32 = counts.iter().map(|count| count.1).sum();
        (own + PARADIGMS.smoothing * shorter) / (all + PARADIGMS.smoothing)
    };
    (alike.iter().fold(PARADIGMS.first_share, smoothed) + PARADIGMS.least_share).ln()
}
