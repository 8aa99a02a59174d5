//! Telling a page's menus from its text.

use scraper::ElementRef;
use scraper::node::Element;

use super::is_not_text;

/// A list with more of its text in links is a menu, whatever it is called.
const MENU_LINK_PERCENT: usize = 90;

/// What the role, id or class of a menu holds, by convention.
const MENU_WORDS: [&str; 11] = [
    "nav",
    "navbar",
    "navigation",
    "menu",
    "menubar",
    "breadcrumb",
    "breadcrumbs",
    "banner",
    "footer",
    "contentinfo",
    "toc",
];

/// A wrapper such as `has-menu` holds most of the page, and a menu little of it.
pub(super) fn is_menu(element: ElementRef, page_length: usize) -> bool {
    let is_list = matches!(element.value().name(), "ul" | "ol") && element.child_elements().count() > 2;
    (is_named_as_menu(element.value()) && 2 * text_length(element, false) < page_length)
        || (is_list && 100 * text_length(element, true) > MENU_LINK_PERCENT * text_length(element, false))
}

fn is_named_as_menu(element: &Element) -> bool {
    // The words of an `id` on a heading or a span are the page's own.
    let is_container = matches!(element.name(), "div" | "ul" | "ol" | "table" | "header" | "aside" | "p");
    let names = ["role", "id", "class"].into_iter().filter_map(|attribute| element.attr(attribute));
    let mut words =
        names.flat_map(|name| name.split(|c: char| !c.is_ascii_alphabetic())).map(str::to_lowercase);
    is_container
        && words.any(|word| MENU_WORDS.contains(&&*word) || begins_with_nav(&word) || word.ends_with("nav"))
}

/// As `navlinks` and `navitem` do, but not `navy` and `naval`.
fn begins_with_nav(word: &str) -> bool {
    word.strip_prefix("nav").is_some_and(|rest| {
        !rest.starts_with(['a', 'e', 'i', 'o', 'u', 'y'])
            || rest == "i"
            || rest.starts_with("ig")
            || rest.starts_with("item")
    })
}

/// The bytes of text in an element, or only of that in its links.
pub(super) fn text_length(element: ElementRef, only_links: bool) -> usize {
    let name = element.value().name();
    let only_links = only_links && name != "a";
    let length = |child| match ElementRef::wrap(child) {
        Some(child) => text_length(child, only_links),
        None => child.value().as_text().filter(|_| !only_links).map_or(0, |text| text.trim().len()),
    };
    if is_not_text(name) { 0 } else { element.children().map(length).sum() }
}
