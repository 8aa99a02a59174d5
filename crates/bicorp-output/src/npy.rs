//! Vectors in NumPy's `.npy` format.

use bicorp_base::Result;
use bicorp_math::Matrix;
use npyz::{WriteOptions, WriterBuilder};

use crate::folder::Output;

/// Writes `vectors.npy`.
///
/// # Errors
/// If it cannot be written.
pub fn save_vectors(vectors: &Matrix, output: &Output) -> Result<()> {
    output.file("vectors.npy", |file| {
        let shape = [vectors.height() as u64, vectors.width() as u64];
        let mut writer = WriteOptions::<f32>::new().default_dtype().shape(&shape).writer(file).begin_nd()?;
        writer.extend(vectors.values().iter().copied())?;
        writer.finish()
    })
}
