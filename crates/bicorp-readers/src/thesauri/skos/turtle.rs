//! The SKOS statements of a file in Turtle or N-Triples.

use std::path::Path;

use bicorp_base::{Error, Result};
use oxrdf::Term;

use super::{SKOS, SKOS_XL, Statement};
use crate::decode::Decoded;

pub(super) fn statements(file: &Decoded, path: &Path) -> Result<Vec<Statement>> {
    let mut statements = Vec::new();
    // Names of resources are only compared here, so they need not be valid addresses.
    for triple in oxttl::TurtleParser::new().lenient().for_slice(&file.text) {
        let triple = triple.map_err(|error| {
            Error::malformed(path, format!("not valid Turtle: {error}; repair it there, or export it again"))
        })?;
        let Some(property) =
            [SKOS, SKOS_XL].iter().find_map(|base| triple.predicate.as_str().strip_prefix(base))
        else {
            continue;
        };
        let (object, language) = match &triple.object {
            Term::Literal(text) => {
                (text.value().to_owned(), text.language().and_then(|tag| tag.parse().ok()))
            }
            resource => (resource.to_string(), None),
        };
        statements.push(Statement {
            subject: triple.subject.to_string(),
            property: property.into(),
            object,
            language,
        });
    }
    Ok(statements)
}
