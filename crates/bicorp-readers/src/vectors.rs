//! Vectors in NumPy's `.npy` format: a table of floats with a row for each document.

use std::io;
use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_math::Matrix;
use npyz::half::f16;
use npyz::{DType, NpyFile, Order, TypeChar};

use crate::options::ReadOptions;

/// Reads a two-dimensional array of floats, of any precision and order.
///
/// # Errors
/// If the file cannot be opened, is no such array, or holds NaN or infinity.
pub fn read_vectors(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Matrix> {
    let path = path.as_ref();
    parse(&options.held.read(path)?).map_err(|problem| {
        Error::malformed(path, format!("{problem}; save a table of floats with `numpy.save`"))
    })
}

fn parse(bytes: &[u8]) -> io::Result<Matrix> {
    let file = NpyFile::new(bytes)?;
    let &[height, width] = file.shape() else {
        return Err(io::Error::other(format!("its shape is {:?}", file.shape())));
    };
    let size = match file.dtype() {
        DType::Plain(kind) if kind.type_char() == TypeChar::Float => kind.size_field(),
        other => return Err(io::Error::other(format!("its type is {}", other.descr()))),
    };
    if width == 0 || height.saturating_mul(width).saturating_mul(size) > bytes.len() as u64 {
        return Err(io::Error::other("it is empty or cut short"));
    }
    let (order, height, width) = (file.order(), height as usize, width as usize);
    let values = match size {
        2 => file.into_vec::<f16>()?.into_iter().map(f32::from).collect(),
        4 => file.into_vec::<f32>()?,
        _ => file.into_vec::<f64>()?.into_iter().map(|value| value as f32).collect(),
    };
    let values = match order {
        Order::C => values,
        Order::Fortran => (0..values.len()).map(|at| values[at % width * height + at / width]).collect(),
    };
    Matrix::new(height, width, values).map_err(io::Error::other)
}
