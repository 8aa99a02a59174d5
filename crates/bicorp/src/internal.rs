//! What bicorp's own command, tests and fuzzer need beyond the public interface. None of it is a promise:
//! it may change or go in any release.

pub use bicorp_index::ENCODER_WORDS;
pub use bicorp_index::{Annotation, Concept, DictionaryInfo, write_decisions};
pub use bicorp_mining::shards::Unit;
pub use bicorp_mining::{RetrievalRecall, Round, Stop, read_mining, retrieval_recall};
pub use bicorp_output::{Cell, HeldTable, InMemory, save_vectors, tables_of};
pub use bicorp_paraphrase::ParaphraseSearch;
pub use bicorp_readers::{
    HeldInputs, MarkedLinks, Place, Predictions, Rung, Warnings, read_decisions, read_exclusions,
    read_fragment_places, read_id_pairs, read_labelled_pairs, read_ladder, read_lemmas, read_predictions,
    read_sentence_pairs, read_stop_words, read_terms, read_vectors, read_word_links,
};
pub use bicorp_topics::save_labels;

pub use crate::evaluation::{
    Agreement, ClusterEvaluation, LabelEvaluation, LadderEvaluation, LinkEvaluation, NeighbourErrors,
    NeighbourEvaluation, Retrieval, evaluate_clusters, evaluate_fragments, evaluate_labels, evaluate_ladder,
    evaluate_links, evaluate_neighbours, evaluate_pairs, topic_agreement,
};
pub use crate::experiments::{
    Dilution, DilutionCurve, DilutionOptions, DilutionStep, LexiconComparison, LexiconOptions, MethodScores,
    Sweep, SweepOptions, SweepPoint, SweepSide, Synthetic, SyntheticError, SyntheticOptions, SyntheticSpace,
    dilution, lexicon, sweep, synthetic,
};
pub use crate::front_ends::{
    AddJob, CONTEXT_WIDTH, accepted_note, alignment_json, clustering_json, concordance_text, counted,
    json_without, new_labels,
};
pub use crate::pipeline::{
    ANALYSIS_OPTIONS, Exchange, Listener, Memory, OnDisk, ShardJob, ShardResult, ShardRound, ShardStep,
    ShardTask, Stages, Steps, Tasks, Work, detect_languages, read_dictionaries, read_pair_with_pools,
};
pub use crate::report::{Download, Query, Refusal, change, export, served_page, snapshot_within, view};
