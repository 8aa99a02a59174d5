//! The little of CSS that changes what a page says: what is hidden, raised, lowered or in a font of symbols.

use foldhash::HashMap;
use scraper::{ElementRef, Selector};

use crate::documents::visible::{Font, Look, Position};

#[derive(Clone, Copy)]
enum Property {
    Displayed(bool),
    Visible(bool),
    Position(Position),
    Font(Font),
}

/// A property, and whether it is `!important`.
type Declaration = (Property, bool);

struct Rule {
    selector: Selector,
    declarations: Vec<Declaration>,
    /// The selector's specificity, then the rule's place.
    rank: ([usize; 3], usize),
}

/// A page's rules, by a name that an element must have to match: an id, a class or a tag.
#[derive(Default)]
pub(super) struct StyleSheet {
    rules: HashMap<String, Vec<Rule>>,
    count: usize,
}

impl StyleSheet {
    pub fn of(root: ElementRef, linked_sheet: &mut dyn FnMut(&str) -> Option<String>) -> StyleSheet {
        let mut sheet = StyleSheet::default();
        for element in root.descendent_elements() {
            let source = match element.value().name() {
                "style" => Some(element.text().collect()),
                "link" if element.attr("rel") == Some("stylesheet") => {
                    element.attr("href").and_then(&mut *linked_sheet)
                }
                _ => None,
            };
            if let Some(source) = source.filter(|_| element.attr("media").is_none_or(is_any_screen)) {
                sheet.add(&without_comments(&source));
            }
        }
        sheet
    }

    fn add(&mut self, source: &str) {
        // For each block that is open, whether its rules count.
        let (mut open, mut selectors) = (Vec::new(), "");
        for piece in source.split_inclusive(['{', '}']) {
            if let Some(before) = piece.strip_suffix('{') {
                selectors = before.rsplit(';').next().unwrap_or_default().trim();
                let counts =
                    selectors.strip_prefix("@media").map_or(!selectors.starts_with('@'), is_any_screen);
                open.push(counts && open.last() != Some(&false));
            } else if open.pop() == Some(true) {
                let declarations = declarations(piece.trim_end_matches('}'));
                for selector in std::mem::take(&mut selectors).split(',').filter(|_| !declarations.is_empty())
                {
                    self.add_rule(selector.trim(), &declarations);
                }
            }
        }
    }

    fn add_rule(&mut self, text: &str, declarations: &[Declaration]) {
        /// Selectors are parsed and matched by recursion, and a real one is far shorter.
        const MAX_SELECTOR_BYTES: usize = 200;
        let Some(Ok(selector)) = (text.len() <= MAX_SELECTOR_BYTES).then(|| Selector::parse(text)) else {
            return;
        };
        let compounds = || text.split([' ', '\n', '>', '+', '~']);
        let tags = compounds().filter(|compound| compound.starts_with(char::is_alphabetic)).count();
        let specificity = [text.matches('#').count(), text.matches(['.', '[', ':']).count(), tags];
        let last =
            compounds().next_back().filter(|_| !text.contains(['[', '(', '\\', '*'])).unwrap_or_default();
        let name =
            last.split(':').next().and_then(|names| names.rsplit(['.', '#']).next()).unwrap_or_default();
        self.count += 1;
        let rule = Rule { selector, declarations: declarations.to_vec(), rank: (specificity, self.count) };
        self.rules.entry(name.to_ascii_lowercase()).or_default().push(rule);
    }

    /// The look of an element, or `None` if it is not displayed.
    pub fn look(&self, element: ElementRef, mut look: Look) -> Option<Look> {
        let tag = element.value();
        let mut matching: Vec<&Rule> = Vec::new();
        if !self.rules.is_empty() {
            let names = [tag.name(), ""].into_iter().chain(tag.id()).chain(tag.classes());
            let rules = names.filter_map(|name| self.rules.get(&name.to_ascii_lowercase())).flatten();
            matching.extend(rules.filter(|rule| rule.selector.matches(&element)));
            matching.sort_by_key(|rule| rule.rank);
        }
        let mut all: Vec<Declaration> =
            matching.iter().flat_map(|rule| &rule.declarations).copied().collect();
        all.extend(tag.attr("style").map(declarations).unwrap_or_default());
        all.sort_by_key(|&(_, is_important)| is_important);
        let mut is_displayed = true;
        for (property, _) in all {
            match property {
                // A whole page is hidden only until its scripts have run.
                Property::Displayed(_) | Property::Visible(_) if matches!(tag.name(), "html" | "body") => {}
                Property::Displayed(value) => is_displayed = value,
                Property::Visible(value) => look.is_hidden = !value,
                Property::Position(position) => look.position = position,
                Property::Font(font) => look.font = font,
            }
        }
        is_displayed.then_some(look)
    }
}

fn is_any_screen(media: &str) -> bool {
    media.split(',').any(|medium| matches!(medium.trim(), "" | "all" | "screen" | "only screen"))
}

fn without_comments(source: &str) -> String {
    let mut parts = source.split("/*");
    let first = parts.next().unwrap_or_default();
    let rest = parts.filter_map(|part| Some(part.split_once("*/")?.1));
    let kept: String = [first].into_iter().chain(rest).collect();
    ["<!--", "-->", "<![CDATA[", "]]>"].iter().fold(kept, |kept, wrapper| kept.replace(wrapper, ""))
}

fn declarations(block: &str) -> Vec<Declaration> {
    let declaration = |text: &str| {
        let (name, value) = text.split_once(':')?;
        let (value, is_important) = value.split_once('!').map_or((value, false), |(value, _)| (value, true));
        let property = match (name.trim(), value.trim()) {
            ("display", value) => Property::Displayed(value != "none"),
            ("visibility", "hidden" | "collapse") => Property::Visible(false),
            ("visibility", "visible") => Property::Visible(true),
            // Style sheets often put `sup` on the baseline and move it by other means, so nothing lowers it again.
            ("vertical-align", "super") => Property::Position(Position::Raised),
            ("vertical-align", "sub") => Property::Position(Position::Lowered),
            ("font-family", names) => Property::Font(Font::named(names)),
            _ => return None,
        };
        Some((property, is_important))
    };
    block.to_ascii_lowercase().split(';').filter_map(declaration).collect()
}
