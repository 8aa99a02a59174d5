//! The experiments of `bicorp experiment`. Each module has one, with its options, its result and its `save`.
//!
//! `synthetic` and `sweep` repeat Marteau and Ke's, over the values of α in `grid`. `dilution` tests the
//! comparability measures, and `lexicon` the methods of term translation.

mod dilution;
mod grid;
mod lexicon;
mod sweep;
mod synthetic;

pub use dilution::{Dilution, DilutionCurve, DilutionOptions, DilutionStep, dilution};
pub use lexicon::{LexiconComparison, LexiconOptions, MethodScores, lexicon};
pub use sweep::{Sweep, SweepOptions, SweepPoint, SweepSide, sweep};
pub use synthetic::{Synthetic, SyntheticError, SyntheticOptions, SyntheticSpace, synthetic};
