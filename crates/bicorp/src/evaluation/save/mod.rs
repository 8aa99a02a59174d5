//! The tables and plots of each experiment.

mod dilution;
mod lexicon;
mod sweep;
mod synthetic;
