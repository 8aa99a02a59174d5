//! The similarity of documents: Marteau and Ke's equations 1 and 2, and a space for both languages.
//!
//! - `documents` computes native, induced and mixed similarity from vectors, and finds nearest neighbours.
//! - `model` has the same as dense matrices, which `save` writes.
//! - `alpha` chooses the weight of induced similarity in the mix.
//! - `salience` weights the terms of a document by how well they show its subject.
//! - `joint` puts both languages in one latent space, and `graph` links nearest neighbours there.
//! - `related` adds words of the same subjects to a dictionary that was learnt, for that space alone.
//! - `key_words` finds every document's neighbours in linear time, and `centroids` keeps topics for later documents.
//! - `options` has what the user sets, and `parameters` the tuned numbers.

mod alpha;
mod centroids;
mod documents;
mod graph;
mod joint;
mod key_words;
mod model;
mod options;
pub(crate) mod parameters;
mod related;
mod salience;
mod save;

pub(crate) use alpha::{alpha_by_held_out_words, alpha_by_labels, choose_alpha};
pub use centroids::Centroids;
pub use documents::Similarity;
pub(crate) use documents::landmarks;
pub use joint::JointSpace;
pub use key_words::KeyWords;
pub use model::ThreeModeModel;
pub use options::{Computation, SimilarityOptions};
pub(crate) use salience::{salience, salience_vectors};
