use bicorp::{Analysis, Both, Matrix, Side, SimilarityOptions, ThreeModeModel};

use crate::support::{Planted, assert_near, pair};

#[test]
fn native_similarity_is_the_cosine_of_tf_idf() {
    let pair = pair(&["a a b", "a c", "c"], &["x"], &[("a", "x")], Analysis::Verbatim);
    let model = ThreeModeModel::of(&pair, &SimilarityOptions::default()).unwrap();
    let (common, rare) = (1.5_f64.ln(), 3.0_f64.ln());
    let native = model.native(Side::Source);
    assert_near(native.row(0)[1], 2.0 * common / (2.0 * common).hypot(rare) / 2.0_f64.sqrt());
    assert_near(native.row(0)[2], 0.0);
    // A lone document's words all have an idf of 0.
    assert_eq!(model.native(Side::Target).values(), [0.0]);
}

#[test]
fn induced_and_mixed_similarity_of_a_worked_case() {
    let native =
        Both::new(Matrix::new(3, 3, vec![0.2; 9]).unwrap(), Matrix::new(2, 2, vec![0.2; 4]).unwrap());
    let model =
        ThreeModeModel::new(native, Matrix::new(3, 2, vec![3.0, 4.0, -1.0, 0.0, 0.0, 0.0]).unwrap()).unwrap();
    assert_near(model.induced(Side::Source).row(0)[1], -3.0 / 5.0);
    assert_eq!(model.induced(Side::Source).row(2), [0.0; 3]);
    assert_near(model.induced(Side::Target).row(1)[0], 12.0 / (4.0 * 10.0_f64.sqrt()));
    assert_near(model.mixed(Side::Source, 0.25).unwrap().row(1)[0], 0.25 * -0.6 + 0.75 * 0.2);
    for alpha in [-0.1, 1.1, f32::NAN] {
        assert!(model.mixed(Side::Source, alpha).is_err());
    }
}

#[test]
fn matrices_of_unequal_sizes_are_refused() {
    let square = Matrix::new(2, 2, vec![0.0; 4]).unwrap();
    let error =
        ThreeModeModel::new(Both::new(square.clone(), square), Matrix::new(2, 3, vec![0.0; 6]).unwrap());
    assert!(error.unwrap_err().to_string().contains("target similarity is 2 × 2"));
}

#[test]
fn mixed_similarity_is_symmetric_with_ones_on_the_diagonal() {
    let model = ThreeModeModel::of(
        &Planted::new(1, Both::new(&[150, 150], &[9, 9])).pair(),
        &SimilarityOptions::default(),
    );
    let mixed = model.unwrap().mixed(Side::Source, 0.4).unwrap();
    assert_eq!(mixed, mixed.transposed());
    mixed.rows().enumerate().for_each(|(document, row)| assert_near(row[document], 1.0));
    assert!(mixed.values().iter().all(|value| (0.0..1.00001).contains(value)));
}
