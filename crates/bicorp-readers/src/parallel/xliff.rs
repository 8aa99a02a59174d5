//! XLIFF 1.0 to 1.2, Trados's SDLXLIFF, and XLIFF 2: a pair for each segment that has a translation.

use bicorp_base::Both;
use bicorp_text::Language;

use super::elements::Elements;
use super::inline;
use super::units::{Record, RecordStream, Unit, in_steps};
use crate::xml::{self, Node, child};

/// A source and its target, with the stage that the translation has reached.
struct Segment<'a, 'x> {
    source: Node<'a, 'x>,
    target: Option<Node<'a, 'x>>,
    state: Option<&'a str>,
}

pub(super) fn units(mut elements: Elements, wanted: Option<Both<Language>>) -> RecordStream {
    in_steps(move || elements.next_unit(|unit| records(unit, wanted.as_ref())))
}

fn records(unit: Node, wanted: Option<&Both<Language>>) -> Vec<Record> {
    let inherited = |names: &[&str]| {
        unit.ancestors().find_map(|node| names.iter().find_map(|&name| node.attribute(name)))
    };
    let language = |names: &[&str], element: &str| {
        let own = || unit.descendants().find(|node| node.has_tag_name(element)).and_then(xml::language);
        inherited(names).or_else(own)?.parse().ok()
    };
    let languages = Both::new(
        language(&["source-language", "srcLang"], "source"),
        language(&["target-language", "trgLang"], "target"),
    );
    let notes = xml::children(unit, "notes").chain([unit]).flat_map(|parent| xml::children(parent, "note"));
    let notes: Vec<String> = notes.map(xml::text).collect();
    let record = |Segment { source, target, state }: Segment| {
        let texts = Both::new(inline::text(source), target.map(inline::text).unwrap_or_default());
        // Tools fill a new target with its source, and translators often leave it marked as new.
        let is_pending =
            state == Some("needs-translation") || (state == Some("new") && texts.source == texts.target);
        match () {
            // Trados makes such units of a file's structure.
            () if texts.source.is_empty() && texts.target.is_empty() => None,
            () if inherited(&["translate"]) == Some("no") => Some(Record::LeftOut("not to be translated")),
            () if texts.target.is_empty() || is_pending => Some(Record::LeftOut("untranslated")),
            () => {
                let properties = [("x-id", unit.attribute("id")), ("x-state", state)];
                let notes = notes.iter().map(|note| ("x-note", Some(&**note)));
                Some(Unit::of_sides(languages.clone(), texts, wanted).with(properties).with(notes).into())
            }
        }
    };
    segments(unit).into_iter().filter_map(record).collect()
}

fn segments<'a, 'x>(unit: Node<'a, 'x>) -> Vec<Segment<'a, 'x>> {
    let whole = |parent: Node<'a, 'x>| {
        let target = child(parent, "target");
        let state = parent.attribute("state").or_else(|| target?.attribute("state"));
        Some(Segment { source: child(parent, "source")?, target, state })
    };
    if unit.has_tag_name("unit") {
        return xml::children(unit, "segment").filter_map(whole).collect();
    }
    marked_segments(unit).unwrap_or_else(|| whole(unit).into_iter().collect())
}

/// XLIFF 1.2 marks the sentences of a unit in a copy of its source, and in its target by the same ids.
fn marked_segments<'a, 'x>(unit: Node<'a, 'x>) -> Option<Vec<Segment<'a, 'x>>> {
    let is_marker = |node: &Node| node.has_tag_name("mrk") && node.attribute("mtype") == Some("seg");
    let (sources, target) =
        (child(unit, "seg-source")?.descendants().filter(is_marker), child(unit, "target")?);
    let targets: foldhash::HashMap<_, _> =
        target.descendants().filter(is_marker).map(|marker| (marker.attribute("mid"), marker)).collect();
    // Trados keeps each segment's state beside them.
    let definitions = xml::children(unit, "seg-defs").flat_map(|list| xml::children(list, "seg"));
    let states: foldhash::HashMap<_, _> =
        definitions.map(|seg| (seg.attribute("id"), seg.attribute("conf"))).collect();
    let segment = |source: Node<'a, 'x>| {
        let id = source.attribute("mid");
        let state = states.get(&id).copied().flatten().or(target.attribute("state"));
        Segment { source, target: targets.get(&id).copied(), state }
    };
    let segments: Vec<_> = sources.map(segment).collect();
    segments.iter().any(|segment| segment.target.is_some()).then_some(segments)
}
