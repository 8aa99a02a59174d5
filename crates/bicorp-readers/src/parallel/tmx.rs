//! Translation memories: TMX 1.1 to 1.4. Each unit is kept as it was written, to be given back whole.

use std::ops::Range;
use std::sync::Arc;

use bicorp_base::fingerprint;
use bicorp_index::TmxUnit;
use bicorp_text::Language;

use super::elements::Elements;
use super::inline;
use super::units::{RecordStream, Unit, in_steps};
use crate::xml::{self, Node};

/// The memory up to its units, and the source language that it names.
#[derive(Default)]
struct Head {
    xml: Option<Arc<str>>,
    source: Option<Language>,
}

pub(super) fn units(mut elements: Elements) -> RecordStream {
    let head = elements.take_head().and_then(|xml| read_head(xml.trim_end())).unwrap_or_default();
    in_steps(move || elements.next_unit(|node| vec![unit(node, &head).into()]))
}

fn read_head(head: &str) -> Option<Head> {
    let closed = format!("{head}</body></tmx>");
    let document = xml::tree(&closed).ok()?;
    let header = xml::children(document.root_element(), "header").next();
    let source = header.and_then(|header| header.attribute("srclang")?.parse().ok());
    Some(Head { xml: Some(head.into()), source })
}

fn unit(node: Node, head: &Head) -> Unit {
    let text = |variant: Node| {
        let language = xml::language(variant)?.parse().ok()?;
        Some((language, xml::children(variant, "seg").next().map(inline::text).unwrap_or_default()))
    };
    let property = |node: Node| Some((node.range(), (node.attribute("type")?.to_owned(), xml::text(node))));
    let (places, properties): (Vec<_>, Vec<_>) = xml::children(node, "prop").filter_map(property).unzip();
    let (whole, source) = (node.range(), node.document().input_text());
    // An element that came from an entity has its place in the document type.
    let inside = |place: usize| place.checked_sub(whole.start);
    let placed = |(place, property): (Range<usize>, &(String, String))| {
        Some((inside(place.start)?..inside(place.end)?, fingerprint(property)))
    };
    let original = || {
        Some(TmxUnit {
            head: head.xml.clone(),
            xml: source[whole.clone()].to_owned(),
            properties: places.into_iter().zip(&properties).map(placed).collect::<Option<_>>()?,
            variants_start: inside(xml::children(node, "tuv").next()?.range().start)?,
            texts: 0,
        })
    };
    let can_be_written = head.xml.is_some() || !TmxUnit::has_declarations(&source[..whole.start]);
    let tmx = can_be_written.then(original).flatten();
    let texts = xml::children(node, "tuv").filter_map(text).collect();
    Unit { texts, stated_source: head.source.clone(), properties, tmx }
}
