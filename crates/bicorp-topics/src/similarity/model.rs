//! Marteau and Ke's three-mode model as dense matrices, on any data, text or not.

use bicorp_base::{Both, Error, Result, Side, check_fraction};
use bicorp_index::CorpusPair;
use bicorp_math::Matrix;

use super::documents::{Similarity, mix};
use super::options::SimilarityOptions;
use crate::comparability::document_matrix;

/// The most documents a side for which whole matrices are made: 1.6 GB each.
const MAX_DOCUMENTS: usize = 20_000;

/// Two spaces, each with its own similarity, and a comparability between them.
///
/// ```
/// # mod bicorp { pub use {bicorp_base::*, bicorp_math::Matrix, bicorp_topics::*}; }
/// use bicorp::{Both, Matrix, Side, ThreeModeModel};
///
/// // Two unlike source items, both comparable with the one target item.
/// let native = Both::new(Matrix::new(2, 2, vec![1.0, 0.0, 0.0, 1.0])?, Matrix::new(1, 1, vec![1.0])?);
/// let model = ThreeModeModel::new(native, Matrix::new(2, 1, vec![0.5, 0.25])?)?;
/// assert_eq!(model.mixed(Side::Source, 0.75)?.row(0), [1.0, 0.75]);
/// # Ok::<(), bicorp::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ThreeModeModel {
    native: Both<Matrix>,
    induced: Both<Matrix>,
    comparability: Matrix,
}

impl ThreeModeModel {
    /// A model from an N × N and an M × M similarity and an N × M comparability.
    ///
    /// # Errors
    /// If the shapes do not agree.
    pub fn new(native: Both<Matrix>, comparability: Matrix) -> Result<ThreeModeModel> {
        let sizes = Both::new(comparability.height(), comparability.width());
        for side in Side::BOTH {
            let (height, width, size) = (native[side].height(), native[side].width(), sizes[side]);
            if (height, width) != (size, size) {
                return Err(Error::InvalidMatrix(format!(
                    "the {side} similarity is {height} × {width}, but the comparability needs {size} × {size}"
                )));
            }
        }
        let induced = Both::new(comparability.clone(), comparability.transposed()).map(cosines);
        Ok(ThreeModeModel { native, induced, comparability })
    }

    /// The exact model of two corpora: tf-idf cosines, and the measure of `options`.
    ///
    /// # Errors
    /// Without a dictionary, or past 20,000 documents a side.
    pub fn of(pair: &CorpusPair, options: &SimilarityOptions) -> Result<ThreeModeModel> {
        let sizes = pair.sizes();
        let largest = sizes.source.max(sizes.target);
        if largest > MAX_DOCUMENTS {
            let (what, remedy) =
                (format!("a matrix of {largest} documents"), "compare a sample, or leave out --matrices");
            return Err(Error::too_large(what, MAX_DOCUMENTS, remedy));
        }
        ThreeModeModel::of_documents(pair, options, sizes.map(|size| (0..size).collect::<Vec<_>>()).as_ref())
    }

    #[doc(hidden)]
    pub fn of_documents(
        pair: &CorpusPair,
        options: &SimilarityOptions,
        documents: Both<&Vec<usize>>,
    ) -> Result<ThreeModeModel> {
        pair.require_dictionary()?;
        let native = Both::from_fn(|side| Similarity::native(pair, side).select(documents[side]).matrix(0.0));
        let comparability =
            document_matrix(pair, options.measure, Side::Source, documents.source, documents.target);
        ThreeModeModel::new(native, comparability)
    }

    /// The source × target comparability.
    pub fn comparability(&self) -> &Matrix {
        &self.comparability
    }

    /// A side's own similarity.
    pub fn native(&self, side: Side) -> &Matrix {
        &self.native[side]
    }

    /// Equation 1: the cosines between a side's rows, or columns, of the comparability.
    pub fn induced(&self, side: Side) -> &Matrix {
        &self.induced[side]
    }

    /// Equation 2: `alpha` × induced + (1 − `alpha`) × native.
    ///
    /// # Errors
    /// If `alpha` is outside 0 to 1.
    pub fn mixed(&self, side: Side, alpha: f32) -> Result<Matrix> {
        check_fraction("alpha", alpha)?;
        let mut mixed = self.native[side].clone();
        mixed.update_rows(|row, values| {
            for (value, induced) in values.iter_mut().zip(self.induced[side].row(row)) {
                *value = mix(alpha, *induced, *value);
            }
        });
        Ok(mixed)
    }
}

/// The cosine of every row with every other; 0 with a zero row.
fn cosines(rows: Matrix) -> Matrix {
    let unit = rows.normalized();
    Matrix::symmetric(unit.height(), |rows, block| {
        unit.add_products(rows.clone(), &unit, rows.end, 1.0, block)
    })
}
