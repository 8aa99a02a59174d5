//! A thesaurus as SKOS, in RDF/XML, Turtle or N-Triples.

use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_index::{Concept, Thesaurus};
use bicorp_text::Language;
use foldhash::HashMap;
use oxrdf::Term;

use crate::bytes::xml::{self, Node};
use crate::bytes::{Decoded, ReadOptions, extension};

const SKOS: &str = "http://www.w3.org/2004/02/skos/core#";
/// The extension in which a name is a resource of its own.
const SKOS_XL: &str = "http://www.w3.org/2008/05/skos-xl#";
const RDF: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";

/// What a file says of a resource with a property of SKOS.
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

/// Whether a file is RDF by its name, or speaks of SKOS.
pub(super) fn fits(file: &Decoded, path: &Path) -> bool {
    matches!(&*extension(path), "ttl" | "nt" | "rdf" | "skos") || file.text.contains(SKOS)
}

pub(super) fn read(file: &Decoded, path: &Path) -> Result<Thesaurus> {
    file.check(&file.text).map_err(|cause| Error::malformed(path, cause))?;
    let is_xml = file.text.trim_start().starts_with('<') && file.text.contains("xmlns");
    let concepts = concepts(&if is_xml { from_xml(file, path)? } else { from_turtle(file, path)? });
    if concepts.iter().all(|concept| concept.preferred.is_empty()) {
        let problem =
            "has no skos:prefLabel with a language tag; export the thesaurus as SKOS, with its languages";
        return Err(Error::malformed(path, problem));
    }
    Ok(Thesaurus::new(path.display().to_string(), concepts))
}

fn from_turtle(file: &Decoded, path: &Path) -> Result<Vec<Statement>> {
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

fn from_xml(file: &Decoded, path: &Path) -> Result<Vec<Statement>> {
    let document = xml::parse(file, path, &["RDF"])?;
    // Of the elements of SKOS, properties begin with a small letter and classes with a capital.
    let is_property = |node: &Node| {
        matches!(node.tag_name().namespace(), Some(SKOS | SKOS_XL))
            && node.tag_name().name().starts_with(char::is_lowercase)
    };
    let statement = |property: Node| {
        let is_link =
            ["resource", "nodeID", "parseType"].iter().any(|&name| property.has_attribute((RDF, name)));
        let resource = if is_link { Some(property) } else { property.first_element_child() };
        let tag = property.ancestors().find_map(xml::language).filter(|_| resource.is_none());
        Some(Statement {
            subject: resource_name(property.parent_element()?),
            property: property.tag_name().name().into(),
            object: resource.map_or_else(|| xml::text(property, &[]), resource_name),
            language: tag.and_then(|tag| tag.parse().ok()),
        })
    };
    Ok(document.descendants().filter(is_property).filter_map(statement).collect())
}

/// The resource that an element describes or points to, without the base that its name may be relative to.
fn resource_name(node: Node) -> String {
    let base = node.ancestors().find_map(|node| node.attribute("base")).unwrap_or_default();
    let name = ["about", "resource", "ID", "nodeID"].iter().find_map(|&name| node.attribute((RDF, name)));
    let name = name.map(|name| name.strip_prefix(base).unwrap_or(name).trim_start_matches('#'));
    name.map_or_else(|| format!("element {}", node.id().get()), Into::into)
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
