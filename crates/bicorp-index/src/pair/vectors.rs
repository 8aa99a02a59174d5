//! Document embeddings that the user gives.

use bicorp_base::{Both, Error, Result, Side, fingerprint};
use bicorp_math::Matrix;

use super::CorpusPair;

impl CorpusPair {
    /// Gives each document a vector from a multilingual model, in input order. They become the native
    /// similarity of Marteau and Ke's methods, and further evidence for the default ones.
    ///
    /// # Errors
    /// If a side has more or fewer rows than documents, or the sides differ in width.
    pub fn set_vectors(&mut self, vectors: Both<Matrix>) -> Result<()> {
        let unfit = |problem| Err(Error::unfit_vectors(problem));
        for side in Side::BOTH {
            let (name, documents, rows) =
                (self.corpus(side).name(), self.sizes()[side], vectors[side].height());
            if rows != documents {
                return unfit(format!("{name} has {documents} documents and {rows} vectors"));
            }
        }
        let Both { source, target } = vectors.as_ref().map(Matrix::width);
        if source != target {
            return unfit(format!(
                "the vectors have {source} dimensions on one side and {target} on the other"
            ));
        }
        let bits = |row: &[f32]| fingerprint(&row.iter().map(|value| value.to_bits()).collect::<Vec<_>>());
        let rows: Vec<u128> = vectors.source.rows().chain(vectors.target.rows()).map(bits).collect();
        self.fingerprint = fingerprint(&(self.fingerprint, rows));
        (self.sides.source.vectors, self.sides.target.vectors) =
            (Some(vectors.source.normalized()), Some(vectors.target.normalized()));
        Ok(())
    }
}
