//! Aligning a text with its translation, in two random languages.

use std::ops::Range;
use std::sync::Arc;

use bicorp::{
    BitextAlignment, BitextOptions, Both, Corpus, CorpusPair, Dictionary, Document, Encoder, Matrix,
    MineOptions, MiningModel, Progress, Segmentation, Side, Silent,
};

use crate::random_languages::{Generator, analyse, dictionary, options, word};
use crate::support::on_threads;

fn lines() -> BitextOptions {
    let mut options = BitextOptions::default();
    options.segmentation = Segmentation::Lines;
    options
}

/// Aligns two texts of a sentence a line, and checks that none is lost or moved.
fn align(
    texts: &Both<Vec<String>>,
    dictionary: Option<Dictionary>,
    options: &BitextOptions,
) -> BitextAlignment {
    let pair = analyse(texts.as_ref().map(|lines| vec![lines.join("\n")]), dictionary);
    let alignment = bicorp::align_bitext(&pair, options, &Silent).unwrap();
    for side in Side::BOTH {
        let numbers = alignment.rows.iter().flat_map(|row| row.sentences[side].clone());
        assert!(numbers.eq(0..texts[side].len()));
        let rows = alignment.rows.iter().map(|row| &*row.texts[side]).filter(|text| !text.is_empty());
        assert_eq!(rows.collect::<Vec<_>>().join(" "), texts[side].join(" "));
    }
    assert!(alignment.rows.iter().all(|row| (0.0..=1.0).contains(&row.score)));
    alignment
}

/// The share of some translations that are rows.
fn recall(alignment: &BitextAlignment, pairs: &Both<Vec<String>>, kept: impl Iterator<Item = usize>) -> f32 {
    let is_found = |at: usize| {
        alignment.rows.iter().any(|row| Side::BOTH.iter().all(|&side| row.texts[side] == pairs[side][at]))
    };
    let found: Vec<bool> = kept.map(is_found).collect();
    found.iter().filter(|&&is_found| is_found).count() as f32 / found.len() as f32
}

fn without(mut texts: Both<Vec<String>>, side: Side, missing: Range<usize>) -> Both<Vec<String>> {
    texts[side].drain(missing);
    texts
}

#[test]
fn joined_split_and_missing_sentences_have_their_rows() {
    let mut texts = Generator::new(1).sentences(30, 30);
    texts.source.remove(25);
    let joined = texts.target.drain(15..18).collect::<Vec<_>>().join(" ");
    texts.target.insert(15, joined);
    let joined = texts.source.drain(5..7).collect::<Vec<_>>().join(" ");
    texts.source.insert(5, joined);
    let alignment = align(&texts, None, &lines());
    let rungs = alignment.rows.iter().map(|row| (&row.sentences.source[..], &row.sentences.target[..]));
    let uneven: Vec<(&[usize], &[usize])> =
        rungs.filter(|rung| (rung.0.len(), rung.1.len()) != (1, 1)).collect();
    assert_eq!(uneven, [(&[5][..], &[5, 6][..]), (&[14, 15, 16], &[15]), (&[], &[23])]);
    assert_eq!((alignment.summary.pairs, alignment.summary.unpaired), (26, Both::new(0, 1)));
    assert_eq!(alignment.bitext().pairs().len(), 26);
}

#[test]
fn a_missing_chapter_is_left_alone_on_any_number_of_threads() {
    let pairs = Generator::new(2).sentences(500, 500);
    for (side, missing) in [(Side::Target, 60..360), (Side::Source, 0..300)] {
        let texts = without(pairs.clone(), side, missing.clone());
        let [alignment, again] = [1, 3].map(|threads| on_threads(threads, || align(&texts, None, &lines())));
        assert!(recall(&alignment, &pairs, (0..500).filter(|at| !missing.contains(at))) > 0.98);
        assert_eq!(alignment.rows, again.rows);
    }
}

#[test]
fn unrelated_texts_are_not_paired() {
    let alignment = align(&Generator::new(3).sentences(0, 40), Some(dictionary()), &lines());
    assert_eq!(alignment.summary.pairs, 0);
    assert!(alignment.warnings()[0].contains("use `mine`"));
}

/// Sentences of one length whose words are all unlike and occur once, and the same with the fourth untranslated.
fn featureless() -> (Both<Vec<String>>, Both<Vec<String>>) {
    let sentence = |at: usize, side: Side| {
        let words = (0..6).map(|place| word(12 * (6 * at + place) + 2, side == Side::Target));
        let words = words.collect::<Vec<_>>().join(" ");
        format!("{}{}.", words[..1].to_uppercase(), &words[1..])
    };
    let pairs = Both::from_fn(|side| (0..12).map(|at| sentence(at, side)).collect::<Vec<_>>());
    (pairs.clone(), without(pairs, Side::Target, 3..4))
}

fn assert_is_settled(dictionary: Option<Dictionary>, options: &BitextOptions) {
    let (pairs, texts) = featureless();
    let alignment = align(&texts, dictionary, options);
    assert_eq!(recall(&alignment, &pairs, (0..12).filter(|&at| at != 3)), 1.0);
    assert_eq!(alignment.summary.doubtful, 0);
}

#[test]
fn rows_that_nothing_decides_are_doubtful_until_a_dictionary_does() {
    assert!(align(&featureless().1, None, &lines()).summary.doubtful > 6);
    assert_is_settled(Some(dictionary()), &lines());
}

#[test]
fn a_saved_model_decides_them() {
    let (pair, mining) =
        (analyse(Generator::new(4).sentences(30, 40), Some(dictionary())), MineOptions::default());
    let mined = bicorp::mine(&pair, &mining, &Silent).unwrap();
    let mut with_model = lines();
    with_model.model =
        Some(MiningModel::fit(&pair, &mined, vec![dictionary()], &options(), &mining, &Silent).unwrap());
    assert_is_settled(None, &with_model);
}

/// Gives each pair of translations a dimension of its own.
#[derive(Debug)]
struct Oracle(Both<Vec<String>>);

impl Encoder for Oracle {
    fn encode(&self, texts: &[&str], _: &dyn Progress) -> bicorp::Result<Matrix> {
        let pairs = || self.0.source.iter().zip(&self.0.target);
        let values =
            texts.iter().flat_map(|text| pairs().map(move |(a, b)| f32::from(a == text || b == text)));
        Matrix::new(texts.len(), self.0.source.len(), values.collect())
    }
}

#[test]
fn an_encoder_decides_them() {
    let mut with_encoder = lines();
    with_encoder.encoder = Some(Arc::new(Oracle(featureless().0)));
    assert_is_settled(None, &with_encoder);
}

#[test]
fn paragraphs_narrow_them_down() {
    let (pairs, texts) = featureless();
    let in_paragraphs = Both::from_fn(|side| {
        let paragraph = |three: &[String]| {
            three.iter().filter(|one| texts[side].contains(one)).cloned().collect::<Vec<_>>().join("\n")
        };
        vec![pairs[side].chunks(3).map(paragraph).collect::<Vec<_>>().join("\n\n")]
    });
    let alignment = bicorp::align_bitext(&analyse(in_paragraphs, None), &lines(), &Silent).unwrap();
    assert_eq!(recall(&alignment, &pairs, (0..3).chain(6..12)), 1.0);
    assert!(alignment.summary.precision > align(&texts, None, &lines()).summary.precision + 0.05);
}

#[test]
fn documents_are_paired_by_content_where_names_are_absent_or_wrong() {
    let mut random = Generator::new(5);
    let texts: Vec<Both<String>> =
        (0..7).map(|_| random.sentences(8, 8).map(|lines| lines.join("\n"))).collect();
    let names = Both::new(
        [("a_qaa.txt", 0), ("1.txt", 1), ("2.txt", 2), ("letter.txt", 3), ("both.txt", 4), ("mine.txt", 5)],
        [("yours.txt", 6), ("2.txt", 1), ("1.txt", 2), ("both.html", 4), ("brief.txt", 3), ("a_qab.txt", 0)],
    );
    let corpus = |side: Side| {
        Corpus::new("folder", names[side].map(|(id, at)| Document::new(id, &texts[at][side])).into())
    };
    let pair = CorpusPair::new(Both::from_fn(corpus), Vec::new(), &options(), &Silent).unwrap();
    let BitextAlignment { rows, summary, .. } = bicorp::align_bitext(&pair, &lines(), &Silent).unwrap();
    let partners: Vec<&str> = summary.documents.iter().map(|pair| &*pair.target).collect();
    assert_eq!(partners, ["a_qab.txt", "2.txt", "1.txt", "brief.txt", "both.html"]);
    assert_eq!(summary.unpaired_documents, Both::new("mine.txt", "yours.txt").map(|id| vec![id.to_owned()]));
    assert_eq!((rows.len(), summary.pairs, summary.unpaired), (56, 40, Both::new(8, 8)));
}

#[test]
fn notes_among_long_documents_are_no_list_of_sentences() {
    let mut random = Generator::new(7);
    let texts = [8, 8, 1, 1, 1].map(|size| random.sentences(size, size).map(|lines| lines.join("\n")));
    let order = Both::new([0, 1, 2, 3, 4], [1, 0, 2, 3, 4]);
    let documents = Both::from_fn(|side| order[side].map(|at| texts[at][side].clone()).to_vec());
    let alignment = bicorp::align_bitext(&analyse(documents, Some(dictionary())), &lines(), &Silent).unwrap();
    assert_eq!((alignment.summary.documents.len(), alignment.summary.pairs), (5, 19));
}

#[test]
fn a_book_is_aligned_with_all_its_chapters_and_a_chapter_with_its_own() {
    let texts = Generator::new(8).sentences(32, 32);
    let summary = |source: &[String]| {
        let chapters: Vec<String> = texts.target.chunks(8).map(|lines| lines.join("\n")).collect();
        let pair = analyse(Both::new(vec![source.join("\n")], chapters), Some(dictionary()));
        let summary = bicorp::align_bitext(&pair, &lines(), &Silent).unwrap().summary;
        (summary.is_one_text, summary.pairs)
    };
    assert_eq!(summary(&texts.source), (true, 32));
    assert_eq!(summary(&texts.source[8..16]), (false, 8));
}

#[test]
fn a_list_of_sentences_is_one_text() {
    let alignment =
        bicorp::align_bitext(&analyse(Generator::new(6).sentences(9, 9), None), &lines(), &Silent).unwrap();
    assert!(alignment.summary.is_one_text);
    assert!(alignment.rows.iter().all(|row| row.is_paired() && row.ids.source == row.ids.target));
}
