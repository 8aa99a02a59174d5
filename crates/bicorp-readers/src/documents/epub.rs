//! The text of an EPUB book: its pages in reading order, without the table of contents.

use bicorp_index::Document;
use foldhash::HashMap;

use super::html;
use super::package::{Package, resolve};
use crate::xml::{self, Node};

pub(super) fn read(bytes: &[u8]) -> Result<Document, String> {
    let mut package = Package::open(bytes)?;
    let container = package.text("META-INF/container.xml")?;
    let container = xml::tree(&container)?;
    let root = container.descendants().find_map(|node| node.attribute("full-path"));
    let root = resolve("", root.ok_or("it names no contents")?);
    let (contents, encryption) = (package.text(&root)?, package.optional_text("META-INF/encryption.xml")?);
    let (contents, encryption) = (xml::tree(&contents)?, xml::tree(&encryption)?);
    let locked: Vec<String> =
        encryption.descendants().filter_map(|node| Some(resolve("", node.attribute("URI")?))).collect();
    let named = |name| contents.descendants().filter(move |node| node.has_tag_name(name));
    let items: HashMap<&str, Node> =
        named("item").filter_map(|item| Some((item.attribute("id")?, item))).collect();
    let pages = named("itemref").filter_map(|listed| items.get(listed.attribute("idref")?)).filter(|item| {
        item.attribute("media-type").is_none_or(|kind| kind.contains("html"))
            && !item.attribute("properties").unwrap_or_default().split(' ').any(|kind| kind == "nav")
    });
    let (mut texts, mut sheets) = (Vec::new(), HashMap::<String, Option<String>>::default());
    for name in pages.filter_map(|item| Some(resolve(&root, item.attribute("href")?))) {
        if locked.contains(&name) {
            return Err("it is locked against copying (DRM)".into());
        }
        let source = package.text(&name)?;
        let mut linked_sheet = |address: &str| {
            sheets.entry(resolve(&name, address)).or_insert_with_key(|sheet| package.text(sheet).ok()).clone()
        };
        texts.push(html::read(&source, true, &mut linked_sheet)?.text);
    }
    texts.retain(|text| !text.is_empty());
    let mut document = Document::new("", texts.join("\n\n"));
    document.title =
        super::title_of(&document.text, named("title").find_map(|title| title.text()).unwrap_or_default());
    Ok(document)
}
