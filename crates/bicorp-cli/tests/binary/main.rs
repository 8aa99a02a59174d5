//! Runs of the real binary, in one program so that they link once.

mod alignment;
mod bitext;
#[cfg(unix)]
mod browser;
mod compare;
mod dictionaries;
mod errors;
mod experiments;
mod hunspell;
mod inputs;
mod languages;
mod long_runs;
mod main_job;
mod memories;
mod mining;
mod mining_model;
mod paraphrase;
mod promises;
mod reading_flags;
mod report;
#[cfg(unix)]
mod report_page;
mod select;
mod support;
mod terms;
