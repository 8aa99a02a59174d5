//! The library in parts. Each opens with an example, and then names the functions and types that belong to it.
//!
//! The examples are tests. They read the folder `examples` of bicorp's repository: 37 short documents in English,
//! 32 in French, and a small dictionary. These modules hold only text, so import every name from `bicorp` itself.

// For the pages' links.
#[cfg(doc)]
use crate::*;

#[doc = include_str!("../guide/reading.md")]
pub mod reading {}

#[doc = include_str!("../guide/comparability.md")]
pub mod comparability {}

#[doc = include_str!("../guide/topics.md")]
pub mod topics {}

#[doc = include_str!("../guide/labels.md")]
pub mod labels {}

#[doc = include_str!("../guide/selection.md")]
pub mod selection {}

#[doc = include_str!("../guide/documents.md")]
pub mod documents {}

#[doc = include_str!("../guide/sentences.md")]
pub mod sentences {}

#[doc = include_str!("../guide/links.md")]
pub mod links {}

#[doc = include_str!("../guide/bitext.md")]
pub mod bitext {}

#[doc = include_str!("../guide/cleaning.md")]
pub mod cleaning {}

#[doc = include_str!("../guide/terminology.md")]
pub mod terminology {}

#[doc = include_str!("../guide/paraphrases.md")]
pub mod paraphrases {}

#[doc = include_str!("../guide/projects.md")]
pub mod projects {}
