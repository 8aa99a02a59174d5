use bicorp::{
    Both, Classification, ClassifyMethod, ClassifyOptions, Computation, Corpus, Document, LabelModel,
    LabelledDocument, Output, Side, Silent, classify,
};

use crate::support::Planted;

/// Classifies with the labels of the documents that `is_kept` names, and no others.
fn classified(
    planted: &Planted,
    options: &ClassifyOptions,
    is_kept: fn(Side, usize) -> bool,
) -> Classification {
    classify(&hidden(planted, is_kept).pair(), options, &Silent).unwrap()
}

fn hidden(planted: &Planted, is_kept: fn(Side, usize) -> bool) -> Planted {
    let mut hidden = planted.clone();
    for side in Side::BOTH {
        let documents = hidden.documents[side].iter_mut().enumerate();
        documents.filter(|(at, _)| !is_kept(side, *at)).for_each(|(_, document)| document.label = None);
    }
    hidden
}

fn accuracy(found: &[LabelledDocument], truth: &[Document]) -> f64 {
    let right = found.iter().zip(truth).filter(|(found, truth)| Some(&found.label) == truth.label.as_ref());
    right.count() as f64 / truth.len() as f64
}

#[test]
fn labels_cross_when_shares_differ_and_a_class_is_missing() {
    let planted = Planted::new(1, Both::new(&[20, 80, 50, 50], &[150, 10, 10, 0]));
    let found = classified(&planted, &ClassifyOptions::default(), |side, _| side == Side::Source);
    assert!(accuracy(&found.documents.target, &planted.documents.target) > 0.97);
    assert!(found.documents.target.iter().all(|document| document.label != "topic3" && !document.given));
}

#[test]
fn two_labels_a_class_reach_both_languages() {
    let planted = Planted::new(2, Both::new(&[40, 40, 40], &[40, 40, 40]));
    let found =
        classified(&planted, &ClassifyOptions::default(), |side, at| side == Side::Target && at % 20 == 0);
    assert!(Side::BOTH.iter().all(|&side| accuracy(&found.documents[side], &planted.documents[side]) > 0.95));
}

#[test]
fn the_sampled_path_is_nearly_as_right_as_the_exact_one() {
    let planted = Planted::new(3, Both::new(&[200, 150, 100], &[100, 200, 150]));
    for method in [ClassifyMethod::Joint, ClassifyMethod::Knn] {
        let mut options = ClassifyOptions::default();
        options.method = method;
        let [exact, sampled] = [1000, 120].map(|limit| {
            options.similarity.exact_limit = limit;
            classified(&planted, &options, |side, at| side == Side::Source && at % 2 == 0)
        });
        assert_eq!((exact.computation, sampled.computation), (Computation::Exact, Computation::Sampled));
        for side in Side::BOTH {
            let [exact, sampled] =
                [&exact, &sampled].map(|found| accuracy(&found.documents[side], &planted.documents[side]));
            assert!(exact > 0.9 && sampled > exact - 0.05, "{method}, {side}: {exact} and {sampled}");
        }
    }
}

#[test]
fn a_saved_model_labels_new_documents_in_either_language() {
    let sizes = Both::new(&[40, 40, 40][..], &[40, 40, 40][..]);
    let pair = hidden(&Planted::new(4, sizes), |side, _| side == Side::Source).pair();
    let model =
        LabelModel::train(&pair, &classify(&pair, &ClassifyOptions::default(), &Silent).unwrap(), 0).unwrap();
    let folder = tempfile::tempdir().unwrap();
    model.save(&Output::create(folder.path()).unwrap()).unwrap();
    let loaded = LabelModel::load(folder.path().join("label-model.json")).unwrap();
    assert_eq!(loaded, model);
    let new = Planted::new(5, sizes).documents;
    for side in Side::BOTH {
        assert!(accuracy(&loaded.apply(Corpus::new("new", new[side].clone())).unwrap(), &new[side]) > 0.95);
    }
}

#[test]
fn a_lone_document_is_labelled_and_one_with_no_known_word_scores_nothing() {
    let mut planted = Planted::new(6, Both::new(&[30, 30, 30], &[0, 1]));
    let found = classified(&planted, &ClassifyOptions::default(), |side, _| side == Side::Source);
    assert_eq!(found.documents.target[0].label, "topic1");
    planted.documents.target.push(Document::new("junk", "zzqx"));
    for method in [ClassifyMethod::Joint, ClassifyMethod::Knn] {
        let mut options = ClassifyOptions::default();
        options.method = method;
        assert_eq!(
            classified(&planted, &options, |side, _| side == Side::Source).documents.target[1].score,
            0.0
        );
    }
}
