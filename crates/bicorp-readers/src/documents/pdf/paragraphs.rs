//! Cuts stacks into paragraphs, and carries a paragraph on into the next column or page.

use super::characters::HYPHENS;
use super::page::{Line, Page, Typography};
use super::parameters::{INDENT, PARAGRAPH_PITCH, PROSE_WIDTH, RAG, WRAPPED_PITCH};
use super::stacks::{self, Stack};

/// How many footnotes and captions may come between the halves of a paragraph.
const MAX_ASIDES: usize = 40;

struct Paragraph<'a> {
    lines: Vec<&'a Line>,
    /// Set if it fills the last line of its stack.
    open_end: Option<OpenEnd>,
}

/// Where a paragraph breaks off at the foot of a stack, and so may go on in another.
#[derive(Clone, Copy)]
struct OpenEnd {
    page: usize,
    /// The width and lines of the stack.
    width: f32,
    height: usize,
    /// What the last line leaves of that width.
    room: f32,
}

/// The lines of each paragraph.
pub(super) fn find<'a>(pages: &'a [Page], typography: &Typography) -> Vec<Vec<&'a str>> {
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    for (page, stack) in
        (0..).zip(pages).flat_map(|(n, page)| stacks::find(page).into_iter().map(move |s| (n, s)))
    {
        let (first, last) = (stack.lines[0], stack.lines[stack.lines.len() - 1]);
        let is_aside = |paragraph: &Paragraph| {
            paragraph.lines[0].size < first.size && !paragraph.lines[0].has_size(first.size)
        };
        let asides =
            paragraphs.iter().rev().take(MAX_ASIDES).take_while(|paragraph| is_aside(paragraph)).count();
        let earlier = paragraphs.len().checked_sub(asides + 1);
        let mut current =
            earlier.filter(|&earlier| carries_on(&paragraphs[earlier], &stack, page, typography));
        let pitch = pitch(&stack, typography);
        for (at, &line) in stack.lines.iter().enumerate() {
            match current.filter(|_| at == 0 || !starts_paragraph(&stack, at, pitch, typography)) {
                Some(current) => paragraphs[current].lines.push(line),
                None => {
                    current = Some(paragraphs.len());
                    paragraphs.push(Paragraph { lines: vec![line], open_end: None });
                }
            }
            if let Some(current) = current {
                let (width, height, room) = (stack.right - stack.left, stack.lines.len(), room(&stack, last));
                let is_open = at + 1 == height && !stack.is_closed && width > PROSE_WIDTH * last.size;
                paragraphs[current].open_end = is_open.then_some(OpenEnd { page, width, height, room });
            }
        }
    }
    paragraphs.iter().map(|paragraph| paragraph.lines.iter().map(|line| &*line.text).collect()).collect()
}

/// The distance between the baselines of a paragraph, in ems.
fn pitch(stack: &Stack<'_>, typography: &Typography) -> f32 {
    let wrapped = stack.lines.array_windows().filter(|[upper, lower]| {
        !upper.ends_sentence()
            && upper.width() > PROSE_WIDTH * upper.size
            && room(stack, upper) < lower.first_word
    });
    let mut pitches: Vec<f32> =
        wrapped.map(|[upper, lower]| (lower.baseline - upper.baseline) / upper.size).collect();
    pitches.sort_by(f32::total_cmp);
    // One such line may be a heading.
    if pitches.len() > 1 { pitches[(pitches.len() - 1) / 2] } else { typography.pitch }
}

/// The empty space at the end of a line.
fn room(stack: &Stack<'_>, line: &Line) -> f32 {
    if stack.is_right_to_left { line.left - stack.left } else { stack.right - line.right }
}

fn indent(stack: &Stack<'_>, line: &Line) -> f32 {
    stack.right - stack.left - line.width() - room(stack, line)
}

/// Whether the lines are of two paragraphs, wherever they stand.
fn are_apart(upper: &Line, lower: &Line) -> bool {
    lower.is_item || upper.has_leader || upper.is_bold && !lower.is_bold && !lower.starts_in_lower_case()
}

/// Whether the next word would have fitted into the room that a line leaves.
fn is_short(upper: &Line, lower: &Line, room: f32, width: f32) -> bool {
    let rag = match (upper.ends_sentence(), lower.starts_in_lower_case()) {
        (true, false) => 0.0,
        (false, true) => 2.0 * RAG,
        _ => RAG,
    };
    let is_cut = upper.text.strip_suffix(HYPHENS).is_some_and(|word| word.ends_with(char::is_alphabetic));
    room > lower.first_word + rag * width && !(is_cut && lower.starts_in_lower_case())
}

fn starts_paragraph(stack: &Stack<'_>, at: usize, pitch: f32, typography: &Typography) -> bool {
    let (upper, lower) = (stack.lines[at - 1], stack.lines[at]);
    // One line that juts into the margin must not make the others short.
    let near = stack.lines[at.saturating_sub(6)..].iter().take(12);
    let flush =
        near.filter(|line| (room(stack, line) - room(stack, upper)).abs() < 0.01 * upper.size).count();
    let is_justified = flush > 2 && upper.width() > 2.0 * PROSE_WIDTH * upper.size;
    let is_indented = indent(stack, lower) - indent(stack, upper) > INDENT * lower.size && !upper.is_item;
    let is_wrapped =
        upper.width() > PROSE_WIDTH * upper.size && stacks::runs_on(upper, lower, stack.right - stack.left);
    let most = pitch * if is_wrapped { WRAPPED_PITCH } else { PARAGRAPH_PITCH };
    let is_code = upper.is_monospaced && lower.is_monospaced && upper.width() < 0.8 * typography.measure;
    are_apart(upper, lower)
        || is_code
        || lower.baseline - upper.baseline > most * upper.size.max(lower.size)
        || upper.ends_sentence() && (is_indented || lower.is_bold && !upper.is_bold)
        || !is_justified && is_short(upper, lower, room(stack, upper), stack.right - stack.left)
}

/// Whether the stack starts with the rest of the paragraph.
fn carries_on(paragraph: &Paragraph<'_>, stack: &Stack<'_>, page: usize, typography: &Typography) -> bool {
    let (Some(open_end), Some(upper), lower) = (paragraph.open_end, paragraph.lines.last(), stack.lines[0])
    else {
        return false;
    };
    let is_full_width = open_end.width > 0.8 * typography.measure;
    let is_next = match page - open_end.page {
        // Cells stand side by side as well, but are short, or differ in width.
        0 if lower.baseline <= upper.baseline + 1.0 && !upper.overlaps(lower) => {
            let is_alike = stack.lines.len() == 1 && lower.ends_sentence()
                || (stack.right - stack.left - open_end.width).abs() < RAG * open_end.width;
            open_end.height >= if lower.starts_in_lower_case() { 2 } else { 4 }
                && is_alike
                && lower.baseline < upper.baseline
        }
        // Text goes on around a picture or a table.
        0 => is_full_width && lower.starts_in_lower_case() && open_end.height > 1 && upper.overlaps(lower),
        1 => is_full_width || open_end.height > 2,
        _ => false,
    };
    is_next
        && upper.has_size(lower.size)
        && upper.is_bold == lower.is_bold
        && (!upper.ends_sentence() || lower.starts_in_lower_case() && upper.text.ends_with('.'))
        && !are_apart(upper, lower)
        && !is_short(upper, lower, open_end.room, open_end.width)
}
