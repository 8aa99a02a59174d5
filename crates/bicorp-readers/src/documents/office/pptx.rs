//! The text of a PowerPoint presentation (ECMA-376): the slides that are shown, in their order.

use crate::documents::package::{Package, Relationship};
use crate::documents::visible::{Font, Look, Position, VisibleText, is_font_specific};
use crate::xml::{self, Node, child};

/// Placeholders for what every slide repeats: its number, date, footer and header.
const MARGINS: [&str; 4] = ["sldNum", "dt", "ftr", "hdr"];

/// Text is moved up in thousandths of a percent of its size. Superscripts have 30%.
const LEAST_OFFSET: i32 = 10_000;

pub(crate) fn read(bytes: &[u8]) -> Result<String, String> {
    let mut package = Package::open(bytes)?;
    let main = package.related("", "officeDocument", "ppt/presentation.xml")?;
    let (presentation, links) = (package.text(&main)?, package.relationships(&main)?);
    let mut text = VisibleText::default();
    for listed in xml::tree(&presentation)?.descendants().filter(|node| node.has_tag_name("sldId")) {
        // The lists of sections name the slides again, without a link.
        let Some(name) = linked(listed, "id", &links) else { continue };
        let source = package.text(name)?;
        let slide = xml::tree(&source)?;
        if matches!(slide.root_element().attribute("show"), Some("0" | "false")) {
            continue;
        }
        add(slide.root(), &mut text);
        let links = package.relationships(name)?;
        for diagram in slide.descendants().filter_map(|node| linked(node, "dm", &links)) {
            add(xml::tree(&package.optional_text(diagram)?)?.root(), &mut text);
        }
    }
    Ok(text.finish())
}

/// The part that an attribute links to. A slide also has a plain `id`, which is no link.
fn linked<'a>(node: Node, name: &str, links: &'a [Relationship]) -> Option<&'a str> {
    let id = node.attributes().find(|found| found.name() == name && found.namespace().is_some())?.value();
    links.iter().find(|link| link.id == id).map(|link| &*link.part)
}

fn add(node: Node, text: &mut VisibleText) {
    match node.tag_name().name() {
        "t" => add_run(node, text),
        "br" => text.end_line(),
        "Fallback" => {}
        "sp" | "grpSp" | "graphicFrame" if is_left_out(node) => {}
        name => {
            node.children().for_each(|inner| add(inner, text));
            if name == "p" {
                text.end_paragraph();
            }
        }
    }
}

fn is_left_out(shape: Node) -> bool {
    let mut properties = shape.first_element_child().into_iter().flat_map(|first| first.descendants());
    properties.any(|node| match node.tag_name().name() {
        "cNvPr" => matches!(node.attribute("hidden"), Some("1" | "true")),
        "ph" => node.attribute("type").is_some_and(|kind| MARGINS.contains(&kind)),
        _ => false,
    })
}

fn add_run(words: Node, text: &mut VisibleText) {
    let properties = words.parent().and_then(|run| child(run, "rPr"));
    let font = |name| Some(Font::named(child(properties?, name)?.attribute("typeface")?));
    let offset = properties.and_then(|own| own.attribute("baseline")).and_then(|offset| {
        offset
            .strip_suffix('%')
            .map_or(offset.parse().ok(), |share| share.parse::<i32>().ok()?.checked_mul(1000))
    });
    let position = Position::of_offset(offset.unwrap_or(0), LEAST_OFFSET);
    let (letters, symbols) = (font("latin").unwrap_or_default(), font("sym"));
    let show = |c: char| symbols.filter(|_| is_font_specific(c)).unwrap_or(letters).show(c);
    let shown: String = words.text().unwrap_or_default().chars().map(show).collect();
    text.push(&shown, Look { position, ..Look::default() });
}
