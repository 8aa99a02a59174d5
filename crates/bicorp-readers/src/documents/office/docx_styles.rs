//! How a run of a Word document looks, by its styles and its own properties (ECMA-376, 17.7).

use foldhash::HashMap;

use super::{LEAST_HALF_POINTS, MAX_STYLE_DEPTH};
use crate::documents::visible::{Font, Look, Position};
use crate::xml::{self, Node, child};

/// What one set of run properties says, if anything.
#[derive(Clone, Copy, Default)]
struct Properties {
    is_hidden: Option<bool>,
    position: Option<Position>,
    font: Option<Font>,
}

impl Properties {
    /// Those in the `rPr` of an element.
    fn of(owner: Node) -> Properties {
        let property = |name| child(child(owner, "rPr")?, name);
        let value = |name| property(name)?.attribute("val");
        let aligned = value("vertAlign").map(|alignment| match alignment {
            "superscript" => Position::Raised,
            "subscript" => Position::Lowered,
            _ => Position::Baseline,
        });
        let moved = value("position").and_then(|offset| offset.parse().ok());
        let font = property("rFonts").and_then(|fonts| {
            ["asciiTheme", "ascii", "hAnsi"].into_iter().find_map(|name| fonts.attribute(name))
        });
        Properties {
            is_hidden: property("vanish").map(|vanish| is_on(vanish.attribute("val").unwrap_or("on"))),
            position: aligned.or(moved.map(|offset| Position::of_offset(offset, LEAST_HALF_POINTS))),
            font: font.map(Font::named),
        }
    }

    fn over(self, base: Properties) -> Properties {
        Properties {
            is_hidden: self.is_hidden.or(base.is_hidden),
            position: self.position.or(base.position),
            font: self.font.or(base.font),
        }
    }
}

pub(super) fn is_on(value: &str) -> bool {
    !matches!(value, "0" | "false" | "off")
}

pub(super) struct Styles {
    /// Each with what it inherits.
    by_id: HashMap<String, Properties>,
    /// For a paragraph that names no style.
    usual: Properties,
    defaults: Properties,
}

impl Styles {
    pub fn new(root: Node) -> Styles {
        let styles = || xml::children(root, "style");
        let nodes: HashMap<&str, Node> =
            styles().filter_map(|style| Some((style.attribute("styleId")?, style))).collect();
        let inherited = |style: Node| {
            let base = |style: &Node| nodes.get(child(*style, "basedOn")?.attribute("val")?).copied();
            let chain = std::iter::successors(Some(style), base).take(MAX_STYLE_DEPTH);
            chain.map(Properties::of).fold(Properties::default(), Properties::over)
        };
        let is_usual = |style: &Node| {
            style.attribute("type") == Some("paragraph") && style.attribute("default").is_some_and(is_on)
        };
        let defaults = child(root, "docDefaults").and_then(|defaults| child(defaults, "rPrDefault"));
        Styles {
            by_id: nodes.iter().map(|(&id, &style)| (id.to_owned(), inherited(style))).collect(),
            usual: styles().find(is_usual).map(inherited).unwrap_or_default(),
            defaults: defaults.map(Properties::of).unwrap_or_default(),
        }
    }

    /// The look of a run, or of a paragraph's mark given its `pPr`.
    pub fn look(&self, run: Node) -> Look {
        let style = |owner: Node, properties, name| {
            self.by_id.get(child(child(owner, properties)?, name)?.attribute("val")?).copied()
        };
        let inside = |name| run.ancestors().find(|node| node.has_tag_name(name));
        let table = inside("tbl").and_then(|table| style(table, "tblPr", "tblStyle")).unwrap_or_default();
        let paragraph = inside("p").and_then(|own| style(own, "pPr", "pStyle")).unwrap_or(self.usual);
        let character = style(run, "rPr", "rStyle").unwrap_or_default();
        let own = Properties::of(run);
        let all = own.over(character).over(paragraph).over(table).over(self.defaults);
        // Between kinds of style, hiding toggles.
        let hiding =
            [table, paragraph, character].iter().filter(|style| style.is_hidden == Some(true)).count();
        Look {
            is_hidden: own.is_hidden.unwrap_or(hiding % 2 == 1 || self.defaults.is_hidden == Some(true)),
            position: all.position.unwrap_or_default(),
            font: all.font.unwrap_or_default(),
        }
    }
}
