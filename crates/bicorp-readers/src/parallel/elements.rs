//! Cuts TMX or XLIFF into its units, so that each is parsed alone: a bad one costs no other, and a file of any
//! size needs no more memory than one.
//!
//! XML allows `<` only at the start of markup, and inside comments, CDATA, instructions and the document type.
//! So the text is cut at each, and a damaged tag cannot hide the next unit, as it would from a parser.

use std::ops::Range;

use bicorp_base::{Error, Result};
use bicorp_index::Skipped;

use super::text::{MAX_RECORD_BYTES, Text, record_limit_error};
use super::units::Record;
use crate::limits::{MAX_NESTING, nesting_limit_error};
use crate::xml::{self, Node};

const ROOTS: [&str; 2] = ["tmx", "xliff"];
/// Those of TMX, XLIFF 1 and XLIFF 2.
const UNITS: [&str; 3] = ["tu", "trans-unit", "unit"];
/// The document type and the tags around a unit are parsed again with each.
const MAX_CONTEXT_BYTES: usize = 64 << 10;

/// A unit inside copies of the tags around it, as a document of its own.
struct Fragment {
    xml: String,
    unit: Range<usize>,
}

pub(super) struct Elements {
    text: Text,
    root: String,
    doctype: Option<String>,
    /// The start tags of the elements that are open.
    open: Vec<String>,
    /// All between the XML declaration and the first unit, unless that is past the limit of a record.
    head: Option<String>,
    /// Markup that was read too early, with the text after it.
    pending: Option<String>,
    units: usize,
}

impl Elements {
    /// Reads up to the first unit.
    pub fn open(mut text: Text) -> Result<Elements> {
        text.read_until(b'<')?;
        let (root, doctype, head) = (String::new(), None, Some(String::new()));
        let mut elements = Elements { text, root, doctype, open: Vec::new(), head, pending: None, units: 0 };
        while let Some(piece) = elements.next_piece()? {
            if UNITS.contains(&name(&piece)) && !elements.root.is_empty() {
                elements.pending = Some(piece);
                return Ok(elements);
            }
            if elements.root.is_empty() && !piece.starts_with(['!', '?']) {
                elements.root = name(&piece).to_owned();
                if !ROOTS.contains(&name(&piece)) {
                    break;
                }
            }
            elements.head = elements.head.filter(|head| head.len() + piece.len() < MAX_RECORD_BYTES);
            if let (Some(head), false) = (&mut elements.head, piece.starts_with("?xml ")) {
                head.extend(["<", &piece]);
            }
            elements.pass(&piece)?;
        }
        let problem = match &*elements.root {
            "" => "not XML; export it again".to_owned(),
            root if !ROOTS.contains(&root) => {
                format!(
                    "not read as parallel text, since its root element is <{root}>; expected <tmx> or <xliff>"
                )
            }
            _ => match elements.head.as_deref().map(xml::tree) {
                Some(Err(problem)) => problem,
                _ => return Ok(elements),
            },
        };
        Err(Error::malformed(&elements.text.path, problem))
    }

    pub fn root(&self) -> &str {
        &self.root
    }

    /// What stands before the first unit, if its bytes could be decoded.
    pub fn take_head(&mut self) -> Option<String> {
        self.head.take().filter(|head| self.text.check(head).is_ok())
    }

    /// What `read` makes of the next unit. Its ancestors are there with their attributes, but no other children.
    pub fn next_unit(&mut self, read: impl FnOnce(Node) -> Vec<Record>) -> Result<Option<Vec<Record>>> {
        let Some(fragment) = self.next_fragment()? else { return Ok(None) };
        self.units += 1;
        let records = fragment.and_then(|Fragment { xml, unit }| {
            self.text.check(&xml[unit.clone()])?;
            let document = xml::tree(&xml).map_err(without_position)?;
            let node = document.descendants().find(|node| node.is_element() && node.range() == unit);
            Ok(read(node.ok_or("not well-formed XML; repair it, or export it again")?))
        });
        let unreadable =
            |cause| vec![Record::Unreadable(Skipped::new(format!("unit {}", self.units), cause))];
        Ok(Some(records.unwrap_or_else(unreadable)))
    }

    fn next_fragment(&mut self) -> Result<Option<std::result::Result<Fragment, String>>> {
        while let Some(piece) = self.next_piece()? {
            if !UNITS.contains(&name(&piece)) {
                self.pass(&piece)?;
            } else if piece.starts_with('/') {
                return Ok(Some(Err("not well-formed XML: it has no start tag; repair it".into())));
            } else {
                return self.read_unit(piece).map(Some);
            }
        }
        Ok((!self.open.is_empty()).then(|| Err(self.cut_short())))
    }

    fn read_unit(&mut self, start: String) -> Result<std::result::Result<Fragment, String>> {
        let mut xml: String = self.doctype.iter().chain(&self.open).flat_map(|tag| ["<", tag]).collect();
        let (from, mut is_last, mut piece) = (xml.len(), tag(&start).ends_with("/>"), start);
        while !is_last {
            if xml.len() < MAX_RECORD_BYTES {
                xml.extend(["<", &piece]);
            }
            let Some(next) = self.next_piece()? else { return Ok(Err(self.cut_short())) };
            let (is_end, is_unit) = (next.starts_with('/'), UNITS.contains(&name(&next)));
            let ends_parent = is_end && self.open.last().is_some_and(|parent| name(parent) == name(&next));
            if ends_parent || (is_unit && !is_end) {
                self.pending = Some(next);
                return Ok(Err("not well-formed XML: it has no end tag; repair it".into()));
            }
            (is_last, piece) = (is_unit, next);
        }
        if xml.len() >= MAX_RECORD_BYTES {
            return Ok(Err(record_limit_error()));
        }
        xml.extend(["<", tag(&piece)]);
        let unit = from..xml.len();
        xml.extend(self.open.iter().rev().flat_map(|tag| ["</", qualified_name(tag), ">"]));
        Ok(Ok(Fragment { xml, unit }))
    }

    fn cut_short(&mut self) -> String {
        self.open.clear();
        format!(
            "not well-formed XML: the file ends before `</{}>`, so more may be lost; fetch it again whole",
            self.root
        )
    }

    /// Keeps track of markup outside the units.
    fn pass(&mut self, piece: &str) -> Result<()> {
        if piece.starts_with("!DOCTYPE") {
            self.doctype = Some(piece.trim_end().to_owned());
        } else if piece.starts_with('/') {
            let start = self.open.iter().rposition(|tag| name(tag) == name(piece));
            self.open.truncate(start.unwrap_or(usize::MAX));
        } else if !piece.starts_with(['!', '?']) && tag(piece).ends_with('>') && !tag(piece).ends_with("/>") {
            self.open.push(tag(piece).to_owned());
        }
        if self.open.len() > MAX_NESTING {
            return Err(Error::malformed(&self.text.path, nesting_limit_error()));
        }
        if self.doctype.iter().chain(&self.open).map(String::len).sum::<usize>() > MAX_CONTEXT_BYTES {
            let what = format!("the size in bytes of the declarations of {}", self.text.path.display());
            return Err(Error::too_large(what, MAX_CONTEXT_BYTES, "export it again without them"));
        }
        Ok(())
    }

    /// The next markup without its `<`, and the text after it.
    fn next_piece(&mut self) -> Result<Option<String>> {
        if self.pending.is_some() {
            return Ok(self.pending.take());
        }
        let Some(mut piece) = self.text.read_until(b'<')? else { return Ok(None) };
        let has_end: fn(&str) -> bool = match () {
            () if piece.starts_with("!--") => |part| part.contains("-->"),
            () if piece.starts_with("![CDATA[") => |part| part.contains("]]>"),
            () if piece.starts_with('?') && name(&piece[1..]).starts_with(char::is_alphabetic) => {
                |part| part.contains("?>")
            }
            () if piece.starts_with("!DOCTYPE") && tag(&piece).contains('[') => {
                |part| part.split(']').skip(1).any(|rest| rest.trim_start().starts_with('>'))
            }
            () => |_| true,
        };
        let mut is_whole = has_end(&piece);
        while !is_whole && piece.len() < MAX_RECORD_BYTES {
            let Some(part) = self.text.read_until(b'<')? else { break };
            is_whole = has_end(&part);
            piece.extend(["<", &part]);
        }
        // XML reads every line end as a line feed.
        Ok(Some(if piece.contains('\r') { piece.replace("\r\n", "\n").replace('\r', "\n") } else { piece }))
    }
}

/// A piece up to the end of its tag.
fn tag(piece: &str) -> &str {
    let mut quote = None;
    let ends = |character: char| {
        match (quote, character) {
            (None, '"' | '\'') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            _ => {}
        }
        quote.is_none() && character == '>'
    };
    piece.find(ends).map_or(piece, |end| &piece[..=end])
}

fn qualified_name(piece: &str) -> &str {
    let piece = piece.strip_prefix('/').unwrap_or(piece);
    piece.split(|c: char| c.is_ascii_whitespace() || c == '/' || c == '>').next().unwrap_or_default()
}

fn name(piece: &str) -> &str {
    qualified_name(piece).rsplit(':').next().unwrap_or_default()
}

/// The parser counts lines and columns in the fragment, which the user cannot see.
fn without_position(problem: String) -> String {
    let Some((before, after)) = problem.split_once(" at ") else { return problem };
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':');
    if rest == after { problem } else { format!("{before}{rest}") }
}
