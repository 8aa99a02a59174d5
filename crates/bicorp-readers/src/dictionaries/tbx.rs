//! Termbases in TBX 2 and 3, with each term's status.

use bicorp_base::{Both, Side};
use bicorp_index::{Entry, TermStatus};
use bicorp_text::Language;

use super::xml_dictionary::{all_below, on_one_line};
use super::{check_pair_count, parse_status};
use crate::variants::Variants;
use crate::xml::{self, Node};

/// What groups a term with its notes.
const TERM_GROUPS: [&str; 3] = ["tig", "ntig", "termSec"];
const LANGUAGE_GROUPS: [&str; 2] = ["langSet", "langSec"];

/// Each concept's pairs, and the two languages that `variants` chose.
pub(super) type Termbase = (Vec<Result<Vec<Entry>, String>>, Option<Both<Language>>);

pub(super) fn read(root: Node, variants: &mut Variants) -> Result<Termbase, String> {
    let concepts = all_below(root, &["termEntry", "conceptEntry"]);
    if concepts.is_empty() {
        return Ok((Vec::new(), None));
    }
    concepts.iter().flat_map(|&concept| sections(concept)).for_each(|(tag, _)| variants.note(&tag));
    let languages = variants.choose()?;
    variants.check_found()?;
    Ok((concepts.into_iter().map(|concept| pairs(concept, variants)).collect(), Some(languages)))
}

fn sections<'a, 'x>(concept: Node<'a, 'x>) -> Vec<(Language, Node<'a, 'x>)> {
    let tagged = |node| Some((xml::language(node)?.parse().ok()?, node));
    all_below(concept, &LANGUAGE_GROUPS).into_iter().filter_map(tagged).collect()
}

fn pairs(concept: Node, variants: &Variants) -> Result<Vec<Entry>, String> {
    let (sections, of_concept) = (sections(concept), status(concept));
    let terms = |side: Side| -> Vec<(String, Option<TermStatus>)> {
        let mut terms = Vec::new();
        for &(_, section) in sections.iter().filter(|(tag, _)| variants.takes(side, tag)) {
            let inherited = status(section).or(of_concept);
            for term in all_below(section, &["term"]) {
                let group = term.ancestors().find(|node| TERM_GROUPS.contains(&node.tag_name().name()));
                terms.push((on_one_line(term), group.and_then(status).or(inherited)));
            }
        }
        terms.retain(|(term, _)| !term.is_empty());
        terms
    };
    let terms = Both::from_fn(terms);
    check_pair_count(terms.source.len() * terms.target.len())?;
    let entry = |source: &(String, _), target: &(String, _)| {
        Entry::new(&source.0, &target.0).with_status(Both::new(source.1, target.1))
    };
    Ok(terms
        .source
        .iter()
        .flat_map(|source| terms.target.iter().map(move |target| entry(source, target)))
        .collect())
}

/// The worst status that a group's own notes give, by TBX's data categories or by the fields of term managers.
fn status(group: Node) -> Option<TermStatus> {
    let of_note = |note: Node| {
        let name = note.tag_name().name();
        if TERM_GROUPS.contains(&name) || LANGUAGE_GROUPS.contains(&name) {
            return None;
        }
        let (category, value) = (note.attribute("type").unwrap_or(name).to_lowercase(), note.text());
        let value = value.unwrap_or_default().trim();
        if category.contains("status") || category == "normativeauthorization" {
            parse_status(value).or_else(|| status(note))
        } else if value.eq_ignore_ascii_case("true") {
            parse_status(&category)
        } else {
            status(note)
        }
    };
    group.children().filter(Node::is_element).filter_map(of_note).max()
}
