//! Every method of translating terms, on the same corpora and the same gold list.

use std::time::Instant;

use bicorp_base::{Both, Error, Progress, Result, Side};
use bicorp_index::{CorpusPair, Dictionary, Thesaurus};
use bicorp_math::mean;
use bicorp_output::Output;
use bicorp_terms::{GlossaryEntry, TermMethod, TermOptions};
use foldhash::{HashMap, HashSet};
use serde::Serialize;
use strum::VariantArray;

use crate::pipeline::terms;

/// The lowest rank that is scored.
const MAX_RANK: usize = 10;

/// Which methods to compare.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LexiconOptions {
    /// All of them by default.
    pub methods: Vec<TermMethod>,
    /// The concepts for [`TermMethod::Thesaurus`].
    pub thesaurus: Option<Thesaurus>,
}

impl Default for LexiconOptions {
    fn default() -> Self {
        LexiconOptions { methods: TermMethod::VARIANTS.to_vec(), thesaurus: None }
    }
}

/// How well each method translates a gold list.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LexiconComparison {
    /// The distinct source terms of the list. All count, even those that the corpora lack.
    pub terms: usize,
    /// The dictionary's entries for them, which were hidden.
    pub hidden_entries: usize,
    /// The methods that ran, in the order asked.
    pub methods: Vec<MethodScores>,
    /// What each of the others needs.
    pub left_out: Vec<String>,
    /// The concepts of the thesaurus that one of the terms names, which were hidden too.
    pub hidden_concepts: usize,
}

/// One method's results.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MethodScores {
    /// The method.
    pub method: TermMethod,
    /// The share of terms whose first candidate is right.
    pub precision_at_1: f64,
    /// The share with a right one among the first ten.
    pub precision_at_10: f64,
    /// The mean of 1 over the rank of the first right candidate, and of 0 past rank 10.
    pub mean_reciprocal_rank: f64,
    /// The time on the clock, with indexing and any mining.
    pub seconds: f64,
}

/// Hides the gold list's source terms from the dictionary and the thesaurus, in all their inflections, and
/// has each method translate them. A candidate is right if the list has it for that term, whatever
/// its case.
///
/// # Errors
/// If the list states other languages than the corpora's, or none of its terms is in the source corpus.
pub fn lexicon(
    mut pair: CorpusPair,
    gold: Dictionary,
    options: &LexiconOptions,
    progress: &dyn Progress,
) -> Result<LexiconComparison> {
    let gold = Dictionary::merge(vec![gold], Some(&Both::from_fn(|side| pair.language(side).clone())))?;
    let fold = |pair: &CorpusPair, side: Side, text: &str| pair.sides[side].analyzer.fold(text);
    let (mut queries, mut answers) = (Vec::new(), HashMap::<String, HashSet<String>>::default());
    for Both { source, target } in gold.entries().iter().map(|entry| &entry.words) {
        let right = answers.entry(fold(&pair, Side::Source, source)).or_default();
        queries.extend(right.is_empty().then(|| source.clone()));
        right.insert(fold(&pair, Side::Target, target));
    }
    let hidden_entries = pair.hold_out_entries(&queries);
    let (thesaurus, hidden_concepts) =
        options.thesaurus.as_ref().map(|given| hold_out_concepts(given, &pair, &queries)).unzip();
    let rank = |entry: &GlossaryEntry| {
        let right = answers.get(&fold(&pair, Side::Source, &entry.source.text))?;
        entry
            .candidates
            .iter()
            .position(|found| right.contains(&fold(&pair, Side::Target, &found.target.text)))
    };

    let mut comparison = LexiconComparison {
        terms: queries.len(),
        hidden_entries,
        methods: Vec::new(),
        left_out: Vec::new(),
        hidden_concepts: hidden_concepts.unwrap_or_default(),
    };
    let mut term_options = TermOptions::default();
    term_options.words = Some(queries);
    term_options.candidates = MAX_RANK;
    term_options.thesaurus = thesaurus;
    for &method in &options.methods {
        term_options.method = method;
        let start = Instant::now();
        let entries = match terms(&pair, &term_options, progress) {
            Err(missing_input @ Error::MethodNeeds { .. }) => {
                comparison.left_out.push(missing_input.to_string());
                continue;
            }
            glossary => glossary?.entries,
        };
        if entries.iter().all(|entry| entry.source.frequency == 0) {
            let problem =
                "has no term of the source corpus in its first column; exchange its columns, or the corpora";
            return Err(Error::malformed(&gold.name, problem));
        }
        let score =
            |of_rank: fn(usize) -> f64| mean(entries.iter().map(|entry| rank(entry).map_or(0.0, of_rank)));
        comparison.methods.push(MethodScores {
            method,
            precision_at_1: score(|at| f64::from(at == 0)),
            precision_at_10: score(|_| 1.0),
            mean_reciprocal_rank: score(|at| 1.0 / (at + 1) as f64),
            seconds: start.elapsed().as_secs_f64(),
        });
    }
    Ok(comparison)
}

/// A thesaurus whose concepts have no names if one has the stems of some source terms, and how many those are.
/// They keep their places in the hierarchy.
fn hold_out_concepts(thesaurus: &Thesaurus, pair: &CorpusPair, terms: &[String]) -> (Thesaurus, usize) {
    let analyzer = &pair.sides.source.analyzer;
    let stems = |text: &str| analyzer.words(text).into_iter().map(|word| word.term).collect::<Vec<_>>();
    let hidden: HashSet<_> = terms.iter().map(|term| stems(term)).collect();
    let (mut concepts, mut count) = (thesaurus.concepts().to_vec(), 0);
    for concept in &mut concepts {
        if concept.names(analyzer.language()).any(|(name, _)| hidden.contains(&stems(name))) {
            (concept.preferred, concept.alternative) = Default::default();
            count += 1;
        }
    }
    (Thesaurus::new(&thesaurus.name, concepts), count)
}

impl LexiconComparison {
    /// Writes `lexicon.tsv`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let header = ["method", "precision_at_1", "precision_at_10", "mean_reciprocal_rank", "seconds"];
        output.table("lexicon.tsv", &header, |table| {
            self.methods.iter().try_for_each(|row| {
                let scores = [row.precision_at_1, row.precision_at_10, row.mean_reciprocal_rank];
                let [first, ten, reciprocal] = scores.map(|score| format!("{score:.4}"));
                table.row(&[&row.method, &first, &ten, &reciprocal, &format!("{:.2}", row.seconds)])
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use bicorp_base::{Both, Silent};
    use bicorp_index::{Concept, Corpus, PairOptions};
    use bicorp_math::assert_near;
    use bicorp_text::Analysis;

    use super::*;

    #[test]
    fn ranks_of_a_worked_list() {
        // XX and YY have the same contexts, and XX is the more frequent. Nothing translates zz.
        let entries = [("aa", "AA"), ("xx", "XX")];
        let texts = Both::new(vec!["aa xx", "aa yy"], vec!["AA XX", "AA XX", "AA YY"]);
        let corpora = texts.map(|texts| Corpus::from_texts("corpus", texts));
        let (seeds, options) =
            (Dictionary::from_pairs("seeds", entries), PairOptions::of(None, Analysis::Verbatim));
        let pair = CorpusPair::new(corpora, vec![seeds], &options, &Silent).unwrap();
        let gold = Dictionary::from_pairs("gold", [("xx", "QQ"), ("xx", "XX"), ("yy", "YY"), ("zz", "ZZ")]);
        let options =
            LexiconOptions { methods: vec![TermMethod::Jaccard, TermMethod::Templates], thesaurus: None };
        let found = lexicon(pair, gold, &options, &Silent).unwrap();
        assert_eq!(
            (found.terms, found.hidden_entries, found.methods.len(), found.left_out.len()),
            (3, 1, 1, 1)
        );
        // Jaccard's coefficient puts YY first for both, being as frequent as they are.
        assert_near(found.methods[0].precision_at_1, 1.0 / 3.0);
        assert_near(found.methods[0].precision_at_10, 2.0 / 3.0);
        assert_near(found.methods[0].mean_reciprocal_rank, 0.5);
    }

    #[test]
    fn the_thesaurus_does_not_give_an_answer_away() {
        // Only their concept could lead from `turbines` to `hélice`: no seed word is near either.
        let texts = Both::new(["Turbines rust.", "Cats purr."], ["Hélice rouillée.", "Chats ronronnent."]);
        let corpora = texts.map(|texts| Corpus::from_texts("corpus", texts));
        let languages: Both<bicorp_text::Language> = Both::new("en", "fr").map(|tag| tag.parse().unwrap());
        let concept = |names: [&str; 2]| Concept {
            preferred: vec![
                (languages.source.clone(), names[0].into()),
                (languages.target.clone(), names[1].into()),
            ],
            ..Concept::default()
        };
        let options = PairOptions::of(Some(languages.clone()), Analysis::Standard);
        let seeds = Dictionary::from_pairs("seeds", [("cat", "chat")]);
        let pair = CorpusPair::new(corpora, vec![seeds], &options, &Silent).unwrap();
        let concepts = vec![concept(["Turbines", "Hélice"]), concept(["Cats", "Chats"])];
        let thesaurus = Some(Thesaurus::new("two", concepts));
        let options = LexiconOptions { methods: vec![TermMethod::Thesaurus], thesaurus };
        let gold = Dictionary::from_pairs("gold", [("turbine", "hélice")]);
        let found = lexicon(pair, gold, &options, &Silent).unwrap();
        assert_eq!((found.hidden_concepts, found.methods[0].precision_at_10), (1, 0.0));
    }
}
