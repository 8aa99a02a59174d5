//! The functions and methods, with their signatures.

use super::*;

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
