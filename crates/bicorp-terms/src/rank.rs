//! Runs the chosen method.

use bicorp_base::{Progress, Result, Side};
use bicorp_index::Corpus;
use bicorp_math::Scored;

use crate::baselines::{
    Task, Templates, cca, classic, extended, heterogeneity, language_model, plsa, rank_with, thesaurus,
    two_stage,
};
use crate::index::expressions::Expression;
use crate::method::{TermMethod, is_parsed};
use crate::options::TermOptions;
use crate::problem::Problem;
use crate::ranker::query::Query;
use crate::ranker::{HeldOut, InducedTranslation, Ranker};

const PARALLEL_TEXT: &str = "sentences that translate each other, and has too few; add a parsed parallel text to the corpora, and allow mining";

/// What a method finds.
#[derive(Debug, Default)]
pub(crate) struct Ranking {
    /// For each query, some of the problem's candidates, best first.
    pub lists: Vec<Vec<Scored>>,
    /// Only from a method whose scores are probabilities.
    pub held_out: Option<HeldOut>,
    /// The translations of the frequent words, from the default method.
    pub induced: Vec<InducedTranslation>,
}

/// The best `count` candidates for each of some source expressions.
pub(crate) fn rank(
    options: &TermOptions,
    problem: &Problem,
    queries: &[Expression],
    count: usize,
    progress: &dyn Progress,
) -> Result<Ranking> {
    let method = options.method;
    check_inputs(method, problem)?;
    let run = |rank: &dyn Fn(&Task) -> Vec<Vec<Scored>>| rank_with(problem, queries, count, rank);
    let lists = match method {
        TermMethod::Combined => {
            let ranker = Ranker::fit(problem, progress);
            let queries: Vec<Query> = queries.iter().map(|query| Query::new(problem, query)).collect();
            let (lists, induced) =
                rayon::join(|| ranker.rank(problem, &queries, count), || ranker.induced(problem));
            return Ok(Ranking { lists, held_out: Some(ranker.held_out), induced });
        }
        TermMethod::Heterogeneity => run(&heterogeneity::of_contexts),
        TermMethod::Convec => run(&|task| classic::CONVEC.rank(task)),
        TermMethod::RelationMatrix => run(&|task| classic::RELATION_MATRIX.rank(task)),
        TermMethod::Rapp => run(&|task| classic::RAPP.rank(task)),
        TermMethod::Jaccard => run(&|task| classic::JACCARD.rank(task)),
        TermMethod::Cosine => run(&|task| classic::COSINE.rank(task)),
        TermMethod::Thesaurus => {
            let given = options.require_thesaurus()?;
            let concepts = thesaurus::concepts(problem, given);
            if concepts.source.is_empty() {
                return Err(method.needs(format!(
                    "concepts that both corpora name, and {} has none; check that it has both languages",
                    given.name
                )));
            }
            run(&|task| thesaurus::rank(task, &concepts))
        }
        TermMethod::Standard => run(&|task| classic::STANDARD.rank(task)),
        TermMethod::Extended => run(&extended::rank),
        TermMethod::Cca => run(&cca::rank),
        TermMethod::Plsa => run(&plsa::rank),
        TermMethod::LanguageModel => run(&language_model::rank),
        TermMethod::TwoStage => two_stage::rank(problem, queries, count),
        TermMethod::Templates => {
            let templates = Templates::pair(problem).ok_or_else(|| method.needs(PARALLEL_TEXT))?;
            run(&|task| templates.rank(task))
        }
        TermMethod::DependencyHeterogeneity => run(&heterogeneity::of_dependencies),
    };
    Ok(Ranking { lists, ..Ranking::default() })
}

fn check_inputs(method: TermMethod, problem: &Problem) -> Result<()> {
    let corpora = Side::BOTH.map(|side| &problem.sides[side].corpus_index.corpus);
    if method.needs_trees()
        && let Some(Corpus { name, .. }) = corpora.into_iter().find(|corpus| !is_parsed(corpus))
    {
        let needed = format!("dependency trees, and {name} has none; parse it and give it as CoNLL-U");
        return Err(method.needs(needed));
    }
    if method.needs_dictionary() && problem.entries.is_empty() {
        return Err(method.needs("a bilingual dictionary; give one with --dict"));
    }
    Ok(())
}
