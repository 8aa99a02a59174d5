//! The paragraphs of a PDF, which itself only says where each glyph is drawn.
//!
//! | Step | File | With |
//! |---|---|---|
//! | Drawing instructions to glyphs and ruled lines | `content` | `font`, `encoding`, `spans`, `rules`, `streams`, `matrix` |
//! | Glyphs to lines, each within one column or cell | `lines` | `marks`, `segments`, `logical_order`, `characters` |
//! | Bullets and dot leaders left out | `lists`, `leaders` | |
//! | Running heads and page numbers left out | `margins` | |
//! | Lines to stacks, in reading order | `stacks` | |
//! | Stacks to paragraphs, across columns and pages | `paragraphs` | |
//! | Paragraphs to text | `joining` | |
//! | Whether the text can be believed | `trust` | |
//!
//! `page` has the records that pass between them, and `parameters` their thresholds.

mod characters;
mod content;
mod encoding;
mod font;
mod joining;
mod leaders;
mod lines;
mod lists;
mod logical_order;
mod margins;
mod marks;
mod matrix;
mod page;
mod paragraphs;
mod parameters;
mod rules;
mod segments;
mod spans;
mod stacks;
mod streams;
mod trust;

use hayro_syntax::{DecryptionError, LoadPdfError, Pdf};

use self::content::Interpreter;
use self::page::Typography;
use self::trust::Losses;
use crate::panics::catch_panic;

/// The text, and the reasons to doubt it.
pub(super) fn read(bytes: &[u8]) -> Result<(String, Vec<String>), String> {
    let (mut pages, losses) = catch_panic(|| read_pages(bytes)).map_err(|cause| {
        format!("cannot be read as PDF: {cause}; print it to a new PDF, or save it as text")
    })?;
    let typography = Typography::of(&pages);
    margins::clear(&mut pages, &typography);
    let text = joining::join(&paragraphs::find(&pages, &typography));
    let doubts = trust::check(&text, &losses)?;
    Ok((text, doubts))
}

fn read_pages(bytes: &[u8]) -> Result<(Vec<page::Page>, Losses), Box<dyn std::error::Error>> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected) => "it needs a password",
        LoadPdfError::Decryption(_) => "it is encrypted in a way that is not read",
        LoadPdfError::Invalid => "it is damaged, or is no PDF",
    })?;
    let mut interpreter = Interpreter::new(bytes.len());
    let (mut pages, mut asides, mut losses) = (Vec::new(), Vec::new(), Losses::of_file(bytes));
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        let drawing = interpreter.draw(page)?;
        losses.note(number, &drawing);
        // Text that runs another way, such as a stamp in the margin, must not come between two pages.
        let mut directions = lines::find(drawing).into_iter();
        pages.extend(directions.next());
        asides.extend(directions);
    }
    pages.append(&mut asides);
    Ok((pages, losses))
}
