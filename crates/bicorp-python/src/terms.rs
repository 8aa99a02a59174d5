//! The terms of one corpus, and those of a translation memory.

use bicorp::internal::{Listener, read_dictionaries, read_lemmas, read_stop_words};
use bicorp::{FieldTermOptions, read_corpus, read_hunspell, read_parallel};
use pyo3::prelude::*;

use crate::call::{Arguments, Performed};
use crate::found::Found;

#[pyfunction]
pub fn field_terms(py: Python<'_>, arguments: Arguments) -> Performed<Found> {
    arguments.find(py, |call, _| {
        let (mut options, terms, language) =
            (FieldTermOptions::default(), call.which_terms()?, call.language()?);
        (options.count, options.segmentation) = (terms.count, terms.segmentation);
        (options.references, options.decisions) = (terms.references, terms.decisions);
        options.stop_words = call.read("stop_words", |path, reading| read_stop_words(path, reading))?;
        options.lemmas = call.read("lemmas", |path, reading| read_lemmas(path, reading))?.unwrap_or_default();
        options.hunspell =
            call.read("hunspell", |path, _| read_hunspell(path, language.as_ref()).map(Into::into))?;
        (options.language, options.analysis) = (language, call.choice("analyzer")?.unwrap_or_default());
        call.memory()?.check_files(call.path("corpus")?.as_deref())?;
        let found = bicorp::field_terms(
            read_corpus(call.required_path("corpus")?, &call.reading()?)?,
            &options,
            call,
        )?;
        call.warn_of(&found.warnings);
        Ok(Found::new(found))
    })
}

#[pyfunction]
pub fn memory_terms(py: Python<'_>, arguments: Arguments) -> Performed<Found> {
    arguments.find(py, |call, _| {
        let (options, reading) = (call.which_terms()?, call.reading()?);
        let memory = read_parallel(&call.paths("pairs")?, &reading)?;
        let dictionaries = read_dictionaries(&call.paths("dictionary")?, &reading, call)?;
        call.memory()?.check_linking(&memory, &dictionaries)?;
        let found = bicorp::memory_terms(&memory, dictionaries, &call.analysis()?, &options, call)?;
        call.warn_of(&found.warnings);
        Ok(Found::new(found.glossary))
    })
}
