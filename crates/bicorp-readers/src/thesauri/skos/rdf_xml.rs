//! The SKOS statements of a file in RDF/XML.

use std::path::Path;

use bicorp_base::Result;

use super::{SKOS, SKOS_XL, Statement};
use crate::decode::Decoded;
use crate::xml::{self, Node};

const RDF: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";

pub(super) fn statements(file: &Decoded, path: &Path) -> Result<Vec<Statement>> {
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
            object: resource.map_or_else(|| xml::text(property), resource_name),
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
