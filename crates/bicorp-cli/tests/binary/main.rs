//! Runs of the real binary, in one program so that they link once.

mod alignment;
mod compare;
mod errors;
mod experiments;
mod main_job;
mod paraphrase;
mod select;
mod support;
mod terms;
