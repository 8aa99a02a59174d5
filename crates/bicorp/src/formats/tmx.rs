//! Translation memories: TMX 1.1 to 1.4 in, 1.4 out.

use std::io::{self, Write};
use std::path::Path;

use super::decode::Decoded;
use super::xml::{self, Escaped, Node};
use super::{Output, Records};
use crate::bitext::{Bitext, TextPair};
use crate::text::Language;
use crate::{Both, Error, Result, Side};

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
    Ok(TextPair { row, texts, properties })
}

impl Bitext {
    /// Writes the file `name` as TMX 1.4, with each pair's properties as `prop`s. TMX asks that their
    /// names begin with `x-`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save_tmx(&self, output: &Output, name: &str) -> Result<()> {
        output.file(name, |file| write(file, self))
    }
}

fn write(file: &mut dyn Write, bitext: &Bitext) -> io::Result<()> {
    let (languages, version) = (bitext.languages(), env!("CARGO_PKG_VERSION"));
    writeln!(file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tmx version=\"1.4\">")?;
    writeln!(
        file,
        "  <header creationtool=\"bicorp\" creationtoolversion=\"{version}\" segtype=\"sentence\" \
         o-tmf=\"bicorp\" adminlang=\"en\" srclang=\"{}\" datatype=\"plaintext\"/>\n  <body>",
        languages.source
    )?;
    for pair in &bitext.pairs {
        writeln!(file, "    <tu>")?;
        for (name, value) in &pair.properties {
            writeln!(file, "      <prop type=\"{}\">{}</prop>", Escaped(name), Escaped(value))?;
        }
        for side in Side::BOTH {
            let (language, text) = (&languages[side], Escaped(&pair.texts[side]));
            writeln!(file, "      <tuv xml:lang=\"{language}\"><seg>{text}</seg></tuv>")?;
        }
        writeln!(file, "    </tu>")?;
    }
    writeln!(file, "  </body>\n</tmx>")
}
