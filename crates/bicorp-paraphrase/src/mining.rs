//! Mining: the paraphrases among the sentences of a corpus.

use bicorp_base::{Progress, Result};
use bicorp_index::{Corpus, CorpusIndex, Sentence, SentencePair, SentencePairs, WordNet, skip_warnings};

use crate::candidates::Candidates;
use crate::model::ParaphraseModel;
use crate::options::ParaphraseOptions;
use crate::paraphrases::{ParaphraseSearch, Paraphrases};
use crate::scoring::score_paraphrases;

/// Clusters a corpus's documents by story, and scores the similar sentences of each cluster.
///
/// # Errors
/// If the corpus has no words, and those of [`score_paraphrases`] for options and models.
pub fn mine_paraphrases(
    corpus: Corpus,
    model: Option<&ParaphraseModel>,
    wordnet: Option<&WordNet>,
    options: &ParaphraseOptions,
    progress: &dyn Progress,
) -> Result<Paraphrases> {
    let analyzer = options.analyzer(model, wordnet, || corpus.detect_language())?;
    let options = ParaphraseOptions { language: Some(analyzer.language().clone()), ..options.clone() };
    progress.begin("Clustering documents", 0);
    let index = CorpusIndex::new(corpus, analyzer)?;
    let candidates = Candidates::new(&index);
    let texts = |(row, sentences): (usize, &[Sentence; 2])| {
        SentencePair::new(row, sentences.each_ref().map(|sentence| index.sentence_text(sentence)), None)
    };
    let pairs = SentencePairs::new(index.corpus.name(), (1..).zip(&candidates.pairs).map(texts).collect());

    let mut found = score_paraphrases(&pairs, model, wordnet, &options, progress)?;
    found.pairs.retain(|scored| scored.paraphrase);
    found.pairs.sort_by(|a, b| b.score.total_cmp(&a.score));
    for (rank, scored) in (1..).zip(&mut found.pairs) {
        let sentences = &candidates.pairs[std::mem::replace(&mut scored.pair.row, rank) - 1];
        scored.documents = Some(sentences.each_ref().map(|at| index.documents()[at.document].id.clone()));
    }
    found.search = Some(ParaphraseSearch { documents: index.len(), clusters: candidates.clusters });
    found.warnings.extend(skip_warnings(index.corpus.name(), index.corpus.skipped()));
    Ok(found)
}
