//! The fields of structs, and the variants of enums.

use super::*;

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
