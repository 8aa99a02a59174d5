//! Runs of the real binary, in one program so that they link once.

mod add;
mod alignment;
mod bitext;
mod compare;
mod dictionaries;
mod errors;
mod experiments;
mod field_terms;
mod hunspell;
mod inputs;
mod languages;
mod long_runs;
mod main_job;
mod memories;
mod mining;
mod mining_model;
mod paraphrase;
mod project;
mod promises;
mod reading_flags;
mod report;
mod select;
mod server;
mod support;
mod term_review;
mod terms;
