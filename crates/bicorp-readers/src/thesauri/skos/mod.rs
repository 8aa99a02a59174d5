//! A thesaurus as SKOS, in RDF/XML, Turtle or N-Triples. Each syntax gives statements, and those give
//! concepts.

mod rdf_xml;
#[cfg(feature = "turtle")]
mod turtle;

use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_index::{Concept, Thesaurus};
use bicorp_text::Language;
use foldhash::HashMap;

use crate::compression::extension;
use crate::decode::Decoded;
use crate::options::ReadOptions;

const SKOS: &str = "http://www.w3.org/2004/02/skos/core#";
/// The extension in which a name is a resource of its own.
const SKOS_XL: &str = "http://www.w3.org/2008/05/skos-xl#";

/// An RDF triple whose predicate is a property of SKOS.
struct Statement {
    subject: String,
    property: String,
    /// Another resource, or a text in `language`.
    object: String,
    language: Option<Language>,
}

/// Reads a SKOS thesaurus: the preferred and alternative names that state their language, and the hierarchy.
///
/// # Errors
/// If it cannot be opened, is not RDF, or has no such names.
pub fn read_thesaurus(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Thesaurus> {
    read(&Decoded::read(path.as_ref(), options)?, path.as_ref())
}

/// Whether a file is RDF by its name, or holds the SKOS namespace.
pub(crate) fn detect(file: &Decoded, path: &Path) -> bool {
    matches!(&*extension(path), "ttl" | "nt" | "rdf" | "skos") || file.text.contains(SKOS)
}

pub(crate) fn read(file: &Decoded, path: &Path) -> Result<Thesaurus> {
    file.check(&file.text).map_err(|cause| Error::malformed(path, cause))?;
    let is_xml = file.text.trim_start().starts_with('<') && file.text.contains("xmlns");
    let statements = match is_xml {
        true => rdf_xml::statements(file, path)?,
        #[cfg(feature = "turtle")]
        false => turtle::statements(file, path)?,
        #[cfg(not(feature = "turtle"))]
        false => return Err(Error::missing_feature(path.display(), "turtle")),
    };
    let concepts = concepts(&statements);
    if concepts.iter().all(|concept| concept.preferred.is_empty()) {
        let problem =
            "has no skos:prefLabel with a language tag; export the thesaurus as SKOS, with its languages";
        return Err(Error::malformed(path, problem));
    }
    Ok(Thesaurus::new(path.display().to_string(), concepts))
}

/// The resources that have a name or a place in the hierarchy, in the order that they are first met.
fn concepts(statements: &[Statement]) -> Vec<Concept> {
    let forms = statements.iter().filter(|statement| statement.property == "literalForm");
    let forms: HashMap<&str, &Statement> = forms.map(|form| (&*form.subject, form)).collect();
    let (mut concepts, mut numbers) = (Vec::<Concept>::new(), HashMap::<&str, usize>::default());
    for statement @ Statement { subject, property, object, .. } in statements {
        let mut number = |resource| {
            *numbers.entry(resource).or_insert_with(|| {
                concepts.push(Concept::default());
                concepts.len() - 1
            })
        };
        match &**property {
            "prefLabel" | "altLabel" => {
                let (own, form) = (number(subject), forms.get(&**object).copied().unwrap_or(statement));
                let Concept { preferred, alternative, .. } = &mut concepts[own];
                let names = if property == "prefLabel" { preferred } else { alternative };
                let name =
                    form.language.clone().map(|language| (language, unqualified(&form.object).to_owned()));
                names.extend(name.filter(|name| !name.1.is_empty() && !names.contains(name)));
            }
            "broader" | "narrower" => {
                let (one, other) = (number(subject), number(object));
                let (below, above) = if property == "broader" { (one, other) } else { (other, one) };
                if !concepts[below].broader.contains(&above) {
                    concepts[below].broader.push(above);
                }
            }
            _ => {}
        }
    }
    concepts
}

/// A name without the bracket that tells homographs apart, as in `Mercury (planet)`.
fn unqualified(name: &str) -> &str {
    name.trim()
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once(" ("))
        .map_or(name, |(name, _)| name)
        .trim()
}
