//! A user's program, written against the first release. It may only grow.

use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use bicorp::{
    AlignOptions, Analysis, Both, ClassifyMethod, ClassifyOptions, ClusterMethod, ClusterOptions,
    CompareOptions, Computation, ConcordanceOptions, Corpus, CorpusPair, DecisionKind, Encoder, Error,
    Evidence, FragmentMethod, FragmentOptions, LearnOptions, LinkOptions, Matrix, Measure, MineMethod,
    MineOptions, Output, PairOptions, PartOfSpeech, Progress, ReadOptions, Result, RunOptions, ScoreOptions,
    SelectMethod, SelectOptions, Side, Silent, Standing, TermMethod, TermOptions, Verdict,
};

fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name)
}

/// The example corpora, with their dictionary.
pub fn example_pair() -> Result<CorpusPair> {
    let (source, target) = (example("en.jsonl"), example("fr.jsonl"));
    let (reading, options) = (ReadOptions::default(), PairOptions::default());
    bicorp::read_pair(Both::new(&source, &target), &[example("en-fr.tsv")], &reading, &options, &Silent)
}

fn assert_written(output: &Output, names: &str) {
    for name in names.split(' ') {
        assert!(output.folder().join(name).is_file(), "{name}");
    }
}

#[test]
fn the_main_job_runs_and_saves() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let output = Output::create(folder.path())?;
    let mut options = RunOptions::default();
    options.cluster.k = Some(5);
    options.mine.precision = Some(0.95);
    let run = bicorp::run(&mut example_pair()?, &options, &Silent)?;
    run.save(&output)?;

    assert_written(
        &output,
        "report.html comparability.json topics.tsv documents.tsv sentences.tmx terms.tbx",
    );
    assert!(run.comparison.scores.get(Measure::Lg) > 0.9);
    assert_eq!(run.comparison.inputs.corpora[Side::Target].language.code(), "fr");
    assert_eq!(run.clustering.topics.len(), 5);
    assert!(run.alignment.unwrap().pairs().iter().any(|pair| pair.ids.source == "en-09"));
    assert!(run.mining.unwrap().pairs().iter().any(|pair| pair.sides.target.text.contains("oignons")));
    assert!(run.glossary.unwrap().entries.iter().any(|entry| entry.source.text == "solar panels"));
    Ok(())
}

#[test]
fn each_task_runs_alone_and_saves() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let (pair, output) = (example_pair()?, Output::create(folder.path())?);
    bicorp::compare(&pair, &CompareOptions::default(), &Silent)?.save(&output)?;
    bicorp::cluster(&pair, &ClusterOptions::default(), &Silent)?.save(&output)?;
    bicorp::classify(&pair, &ClassifyOptions::default(), &Silent)?.save(&output)?;
    bicorp::select(&pair, &SelectOptions::default(), &Silent)?.save(&output)?;
    assert_written(&output, "comparability.json clusters.tsv labels.tsv source.jsonl");

    let mining = bicorp::mine(&pair, &MineOptions::default(), &Silent)?;
    mining.save(&output)?;
    bicorp::align(&pair, Some(&mining), &AlignOptions::default(), &Silent)?.save(&output)?;
    bicorp::mine_fragments(&pair, &mining, &FragmentOptions::default(), &Silent)?.save(&output)?;
    bicorp::terms(&pair, &TermOptions::default(), &Silent)?.save(&output)?;
    assert_written(&output, "sentences.tsv documents.tsv fragments.tsv terms.tsv");
    let concordance = bicorp::concordance(&pair, "solar panel", &ConcordanceOptions::default(), &Silent)?;
    assert_eq!(concordance.source.lines.len(), 3);

    let bitext = mining.bitext();
    bicorp::score_pairs(&bitext, Vec::new(), &ScoreOptions::default(), &Silent)?.save(&output)?;
    let links = bicorp::link_words(&bitext, Vec::new(), &LinkOptions::default(), &Silent)?;
    links.save(&output)?;
    links.dictionary(&LearnOptions::default())?.save(&output, "learnt.tsv")?;
    bitext.save_tmx(&output, "memory.tmx")?;
    assert_written(&output, "rejected.tsv links.txt learnt.tsv memory.tmx");
    Ok(())
}

/// `names` has each value's `Display`, parted by spaces.
fn assert_shown<T: Display>(values: &[T], names: &str) {
    assert_eq!(values.iter().map(T::to_string).collect::<Vec<_>>().join(" "), names);
}

/// The same, and each name parses to its value.
fn assert_parsed<T: Display + FromStr<Err = Error> + PartialEq + Debug>(values: &[T], names: &str) {
    assert_shown(values, names);
    assert_eq!(names.split(' ').map(str::parse).collect::<Result<Vec<T>>>().unwrap(), values);
}

#[test]
fn variants_keep_their_names_as_text() {
    assert_parsed(&[Analysis::Standard, Analysis::Verbatim], "standard verbatim");
    assert_parsed(&[ClassifyMethod::Joint, ClassifyMethod::Knn], "joint knn");
    assert_parsed(&[ClusterMethod::Joint, ClusterMethod::Kmedoids], "joint kmedoids");
    assert_shown(&[Computation::Exact, Computation::Sampled], "exact sampled");
    assert_parsed(
        &[DecisionKind::Term, DecisionKind::Sentence, DecisionKind::Document],
        "term sentence document",
    );
    assert_shown(&[Evidence::Header, Evidence::Coverage, Evidence::Learning], "header coverage learning");
    assert_parsed(&[FragmentMethod::Chain, FragmentMethod::Munteanu], "chain munteanu");
    assert_parsed(
        &[Measure::Lg, Measure::Va1, Measure::Va2, Measure::Mef, Measure::Mfe],
        "lg va1 va2 mef mfe",
    );
    assert_parsed(
        &[MineMethod::Bootstrap, MineMethod::Munteanu, MineMethod::FungCheung],
        "bootstrap munteanu fung-cheung",
    );
    assert_shown(
        &[
            PartOfSpeech::Noun,
            PartOfSpeech::ProperNoun,
            PartOfSpeech::Verb,
            PartOfSpeech::Adjective,
            PartOfSpeech::Adverb,
            PartOfSpeech::Other,
        ],
        "noun proper-noun verb adjective adverb other",
    );
    assert_parsed(
        &[SelectMethod::Enhance, SelectMethod::Refine, SelectMethod::Demand],
        "enhance refine demand",
    );
    assert_parsed(&[Side::Source, Side::Target], "source target");
    assert_shown(&[Standing::Accepted, Standing::Listed, Standing::Proposed], "accepted listed proposed");
    assert_parsed(
        &[
            TermMethod::Combined,
            TermMethod::Heterogeneity,
            TermMethod::Convec,
            TermMethod::RelationMatrix,
            TermMethod::Rapp,
            TermMethod::Jaccard,
            TermMethod::Cosine,
            TermMethod::Thesaurus,
            TermMethod::Standard,
            TermMethod::Extended,
            TermMethod::Cca,
            TermMethod::Plsa,
            TermMethod::LanguageModel,
            TermMethod::TwoStage,
            TermMethod::Templates,
            TermMethod::DependencyHeterogeneity,
        ],
        "combined heterogeneity convec relation-matrix rapp jaccard cosine thesaurus standard extended cca plsa language-model two-stage templates dependency-heterogeneity",
    );
    assert_shown(
        &[
            Verdict::Kept,
            Verdict::Unlikely,
            Verdict::Empty,
            Verdict::Excluded,
            Verdict::TooLong,
            Verdict::Untranslated,
            Verdict::Duplicate,
        ],
        "kept unlikely empty excluded too-long untranslated duplicate",
    );
}

#[test]
fn an_unknown_name_is_an_invalid_option() {
    assert_eq!("LG".parse::<Measure>().unwrap(), Measure::Lg);
    assert!(matches!("va3".parse::<Measure>(), Err(Error::InvalidOption { .. })));
}

#[test]
fn a_callers_encoder_can_fail_in_its_own_words() {
    #[derive(Debug)]
    struct Offline;

    impl Encoder for Offline {
        fn encode(&self, _: &[&str], _: &dyn Progress) -> Result<Matrix> {
            Err(Error::Encoder("no server".into()))
        }
    }

    let error = Corpus::from_texts("corpus", ["wind"]).encode(&Offline, &Silent).unwrap_err();
    assert_eq!(error.to_string(), "the encoder failed: no server");
}
