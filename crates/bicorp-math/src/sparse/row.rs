//! A borrowed sparse vector.

/// One row of a [`SparseRows`](super::SparseRows).
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub columns: &'a [u32],
    pub values: &'a [f32],
}

impl<'a> Row<'a> {
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = (u32, f32)> + 'a {
        self.columns.iter().copied().zip(self.values.iter().copied())
    }

    #[inline]
    pub fn sum(self) -> f32 {
        self.values.iter().map(|&value| f64::from(value)).sum::<f64>() as f32
    }

    /// The value in a column; 0 if it has none.
    #[inline]
    pub fn get(self, column: u32) -> f32 {
        self.columns.binary_search(&column).map_or(0.0, |at| self.values[at])
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.columns.is_empty()
    }

    #[inline]
    pub fn dot(self, dense: &[f32]) -> f32 {
        self.iter().map(|(column, value)| value * dense[column as usize]).fold(0.0, |sum, term| sum + term)
    }
}
