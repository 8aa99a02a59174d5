//! Tests of the public interface, in one program so that they link once.

mod assessment;
mod cleaning;
mod comparability;
mod copies_and_size;
mod documents;
mod formats;
mod labels;
mod mining;
mod mining_model;
mod no_dictionary;
mod parallel;
mod paraphrases;
mod pdf;
mod pipeline;
mod promises;
mod random_languages;
mod reading;
mod round_trips;
mod selection;
mod similarity;
mod support;
mod tagged;
mod terms;
mod topics;
mod untranslated;
mod word_links;
