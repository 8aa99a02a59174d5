//! Translation memories: TMX 1.1 to 1.4.

use std::path::Path;

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::TextPair;
use bicorp_text::Language;

use crate::decode::Decoded;
use crate::records::Records;
use crate::xml::{self, Node};

/// Elements that hold the original file's formatting codes, which are no part of the text.
const CODES: [&str; 5] = ["bpt", "ept", "it", "ph", "ut"];

/// A pair for each unit, in the `wanted` languages or else in the only two that the file has.
pub(super) fn read(
    file: &Decoded,
    path: &Path,
    wanted: Option<&Both<Language>>,
) -> Result<(Records<TextPair>, Option<Both<Language>>)> {
    let document = xml::parse(file, path, &["tmx"])?;
    let root = document.root_element();
    let units = || xml::children(root, "body").flat_map(|body| xml::children(body, "tu"));
    let mut records = Records::new();
    if units().next().is_none() {
        return Ok((records, None));
    }
    let header = xml::children(root, "header").next();
    let stated_source = header.and_then(|header| header.attribute("srclang")?.parse().ok());
    let mentions = units().flat_map(variants).map(|variant| variant.0);
    let languages = xml::two_languages(mentions, stated_source, wanted)
        .map_err(|problem| Error::malformed(path, problem))?;
    for (row, unit) in (1..).zip(units()) {
        records.push(pair(file, row, unit, &languages), || format!("unit {row}"));
    }
    Ok((records, Some(languages)))
}

fn variants<'a, 'x>(unit: Node<'a, 'x>) -> impl Iterator<Item = (Language, Node<'a, 'x>)> {
    xml::children(unit, "tuv").filter_map(|variant| Some((xml::language(variant)?.parse().ok()?, variant)))
}

fn pair(
    file: &Decoded,
    row: usize,
    unit: Node,
    languages: &Both<Language>,
) -> std::result::Result<TextPair, String> {
    let variants: Vec<(Language, Node)> = variants(unit).collect();
    let texts = languages.as_ref().map(|wanted| {
        let exact = variants.iter().find(|(language, _)| xml::is_same_tag(language, wanted));
        let near = || variants.iter().find(|(language, _)| xml::counts_as(language, wanted, languages));
        let segment = exact.or_else(near).and_then(|&(_, variant)| xml::children(variant, "seg").next());
        segment.map(|segment| xml::text(segment, &CODES)).unwrap_or_default()
    });
    Side::BOTH.iter().try_for_each(|&side| file.check(&texts[side]))?;
    let property = |node: Node| Some((node.attribute("type")?.to_owned(), xml::text(node, &[])));
    let properties: Vec<_> = xml::children(unit, "prop").filter_map(property).collect();
    properties.iter().try_for_each(|(name, value)| file.check(name).and(file.check(value)))?;
    Ok(TextPair::new(row, texts).with_properties(properties))
}
