//! The source and target sides, and a value for each.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of the two corpora.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    /// The corpus named first.
    Source,
    /// The corpus named second.
    Target,
}

impl Side {
    /// The source, then the target.
    pub const BOTH: [Side; 2] = [Side::Source, Side::Target];

    /// The opposite side.
    #[inline]
    pub fn other(self) -> Side {
        match self {
            Side::Source => Side::Target,
            Side::Target => Side::Source,
        }
    }
}

/// A value for each side, indexed by [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Both<T> {
    /// The source side's value.
    pub source: T,
    /// The target side's value.
    pub target: T,
}

impl<T> Both<T> {
    /// Pairs two values.
    #[inline]
    pub fn new(source: T, target: T) -> Self {
        Both { source, target }
    }

    /// Computes the source's value, then the target's.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Both::new(value(Side::Source), value(Side::Target))
    }

    /// Computes the two values at the same time.
    #[doc(hidden)]
    pub fn in_parallel(value: impl Fn(Side) -> T + Sync) -> Self
    where
        T: Send,
    {
        let (source, target) = rayon::join(|| value(Side::Source), || value(Side::Target));
        Both { source, target }
    }

    /// Converts each value.
    #[inline]
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Both<U> {
        Both::new(convert(self.source), convert(self.target))
    }

    /// Borrows each value.
    #[inline]
    pub fn as_ref(&self) -> Both<&T> {
        Both::new(&self.source, &self.target)
    }

    /// Exchanges the sides.
    #[inline]
    pub fn swapped(self) -> Self {
        Both::new(self.target, self.source)
    }
}

impl<T, E> Both<Result<T, E>> {
    /// Both values, or the first error.
    pub fn transpose(self) -> Result<Both<T>, E> {
        Ok(Both::new(self.source?, self.target?))
    }
}

impl<T> Both<Option<T>> {
    /// Both values, unless one is missing.
    #[doc(hidden)]
    pub fn complete(self) -> Option<Both<T>> {
        Some(Both::new(self.source?, self.target?))
    }
}

impl<T> Index<Side> for Both<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        match side {
            Side::Source => &self.source,
            Side::Target => &self.target,
        }
    }
}

impl<T> IndexMut<Side> for Both<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Source => &mut self.source,
            Side::Target => &mut self.target,
        }
    }
}
