//! Every item that the first release documents, with its types and traits. It may only grow.
//!
//! The lists were taken from that release's rustdoc. Each line expands to code that compiles only if the item
//! is still as it says. No trait of bicorp's is imported but `Encoder` and `Progress`, so methods must stay
//! inherent.

// Nothing here is called.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Index, IndexMut, Range};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use bicorp::{
    AlignOptions, Analysis, Assessment, Bitext, Both, Candidate, Citation, Classification, ClassifyMethod,
    ClassifyOptions, ClusterMethod, ClusterOptions, Clustering, Columns, CompareOptions, Comparison,
    Computation, Concordance, ConcordanceOptions, Contrast, Corpus, CorpusPair, CorpusSummary, Coverage, Cut,
    Decision, DecisionKind, Dictionary, DictionaryUse, Document, DocumentAlignment, DocumentPair, Encoder,
    Encoding, Entry, Error, Evidence, Excerpt, Extent, FieldScores, FieldTerm, Fragment, FragmentMethod,
    FragmentOptions, Fragments, Glossary, GlossaryEntry, HeldOut, Inputs, Interval, Keyword, LabelModel,
    LabelledDocument, Language, LearnOptions, LinkOptions, LinkedPair, Matrix, Measure, Membership,
    MineMethod, MineOptions, MinedPair, Mining, MiningSummary, Output, OverusedWord, PairOptions,
    ParaphraseModel, ParaphraseOptions, Paraphrases, PartOfSpeech, Progress, ReadOptions, Result, Run,
    RunOptions, ScoreOptions, ScoredPair, ScoredSentences, Scores, Scoring, Segmentation, SelectGoal,
    SelectMethod, SelectOptions, SelectedDocument, Selection, SentenceCounts, SentencePair, SentencePairs,
    Side, Silent, SimilarityOptions, SizedScores, Skipped, Standing, TermLines, TermMethod, TermOptions,
    TextPair, Thesaurus, ThreeModeModel, Topic, TopicSide, Training, Trial, TypicalDocument,
    UnmatchedDocument, UntranslatedWord, Usage, ValueScores, Verdict, WordCount, WordLinks, WordNet, align,
    classify, cluster, compare, concordance, find_fragments, learn_dictionary, link_words, mine,
    mine_fragments, mine_paraphrases, read_corpus, read_dictionary, read_pair, read_parallel, read_thesaurus,
    read_wordnet, run, score_pairs, score_paraphrases, select, terms,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The traits that nearly every type has.
trait Value: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Value for T {}

/// An enum that is shown as its variant's name, and parsed from it.
trait Named: Display + FromStr<Err = Error> + for<'a> TryFrom<&'a str, Error = Error> {}
impl<T: Display + FromStr<Err = Error> + for<'a> TryFrom<&'a str, Error = Error>> Named for T {}

/// `name [generics] (arguments) -> result;` can be called so.
macro_rules! functions {
    ($($($name:ident)::+ $([$($generics:tt)*])? ($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        const _: () = {
            fn call<$($($generics)*)?>($($argument: $type),*) -> $result {
                $($name)::+($($argument),*)
            }
        };
    )*};
}

/// `Type: [Bounds];` holds.
macro_rules! traits {
    ($($type:ty: [$($bounds:tt)*];)*) => {$(
        const _: () = {
            const fn has<T: $($bounds)*>() {}
            has::<$type>()
        };
    )*};
}

/// `Type { field: Type }` has a field of exactly that type, which can be read and set.
macro_rules! fields {
    ($($struct:ty { $($field:ident: $type:ty),* })*) => {$(
        const _: fn($struct) = |mut value| { $(let _: *mut $type = &raw mut value.$field;)* };
    )*};
}

/// `Enum { Unit, Tuple(Type), Struct { field: Type } }` has those variants.
macro_rules! variants {
    ($($enum:ident { $($variant:ident $(($inner:ty))? $({ $($field:ident: $type:ty),* })?),* })*) => {$($(
        variants!(@ $enum $variant $(($inner))? $({ $($field: $type),* })?);
    )*)*};
    (@ $enum:ident $variant:ident) => { const _: fn() -> $enum = || $enum::$variant; };
    (@ $enum:ident $variant:ident ($inner:ty)) => { const _: fn($inner) -> $enum = $enum::$variant; };
    (@ $enum:ident $variant:ident { $($field:ident: $type:ty),* }) => {
        const _: fn($enum) -> Option<($($type,)*)> = |value| match value {
            $enum::$variant { $($field,)* .. } => Some(($($field,)*)),
            _ => None,
        };
    };
}

functions! {
    align(
        pair: &CorpusPair, mining: Option<&Mining>, options: &AlignOptions, progress: &dyn Progress
    ) -> Result<DocumentAlignment>;
    classify(pair: &CorpusPair, options: &ClassifyOptions, progress: &dyn Progress) -> Result<Classification>;
    cluster(pair: &CorpusPair, options: &ClusterOptions, progress: &dyn Progress) -> Result<Clustering>;
    compare(pair: &CorpusPair, options: &CompareOptions, progress: &dyn Progress) -> Result<Comparison>;
    concordance(
        pair: &CorpusPair, term: &str, options: &ConcordanceOptions, progress: &dyn Progress
    ) -> Result<Concordance>;
    find_fragments(
        bitext: &Bitext, dictionaries: Vec<Dictionary>, options: &FragmentOptions, progress: &dyn Progress
    ) -> Result<Fragments>;
    learn_dictionary(pair: &mut CorpusPair, progress: &dyn Progress) -> Result<()>;
    link_words(
        bitext: &Bitext, dictionaries: Vec<Dictionary>, options: &LinkOptions, progress: &dyn Progress
    ) -> Result<WordLinks>;
    mine(pair: &CorpusPair, options: &MineOptions, progress: &dyn Progress) -> Result<Mining>;
    mine_fragments(
        pair: &CorpusPair, mining: &Mining, options: &FragmentOptions, progress: &dyn Progress
    ) -> Result<Fragments>;
    mine_paraphrases(
        corpus: Corpus,
        model: Option<&ParaphraseModel>,
        wordnet: Option<&WordNet>,
        options: &ParaphraseOptions,
        progress: &dyn Progress
    ) -> Result<Paraphrases>;
    read_corpus(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Corpus>;
    read_dictionary(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Dictionary>;
    read_pair(
        corpora: Both<&Path>,
        dictionaries: &[PathBuf],
        reading: &ReadOptions,
        options: &PairOptions,
        progress: &dyn Progress
    ) -> Result<CorpusPair>;
    read_parallel(files: &[impl AsRef<Path>], options: &ReadOptions) -> Result<Bitext>;
    read_thesaurus(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Thesaurus>;
    read_wordnet(folder: impl AsRef<Path>) -> Result<WordNet>;
    run(pair: &mut CorpusPair, options: &RunOptions, progress: &dyn Progress) -> Result<Run>;
    score_pairs(
        bitext: &Bitext, dictionaries: Vec<Dictionary>, options: &ScoreOptions, progress: &dyn Progress
    ) -> Result<Scoring>;
    score_paraphrases(
        given: &SentencePairs,
        model: Option<&ParaphraseModel>,
        wordnet: Option<&WordNet>,
        options: &ParaphraseOptions,
        progress: &dyn Progress
    ) -> Result<Paraphrases>;
    select(pair: &CorpusPair, options: &SelectOptions, progress: &dyn Progress) -> Result<Selection>;
    terms(pair: &CorpusPair, options: &TermOptions, progress: &dyn Progress) -> Result<Glossary>;
}

functions! {
    AlignOptions::validate(this: &AlignOptions) -> Result<()>;
    Bitext::new(name: impl Into<String>, pairs: Vec<TextPair>) -> Bitext;
    Bitext::from_pairs [S: Into<String>] (
        name: impl Into<String>, pairs: impl IntoIterator<Item = (S, S)>
    ) -> Bitext;
    Bitext::in_languages(this: Bitext, languages: Both<Language>) -> Bitext;
    Bitext::pairs(this: &Bitext) -> &[TextPair];
    Bitext::languages(this: &Bitext) -> Both<Language>;
    Bitext::skipped(this: &Bitext) -> &[Skipped];
    Bitext::analyse(
        this: &Bitext, dictionaries: Vec<Dictionary>, options: &PairOptions, progress: &dyn Progress
    ) -> Result<CorpusPair>;
    Bitext::save_moses(this: &Bitext, output: &Output, stem: &str) -> Result<()>;
    Bitext::save_tmx(this: &Bitext, output: &Output, name: &str) -> Result<()>;
    Both::new [T] (source: T, target: T) -> Both<T>;
    Both::from_fn [T] (value: impl FnMut(Side) -> T) -> Both<T>;
    Both::map [T, U] (this: Both<T>, convert: impl FnMut(T) -> U) -> Both<U>;
    Both::as_ref [T] (this: &Both<T>) -> Both<&T>;
    Both::swapped [T] (this: Both<T>) -> Both<T>;
    Both::transpose [T, E] (this: Both<std::result::Result<T, E>>) -> std::result::Result<Both<T>, E>;
    Citation::sentence(this: &Citation) -> String;
    Classification::save(this: &Classification, output: &Output) -> Result<()>;
    ClassifyOptions::validate(this: &ClassifyOptions) -> Result<()>;
    ClusterOptions::validate(this: &ClusterOptions) -> Result<()>;
    Clustering::save(this: &Clustering, output: &Output) -> Result<()>;
    Comparison::save(this: &Comparison, output: &Output) -> Result<()>;
    Corpus::new(name: impl Into<String>, documents: Vec<Document>) -> Corpus;
    Corpus::from_texts(name: impl Into<String>, texts: impl IntoIterator<Item = impl Into<String>>) -> Corpus;
    Corpus::name(this: &Corpus) -> &str;
    Corpus::documents(this: &Corpus) -> &[Document];
    Corpus::skipped(this: &Corpus) -> &[Skipped];
    Corpus::encode(this: &Corpus, encoder: &dyn Encoder, progress: &dyn Progress) -> Result<Matrix>;
    Corpus::followed_by(this: Corpus, pool: Corpus) -> Corpus;
    CorpusPair::new(
        corpora: Both<Corpus>, dictionaries: Vec<Dictionary>, options: &PairOptions, progress: &dyn Progress
    ) -> Result<CorpusPair>;
    CorpusPair::set_vectors(this: &mut CorpusPair, vectors: Both<Matrix>) -> Result<()>;
    CorpusPair::has_dictionary(this: &CorpusPair) -> bool;
    CorpusPair::corpus(this: &CorpusPair, side: Side) -> &Corpus;
    CorpusPair::language(this: &CorpusPair, side: Side) -> &Language;
    CorpusPair::sizes(this: &CorpusPair) -> Both<usize>;
    CorpusPair::warnings(this: &CorpusPair) -> &[String];
    CorpusPair::inputs(this: &CorpusPair) -> Inputs;
    Decision::new(
        kind: DecisionKind, source: impl Into<String>, target: impl Into<String>, accepted: bool
    ) -> Decision;
    Dictionary::merge(
        dictionaries: Vec<Dictionary>, languages: Option<&Both<Language>>
    ) -> Result<Dictionary>;
    Dictionary::new(name: impl Into<String>, entries: Vec<Entry>) -> Dictionary;
    Dictionary::from_pairs [S: Into<String>] (
        name: impl Into<String>, pairs: impl IntoIterator<Item = (S, S)>
    ) -> Dictionary;
    Dictionary::entries(this: &Dictionary) -> &[Entry];
    Dictionary::skipped(this: &Dictionary) -> &[Skipped];
    Dictionary::save(this: &Dictionary, output: &Output, name: &str) -> Result<()>;
    Document::new(id: impl Into<String>, text: impl Into<String>) -> Document;
    Document::labelled(this: Document, label: impl Into<String>) -> Document;
    DocumentAlignment::pairs(this: &DocumentAlignment) -> &[DocumentPair];
    DocumentAlignment::near_misses(this: &DocumentAlignment) -> &[DocumentPair];
    DocumentAlignment::save(this: &DocumentAlignment, output: &Output) -> Result<()>;
    Entry::new(source: impl Into<String>, target: impl Into<String>) -> Entry;
    FragmentOptions::validate(this: &FragmentOptions) -> Result<()>;
    Fragments::save(this: &Fragments, output: &Output) -> Result<()>;
    Glossary::save(this: &Glossary, output: &Output) -> Result<()>;
    LabelModel::save(this: &LabelModel, output: &Output) -> Result<()>;
    LabelModel::load(path: impl AsRef<Path>) -> Result<LabelModel>;
    LabelModel::train(pair: &CorpusPair, classification: &Classification, seed: u64) -> Result<LabelModel>;
    LabelModel::apply(this: &LabelModel, corpus: Corpus) -> Result<Vec<LabelledDocument>>;
    Language::code(this: &Language) -> &str;
    Language::name(this: &Language) -> &str;
    LearnOptions::validate(this: &LearnOptions) -> Result<()>;
    Matrix::new(height: usize, width: usize, values: Vec<f32>) -> Result<Matrix>;
    Matrix::height(this: &Matrix) -> usize;
    Matrix::width(this: &Matrix) -> usize;
    Matrix::values(this: &Matrix) -> &[f32];
    Matrix::row(this: &Matrix, row: usize) -> &[f32];
    Matrix::rows(this: &Matrix) -> impl ExactSizeIterator<Item = &[f32]>;
    Matrix::transposed(this: &Matrix) -> Matrix;
    MineOptions::validate(this: &MineOptions) -> Result<()>;
    Mining::pairs(this: &Mining) -> &[MinedPair];
    Mining::near_misses(this: &Mining) -> &[MinedPair];
    Mining::cut(this: &mut Mining, precision: Option<f32>) -> Result<()>;
    Mining::bitext(this: &Mining) -> Bitext;
    Mining::save(this: &Mining, output: &Output) -> Result<()>;
    Output::create(folder: impl Into<PathBuf>) -> Result<Output>;
    Output::folder(this: &Output) -> &Path;
    ParaphraseModel::train(
        examples: &SentencePairs,
        wordnet: Option<&WordNet>,
        options: &ParaphraseOptions,
        progress: &dyn Progress
    ) -> Result<ParaphraseModel>;
    ParaphraseModel::training(this: &ParaphraseModel) -> Training;
    ParaphraseModel::save(this: &ParaphraseModel, output: &Output) -> Result<()>;
    ParaphraseModel::load(path: impl AsRef<Path>) -> Result<ParaphraseModel>;
    Paraphrases::save(this: &Paraphrases, output: &Output) -> Result<()>;
    Run::save(this: &Run, output: &Output) -> Result<()>;
    ScoreOptions::validate(this: &ScoreOptions) -> Result<()>;
    Scores::of(pair: &CorpusPair) -> Scores;
    Scores::get(this: &Scores, measure: Measure) -> f64;
    Scoring::bitext(this: &Scoring) -> Bitext;
    Scoring::save(this: &Scoring, output: &Output) -> Result<()>;
    SelectOptions::validate(this: &SelectOptions) -> Result<()>;
    Selection::save(this: &Selection, output: &Output) -> Result<()>;
    SentencePair::new(row: usize, texts: [impl Into<String>; 2], label: Option<bool>) -> SentencePair;
    SentencePairs::new(name: impl Into<String>, pairs: Vec<SentencePair>) -> SentencePairs;
    SentencePairs::pairs(this: &SentencePairs) -> &[SentencePair];
    Side::other(this: Side) -> Side;
    SimilarityOptions::validate(this: &SimilarityOptions) -> Result<()>;
    TermOptions::validate(this: &TermOptions) -> Result<()>;
    TextPair::new(row: usize, texts: Both<impl Into<String>>) -> TextPair;
    TextPair::with(this: TextPair, name: &str, value: impl ToString) -> TextPair;
    ThreeModeModel::save(this: &ThreeModeModel, alpha: f32, output: &Output) -> Result<()>;
    ThreeModeModel::new(native: Both<Matrix>, comparability: Matrix) -> Result<ThreeModeModel>;
    ThreeModeModel::of(pair: &CorpusPair, options: &SimilarityOptions) -> Result<ThreeModeModel>;
    ThreeModeModel::comparability(this: &ThreeModeModel) -> &Matrix;
    ThreeModeModel::native(this: &ThreeModeModel, side: Side) -> &Matrix;
    ThreeModeModel::induced(this: &ThreeModeModel, side: Side) -> &Matrix;
    ThreeModeModel::mixed(this: &ThreeModeModel, side: Side, alpha: f32) -> Result<Matrix>;
    WordLinks::dictionary(this: &WordLinks, options: &LearnOptions) -> Result<Dictionary>;
    WordLinks::save(this: &WordLinks, output: &Output) -> Result<()>;
}

fields! {
    AlignOptions { precision: Option<f32>, window: Option<u32> }
    Assessment {
        interval: Option<Interval>, chance: Option<Scores>, at_size: Vec<SizedScores>, measure: Measure,
        contrast: Both<Contrast>, by: Vec<FieldScores>
    }
    Both<u8> { source: u8, target: u8 }
    Candidate { target: Usage, score: f32, confidence: Option<f32>, standing: Standing }
    Citation { document: String, before: String, term: String, after: String }
    Classification {
        method: ClassifyMethod, alpha: f32, computation: Computation, labels: Vec<String>,
        documents: Both<Vec<LabelledDocument>>
    }
    ClassifyOptions { method: ClassifyMethod, neighbours: usize, similarity: SimilarityOptions }
    ClusterOptions { method: ClusterMethod, k: Option<usize>, similarity: SimilarityOptions }
    Clustering {
        method: ClusterMethod, measure: Measure, k: usize, alpha: f32, computation: Computation,
        topics: Vec<Topic>, documents: Both<Vec<Membership>>, comparability: Matrix
    }
    Columns { text: Option<String>, id: Option<String>, title: Option<String>, label: Option<String> }
    CompareOptions { measure: Measure, by: Vec<String>, seed: u64 }
    Comparison { scores: Scores, assessment: Assessment, cautions: Vec<String>, inputs: Inputs }
    Concordance { source: TermLines, translations: Vec<TermLines> }
    ConcordanceOptions {
        lines: usize, candidates: usize, decisions: Vec<Decision>, translations: Vec<String>
    }
    Contrast {
        untranslated_words: Vec<UntranslatedWord>, unmatched_documents: Vec<UnmatchedDocument>,
        key_words: Vec<OverusedWord>
    }
    CorpusSummary {
        name: String, language: Language, language_name: String, documents: usize, skipped: usize,
        words: usize, coverage: Coverage, foreign: f64
    }
    Coverage { tokens: f64, types: f64, missing: Vec<WordCount> }
    Cut { pairs: usize, precision: f32, recall: f32 }
    Decision { kind: DecisionKind, pair: Both<String>, accepted: bool }
    DictionaryUse { name: String, entries: usize, skipped: usize, reversed: bool, decided_by: Evidence }
    Document {
        id: String, label: Option<String>, title: String, text: String, metadata: BTreeMap<String, String>
    }
    DocumentAlignment { cut: Cut, unpaired: Both<usize> }
    DocumentPair {
        ids: Both<String>, score: f32, similarity: f32, names: Vec<String>, sentences: Vec<Both<String>>
    }
    Entry { words: Both<String>, weight: f32 }
    Excerpt { id: String, in_title: bool, span: Range<usize>, sentences: usize, text: String }
    Extent {
        documents: Both<usize>, words: Both<usize>, vocabulary: Both<f64>, comparability: f64,
        random_comparability: f64
    }
    FieldScores { field: String, values: Vec<ValueScores>, other_documents: Both<usize> }
    FieldTerm { usage: Usage, specificity: f32 }
    Fragment {
        row: usize, spans: Both<Range<usize>>, texts: Both<String>, score: f32,
        excerpts: Option<Both<Excerpt>>
    }
    FragmentOptions { text: PairOptions, method: FragmentMethod, shortest: usize, anchors: Option<usize> }
    Fragments { inputs: Inputs, warnings: Vec<String>, pairs: usize, fragments: Vec<Fragment> }
    Glossary {
        languages: Both<Language>, method: TermMethod, held_out: Option<HeldOut>, entries: Vec<GlossaryEntry>,
        field_terms: Option<Both<Vec<FieldTerm>>>
    }
    GlossaryEntry { source: Usage, candidates: Vec<Candidate> }
    HeldOut { words: Option<Trial>, phrases: Option<Trial> }
    Inputs { corpora: Both<CorpusSummary>, dictionaries: Vec<DictionaryUse> }
    Interval { low: Scores, high: Scores }
    LabelledDocument { id: String, label: String, score: f32, given: bool }
    LearnOptions { min_links: usize, min_weight: f32 }
    LinkOptions { text: PairOptions, tokenized: bool }
    LinkedPair { row: usize, tokens: Both<String>, links: Vec<Both<usize>> }
    Membership { id: String, cluster: usize, topic: usize, fit: f32, outlier: bool }
    MineOptions {
        method: MineMethod, segmentation: Segmentation, precision: Option<f32>, training: Option<Bitext>,
        excluded: Vec<String>, encoder: Option<Arc<dyn Encoder>>
    }
    MinedPair { score: f32, sides: Both<Excerpt>, links: Vec<Both<String>> }
    Mining { summary: MiningSummary, dictionary: Option<Dictionary> }
    MiningSummary { method: MineMethod, languages: Both<Language>, sentences: Both<SentenceCounts>, cut: Cut }
    OverusedWord { word: String, count: usize, other_count: usize, keyness: f64 }
    PairOptions {
        languages: Option<Both<Language>>, analysis: Analysis, stop_words: Both<Option<Vec<String>>>,
        lemmas: Both<Vec<(String, String)>>
    }
    ParaphraseOptions { language: Option<Language>, analysis: Analysis, threshold: f32, seed: u64 }
    Paraphrases {
        language: Language, training: Option<Training>, scored: usize, accepted: usize, accuracy: Option<f64>,
        pairs: Vec<ScoredSentences>, warnings: Vec<String>
    }
    ReadOptions {
        encoding: Encoding, strict: bool, columns: Columns, dictionary_columns: Option<Both<String>>,
        languages: Option<Both<Language>>, sheet: Option<String>
    }
    Run {
        comparison: Comparison, clustering: Clustering, mining: Option<Mining>,
        alignment: Option<DocumentAlignment>, glossary: Option<Glossary>
    }
    RunOptions {
        compare: CompareOptions, cluster: ClusterOptions, mine: MineOptions, align: AlignOptions,
        terms: TermOptions, topics_only: bool
    }
    ScoreOptions { text: PairOptions, precision: Option<f32>, excluded: Vec<String> }
    ScoredPair { pair: TextPair, score: Option<f32>, verdict: Verdict }
    ScoredSentences { pair: SentencePair, score: f32, paraphrase: bool, documents: Option<[String; 2]> }
    Scores { lg: f64, va1: f64, va2: f64, m_ef: f64, m_fe: f64 }
    Scoring { inputs: Inputs, warnings: Vec<String>, pairs: Vec<ScoredPair>, cut: Cut }
    SelectOptions {
        method: Option<SelectMethod>, goal: Option<SelectGoal>, keywords: Vec<String>,
        examples: Vec<Document>, pool: Both<usize>, threshold: f32, per_class: usize, noise: f32,
        similarity: SimilarityOptions
    }
    SelectedDocument { document: Document, score: f32, group: Option<String>, from_pool: bool }
    Selection {
        method: SelectMethod, measure: Measure, before: Extent, after: Extent, from_pool: Both<usize>,
        curve: Vec<Extent>, warnings: Vec<String>, documents: Both<Vec<SelectedDocument>>
    }
    SentenceCounts { total: usize, duplicates: usize, copies: usize, excluded: usize, too_long: usize }
    SentencePair { row: usize, texts: [String; 2], label: Option<bool> }
    SimilarityOptions { measure: Measure, alpha: Option<f32>, seed: u64, exact_limit: usize }
    SizedScores { words: usize, scores: Scores }
    Skipped { place: String, cause: String }
    TermLines { usage: Usage, confidence: Option<f32>, standing: Option<Standing>, lines: Vec<Citation> }
    TermOptions {
        method: TermMethod, words: Option<Vec<String>>, count: usize, candidates: usize, include_known: bool,
        decisions: Vec<Decision>, parallel: Option<Vec<Both<String>>>, thesaurus: Option<Thesaurus>
    }
    TextPair { row: usize, texts: Both<String>, properties: Vec<(String, String)> }
    Topic {
        topic: usize, label: String, keywords: Vec<Keyword>, only_in: Option<Side>, comparability: f64,
        pair_comparability: f32, sides: Both<TopicSide>
    }
    TopicSide { size: usize, typical: Vec<TypicalDocument> }
    Training { pairs: usize, paraphrases: usize, accuracy: f32 }
    Trial { entries: usize, precision_at_1: f64, precision_at_10: f64 }
    TypicalDocument { id: String, headline: String }
    UnmatchedDocument { id: String, headline: String, cost: f64, words: Vec<String> }
    UntranslatedWord { word: String, count: usize, cost: f64 }
    Usage {
        text: String, frequency: usize, part_of_speech: Option<PartOfSpeech>, variants: Vec<String>,
        example: Option<Citation>
    }
    ValueScores { value: String, documents: Both<usize>, scores: Scores, expected: Scores }
    WordCount { word: String, count: usize }
    WordLinks { inputs: Inputs, warnings: Vec<String>, pairs: Vec<LinkedPair> }
}

variants! {
    Analysis { Standard, Verbatim }
    ClassifyMethod { Joint, Knn }
    ClusterMethod { Joint, Kmedoids }
    Computation { Exact, Sampled }
    DecisionKind { Term, Sentence, Document }
    Error {
        Read { path: PathBuf, cause: std::io::Error }, Write { path: PathBuf, cause: std::io::Error },
        Busy { folder: PathBuf }, Download { url: String, cause: String },
        Malformed { path: PathBuf, problem: String },
        Records { path: PathBuf, skipped: usize, total: usize, first: String }, EmptyCorpus { name: String },
        UselessDictionary { name: String, source_language: String, target_language: String }, NoDictionary,
        MethodNeeds { method: String, needed: String }, NothingLearnt,
        OutOfMemory { needed: String, limit: String }, NoLabels {  },
        TooManyClusters { k: usize, documents: usize, side: Option<Side> },
        TermNotFound { term: String, corpus: String }, NothingMatches { asked: String },
        OutOfReach { asked: f32, best: f64 }, InvalidOption { value: String, expected: String },
        UnfitVectors { problem: String }, Encoder(Box<dyn std::error::Error + Send + Sync>),
        InvalidMatrix(String), TooLarge { what: String, limit: usize }
    }
    Evidence { Header, Coverage, Learning }
    FragmentMethod { Chain, Munteanu }
    Measure { Lg, Va1, Va2, Mef, Mfe }
    MineMethod { Bootstrap, Munteanu, FungCheung }
    PartOfSpeech { Noun, ProperNoun, Verb, Adjective, Adverb, Other }
    Segmentation { Sentences, Lines }
    SelectGoal { Size(usize), Comparability(f32) }
    SelectMethod { Enhance, Refine, Demand }
    Side { Source, Target }
    Standing { Accepted, Listed, Proposed }
    TermMethod {
        Combined, Heterogeneity, Convec, RelationMatrix, Rapp, Jaccard, Cosine, Thesaurus, Standard, Extended,
        Cca, Plsa, LanguageModel, TwoStage, Templates, DependencyHeterogeneity
    }
    Verdict { Kept, Unlikely, Empty, Excluded, TooLong, Untranslated, Duplicate }
}

traits! {
    AlignOptions: [Value + Default];
    Analysis: [Value + Copy + Default + PartialEq + Eq + Serialize + DeserializeOwned + Named];
    Assessment: [Value + Serialize];
    Bitext: [Value];
    Both<u8>: [Value + Copy + Default + PartialEq + Eq + Hash + PartialOrd + Ord + Serialize
        + DeserializeOwned + Index<Side, Output = u8> + IndexMut<Side>];
    Candidate: [Value + PartialEq + Serialize + DeserializeOwned];
    Citation: [Value + PartialEq + Eq + Serialize + DeserializeOwned];
    Classification: [Value + Serialize];
    ClassifyMethod: [Value + Copy + Default + PartialEq + Eq + Serialize + Named];
    ClassifyOptions: [Value + Default];
    ClusterMethod: [Value + Copy + Default + PartialEq + Eq + Serialize + DeserializeOwned + Named];
    ClusterOptions: [Value + Default];
    Clustering: [Value + Serialize + DeserializeOwned];
    Columns: [Value + Default];
    CompareOptions: [Value + Default];
    Comparison: [Value + Serialize];
    Computation: [Value + Copy + PartialEq + Eq + Serialize + DeserializeOwned + Display];
    Concordance: [Value + PartialEq + Serialize];
    ConcordanceOptions: [Value + Default];
    Contrast: [Value + Serialize];
    Corpus: [Value];
    CorpusPair: [Send + Sync + Unpin + UnwindSafe + RefUnwindSafe];
    CorpusSummary: [Value + Serialize];
    Coverage: [Value + Serialize];
    Cut: [Value + Copy + Default + PartialEq + Serialize + DeserializeOwned];
    Decision: [Value + PartialEq + Eq + Serialize + DeserializeOwned];
    DecisionKind: [Value + Copy + PartialEq + Eq + Hash + Serialize + DeserializeOwned + Named];
    Dictionary: [Value + From<Thesaurus> + Serialize + DeserializeOwned];
    DictionaryUse: [Value + Serialize];
    Document: [Value + Default + PartialEq + Hash + Serialize];
    DocumentAlignment: [Value + Serialize + DeserializeOwned];
    DocumentPair: [Value + PartialEq + Serialize + DeserializeOwned];
    Encoding: [Value + Copy + PartialEq + Eq + Default + FromStr<Err = Error>];
    Entry: [Value + PartialEq + Serialize + DeserializeOwned + Hash];
    Error: [Send + Sync + Unpin + Debug + std::error::Error + Display];
    Evidence: [Value + Copy + PartialEq + Eq + Serialize + Display];
    Excerpt: [Value + PartialEq + Eq + Serialize + DeserializeOwned];
    Extent: [Value + Copy + PartialEq + Serialize];
    FieldScores: [Value + Serialize];
    FieldTerm: [Value + PartialEq + Serialize + DeserializeOwned];
    Fragment: [Value + PartialEq + Serialize];
    FragmentMethod: [Value + Copy + Default + PartialEq + Eq + Serialize + Named];
    FragmentOptions: [Value + Default];
    Fragments: [Value + Serialize];
    Glossary: [Value + Serialize + DeserializeOwned];
    GlossaryEntry: [Value + PartialEq + Serialize + DeserializeOwned];
    HeldOut: [Value + Copy + Default + PartialEq + Serialize + DeserializeOwned];
    Inputs: [Value + Serialize];
    Interval: [Value + Copy + PartialEq + Serialize];
    LabelModel: [Value + PartialEq + Serialize + DeserializeOwned];
    LabelledDocument: [Value + PartialEq + Serialize];
    Language: [Value + PartialEq + Eq + Serialize + DeserializeOwned + FromStr<Err = Error>
        + TryFrom<String, Error = Error> + Into<String> + Display];
    LearnOptions: [Value + Default];
    LinkOptions: [Value + Default];
    LinkedPair: [Value + PartialEq + Eq + Serialize];
    Matrix: [Value + Default + PartialEq + Serialize + DeserializeOwned];
    Measure: [Value + Copy + Default + PartialEq + Eq + Serialize + DeserializeOwned + Named];
    Membership: [Value + Default + PartialEq + Serialize + DeserializeOwned];
    MineMethod: [Value + Copy + Default + PartialEq + Eq + Serialize + DeserializeOwned + Named];
    MineOptions: [Send + Sync + Unpin + Clone + Debug + Default];
    MinedPair: [Value + PartialEq + Serialize + DeserializeOwned];
    Mining: [Value + Serialize + DeserializeOwned];
    MiningSummary: [Value + PartialEq + Serialize + DeserializeOwned];
    Output: [Value];
    OverusedWord: [Value + Serialize];
    PairOptions: [Value + Default];
    ParaphraseModel: [Value + PartialEq + Serialize + DeserializeOwned];
    ParaphraseOptions: [Value + Default];
    Paraphrases: [Value + Serialize];
    PartOfSpeech: [Value + Copy + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + DeserializeOwned
        + Display];
    ReadOptions: [Value + Default];
    Run: [Value + Serialize];
    RunOptions: [Send + Sync + Unpin + Clone + Debug + Default];
    ScoreOptions: [Value + Default];
    ScoredPair: [Value + PartialEq + Serialize];
    ScoredSentences: [Value + Serialize];
    Scores: [Value + Copy + PartialEq + Serialize];
    Scoring: [Value + Serialize];
    Segmentation: [Value + Copy + Default + PartialEq + Eq];
    SelectGoal: [Value + Copy + PartialEq];
    SelectMethod: [Value + Copy + PartialEq + Eq + Serialize + Named];
    SelectOptions: [Value + Default];
    SelectedDocument: [Value + PartialEq + Serialize];
    Selection: [Value + Serialize];
    SentenceCounts: [Value + Copy + Default + PartialEq + Eq + Serialize + DeserializeOwned];
    SentencePair: [Value + PartialEq + Eq + Serialize];
    SentencePairs: [Value];
    Side: [Value + Copy + PartialEq + Eq + Hash + PartialOrd + Ord + Serialize + DeserializeOwned + Named];
    Silent: [Value + Copy + Default + Progress];
    SimilarityOptions: [Value + Default];
    SizedScores: [Value + Copy + Serialize];
    Skipped: [Value + PartialEq + Eq + Serialize + Display];
    Standing: [Value + Copy + PartialEq + Eq + Serialize + DeserializeOwned + Display];
    TermLines: [Value + PartialEq + Serialize];
    TermMethod: [Value + Copy + Default + PartialEq + Eq + Serialize + DeserializeOwned + Named];
    TermOptions: [Value + Default];
    TextPair: [Value + PartialEq + Eq + Serialize];
    Thesaurus: [Value + PartialEq];
    ThreeModeModel: [Value];
    Topic: [Value + Serialize + DeserializeOwned];
    TopicSide: [Value + Serialize + DeserializeOwned];
    Training: [Value + Copy + PartialEq + Serialize + DeserializeOwned];
    Trial: [Value + Copy + PartialEq + Serialize + DeserializeOwned];
    TypicalDocument: [Value + Serialize + DeserializeOwned];
    UnmatchedDocument: [Value + Serialize];
    UntranslatedWord: [Value + Serialize];
    Usage: [Value + PartialEq + Serialize + DeserializeOwned];
    ValueScores: [Value + Serialize];
    Verdict: [Value + Copy + PartialEq + Eq + PartialOrd + Ord + Serialize + Display];
    WordCount: [Value + PartialEq + Eq + Serialize];
    WordLinks: [Value + Serialize];
    WordNet: [Value];
}

#[cfg(feature = "encoder")]
functions! {
    bicorp::SentenceTransformer::open(
        model: impl AsRef<Path>, progress: &dyn Progress
    ) -> Result<bicorp::SentenceTransformer>;
}

#[cfg(feature = "encoder")]
traits! {
    bicorp::SentenceTransformer: [Encoder + Debug + Send + Sync];
}

/// The aliases, and the constant.
const _: fn(Keyword) -> Both<Option<String>> = |keyword| keyword;
const _: fn(Result<u8>) -> std::result::Result<u8, Error> = |result| result;
const _: [Side; 2] = Side::BOTH;

/// These three are exhaustive, so they can gain no field or variant.
const _: Silent = Silent;
const _: Both<u8> = Both { source: 0, target: 1 };
const _: fn(Side) = |(Side::Source | Side::Target)| ();

/// A user's own type needs these methods and no others.
#[derive(Debug)]
struct Custom;

impl Progress for Custom {
    fn begin(&self, _stage: &str, _steps: usize) {}
    fn advance(&self, _steps: usize) {}
}

impl Encoder for Custom {
    fn encode(&self, _texts: &[&str], _progress: &dyn Progress) -> Result<Matrix> {
        Ok(Matrix::default())
    }
}

traits! {
    &dyn Progress: [Send];
    Box<dyn Encoder>: [Debug + Send + Sync];
}
