//! The dictionaries in XML: FreeDict's TEI and Apertium's `.dix` here, and termbases in `tbx`.

use std::path::Path;

use bicorp_base::{Both, Error, Result};
use bicorp_index::Entry;
use bicorp_text::Language;

use super::{article, pairs, tbx};
use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;
use crate::variants::Variants;
use crate::xml::{self, Node};

/// The pairs of each entry, and the languages if the file states them.
pub(super) type Entries = (Records<Vec<Entry>>, Option<Both<Language>>);

pub(super) fn read(file: &Decoded, path: &Path, options: &ReadOptions) -> Result<Entries> {
    let document = xml::parse(file, path, &["TEI", "TEI.2", "dictionary", "martif", "tbx"])?;
    let (root, mut variants) = (document.root_element(), Variants::new(options.languages.as_ref()));
    let (entries, languages) = match root.tag_name().name() {
        "TEI" | "TEI.2" => (tei(root).iter().map(pairs).collect(), None),
        "dictionary" => (apertium(root).iter().map(pairs).collect(), None),
        _ => tbx::read(root, &mut variants).map_err(|problem| Error::malformed(path, problem))?,
    };
    let check = |entry: &Entry| file.check(&entry.words.source).and(file.check(&entry.words.target));
    let mut records = Records::new();
    for (number, entry) in (1..).zip(entries) {
        let checked = entry.and_then(|pairs: Vec<Entry>| pairs.iter().try_for_each(check).map(|()| pairs));
        records.push(checked, || format!("entry {number}"));
    }
    let one_sided = records.read.iter().filter(|pairs| pairs.is_empty()).count();
    variants.warn(path, options);
    if one_sided > 0 {
        options.warn(
            path,
            format!("entries that lack one of the two languages are left out ({one_sided} in all)"),
        );
    }
    Ok((records, languages))
}

/// The outermost elements below `node` that have one of these names, leaving out what `is_hidden`.
fn below<'a, 'x>(node: Node<'a, 'x>, names: &[&str], is_hidden: &impl Fn(Node) -> bool) -> Vec<Node<'a, 'x>> {
    let search = |child: Node<'a, 'x>| {
        if names.contains(&child.tag_name().name()) { vec![child] } else { below(child, names, is_hidden) }
    };
    node.children().filter(|&child| child.is_element() && !is_hidden(child)).flat_map(search).collect()
}

pub(super) fn all_below<'a, 'x>(node: Node<'a, 'x>, names: &[&str]) -> Vec<Node<'a, 'x>> {
    below(node, names, &|_| false)
}

pub(super) fn on_one_line(node: Node) -> String {
    xml::text(node).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn tei(root: Node) -> Vec<Both<Vec<String>>> {
    let is_ignored = |node: Node| match node.tag_name().name() {
        "cit" => !node.attribute("type").is_some_and(|kind| kind.starts_with("trans")),
        "form" => node.attribute("type").is_some_and(|kind| kind.starts_with("infl")),
        name => matches!(name, "eg" | "re" | "xr" | "note" | "etym" | "usg"),
    };
    let is_ignored_or_target = |node: Node| is_ignored(node) || node.has_tag_name("cit");
    let entries = all_below(root, &["entry"]);
    let translations = |entry: Node| -> Vec<String> {
        below(entry, &["quote", "tr"], &is_ignored).into_iter().map(on_one_line).collect()
    };
    // A few dictionaries give their translations as definitions.
    let has_translations = entries.iter().any(|&entry| !translations(entry).is_empty());
    let words = |entry: Node| {
        let definitions = || {
            below(entry, &["def"], &is_ignored)
                .into_iter()
                .flat_map(|node| article::phrases(&on_one_line(node)))
        };
        Both::new(
            below(entry, &["orth"], &is_ignored_or_target).into_iter().map(on_one_line).collect(),
            if has_translations { translations(entry) } else { definitions().collect() },
        )
    };
    entries.into_iter().map(words).collect()
}

fn apertium(root: Node) -> Vec<Both<Vec<String>>> {
    let entries = xml::children(root, "section").flat_map(|section| xml::children(section, "e"));
    let is_word =
        |entry: &Node| entry.attribute("i") != Some("yes") && xml::children(*entry, "re").next().is_none();
    let side = |entry: Node, name: &str| {
        // `<i>` is the same on both sides, `<b/>` a space and `<j/>` a join of two words.
        let parts = all_below(entry, &[name, "i", "ig"]).into_iter().flat_map(|part| part.descendants());
        let piece = |node: Node| match node.tag_name().name() {
            "b" | "j" => " ".to_owned(),
            _ => node.text().filter(|_| node.is_text()).unwrap_or_default().to_owned(),
        };
        vec![parts.map(piece).collect::<String>().trim().to_owned()]
    };
    entries.filter(is_word).map(|entry| Both::new(side(entry, "l"), side(entry, "r"))).collect()
}
