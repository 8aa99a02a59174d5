//! The three dictionaries in XML: FreeDict's TEI, Apertium's `.dix`, and TBX 2 and 3.

use std::path::Path;

use bicorp_base::{Both, Error, Result};
use bicorp_index::Entry;
use bicorp_text::Language;

use super::{dictd, pairs};
use crate::decode::Decoded;
use crate::records::Records;
use crate::xml::{self, Node};

/// The pairs of each entry, and the languages if the file states them.
pub(super) type Entries = (Records<Vec<Entry>>, Option<Both<Language>>);

pub(super) fn read(file: &Decoded, path: &Path, wanted: Option<&Both<Language>>) -> Result<Entries> {
    let document = xml::parse(file, path, &["TEI", "TEI.2", "dictionary", "martif", "tbx"])?;
    let root = document.root_element();
    let (entries, languages) = match root.tag_name().name() {
        "TEI" | "TEI.2" => (tei(root), None),
        "dictionary" => (apertium(root), None),
        _ => tbx(root, wanted).map_err(|problem| Error::malformed(path, problem))?,
    };
    let mut records = Records::new();
    for (number, words) in (1..).zip(entries) {
        let checked = words.source.iter().chain(&words.target).try_for_each(|word| file.check(word));
        records.push(checked.and_then(|()| pairs(&words)), || format!("entry {number}"));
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

fn all_below<'a, 'x>(node: Node<'a, 'x>, names: &[&str]) -> Vec<Node<'a, 'x>> {
    below(node, names, &|_| false)
}

fn on_one_line(node: Node) -> String {
    xml::text(node, &[]).split_whitespace().collect::<Vec<_>>().join(" ")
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
                .flat_map(|node| dictd::phrases(&on_one_line(node)))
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

type Termbase = (Vec<Both<Vec<String>>>, Option<Both<Language>>);

fn tbx(root: Node, wanted: Option<&Both<Language>>) -> std::result::Result<Termbase, String> {
    let sections = |concept: Node| -> Vec<(Language, Vec<String>)> {
        let section = |node: Node| {
            let terms = all_below(node, &["term"]).into_iter().map(on_one_line).collect();
            Some((xml::language(node)?.parse().ok()?, terms))
        };
        all_below(concept, &["langSet", "langSec"]).into_iter().filter_map(section).collect()
    };
    let concepts: Vec<_> =
        all_below(root, &["termEntry", "conceptEntry"]).into_iter().map(sections).collect();
    if concepts.is_empty() {
        return Ok((Vec::new(), None));
    }
    let languages =
        xml::two_languages(concepts.iter().flatten().map(|section| section.0.clone()), None, wanted)?;
    let terms = |sections: &Vec<(Language, Vec<String>)>| {
        languages.as_ref().map(|language| {
            let own = sections.iter().filter(|section| xml::counts_as(&section.0, language, &languages));
            own.flat_map(|section| section.1.clone()).collect()
        })
    };
    Ok((concepts.iter().map(terms).collect(), Some(languages.clone())))
}
