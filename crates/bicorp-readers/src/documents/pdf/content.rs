//! Follows a page's drawing instructions, and keeps its glyphs and ruled lines.

use std::io;
use std::rc::Rc;

use foldhash::HashMap;
use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro_syntax::page::{Page, Resources};

use super::font::Font;
use super::matrix::Matrix;
use super::page::{Drawing, Glyph, turned};
use super::rules::Pen;
use super::spans::Span;
use super::streams::unpack;
use crate::limits::{decompression_allowance, decompression_limit_error};

/// Forms inside one another.
const MAX_DEPTH: usize = 16;
/// The densest real pages have a few tens of thousands.
const MAX_GLYPHS: usize = 1_000_000;
/// Each `q` that no `Q` has undone takes memory.
const MAX_SAVED_STATES: usize = 1_000_000;

/// What `q` saves.
#[derive(Clone, Default)]
struct State<'a> {
    to_page: Matrix,
    font: Option<Rc<Font<'a>>>,
    size: f32,
    letter_spacing: f32,
    word_spacing: f32,
    /// Horizontal scaling, less one.
    widening: f32,
    leading: f32,
    rise: f32,
}

#[derive(Default)]
pub(super) struct Interpreter<'a> {
    /// By the bytes of their dictionaries, since a font need not be an object of its own.
    fonts: HashMap<&'a [u8], Rc<Font<'a>>>,
    /// Bytes of instructions that may still be run. A form counts each time that it is drawn.
    allowance: u64,
    state: State<'a>,
    text: Matrix,
    line: Matrix,
    pen: Pen,
    spans: Vec<Span>,
    spaces: usize,
    drawing: Drawing,
}

impl<'a> Interpreter<'a> {
    pub fn new(file_bytes: usize) -> Self {
        Self { allowance: decompression_allowance(file_bytes), ..Self::default() }
    }

    pub fn draw(&mut self, page: &Page<'a>) -> io::Result<Drawing> {
        let to_page = Matrix(page.initial_transform(true).as_coeffs().map(|number| number as f32));
        (self.state, self.spans) = (State { to_page, ..State::default() }, Vec::new());
        self.drawing.size = page.render_dimensions().into();
        let (parts, mut instructions) = (page.raw().get::<Array>("Contents"), Vec::new());
        let parts: Vec<Option<Stream>> = match parts {
            Some(parts) => parts.iter::<Object>().map(Object::into_stream).collect(),
            None => {
                page.raw().contains_key("Contents").then(|| page.raw().get("Contents")).into_iter().collect()
            }
        };
        for part in parts {
            instructions.extend(self.load(part.as_ref())?);
            instructions.push(b'\n');
        }
        self.run(&instructions, page.resources(), 0)?;
        self.drawing.rules = std::mem::take(&mut self.pen).rules;
        Ok(std::mem::take(&mut self.drawing))
    }

    fn load(&mut self, stream: Option<&Stream<'a>>) -> io::Result<Vec<u8>> {
        let instructions = stream.and_then(unpack);
        self.drawing.is_damaged |= instructions.is_none();
        let instructions = instructions.unwrap_or_default().into_owned();
        // Even an empty form takes time to open.
        let cost = instructions.len().max(256) as u64;
        self.allowance = self.allowance.checked_sub(cost).ok_or_else(decompression_limit_error)?;
        Ok(instructions)
    }

    fn run(&mut self, instructions: &[u8], resources: &Resources<'a>, depth: usize) -> io::Result<()> {
        let (mut instructions, mut saved, mut numbers) =
            (UntypedIter::new(instructions), Vec::new(), Vec::new());
        while let Some(instruction) = instructions.next() {
            numbers.clear();
            numbers.extend(instruction.operands().filter_map(|operand| match operand {
                Object::Number(number) => Some(number.as_f32()),
                _ => None,
            }));
            let (first, last) = (instruction.operands().next(), instruction.operands().last());
            match (&**instruction.operator, first, last) {
                (b"q", ..) if saved.len() < MAX_SAVED_STATES => saved.push(self.state.clone()),
                (b"Q", ..) => self.state = saved.pop().unwrap_or_else(|| self.state.clone()),
                (b"Tf", Some(Object::Name(name)), _) => {
                    self.set_font(resources.get_font(name), numbers.first().copied());
                }
                (b"gs", Some(Object::Name(name)), _) => {
                    if let Some(entry) =
                        resources.get_ext_g_state(name).and_then(|gs| gs.get::<Array>("Font"))
                    {
                        let mut entry = entry.flex_iter();
                        self.set_font(entry.next(), entry.next());
                    }
                }
                (operator @ (b"Tj" | b"'" | b"\""), _, Some(Object::String(string))) => {
                    self.place(operator, &numbers);
                    self.show(string.as_bytes())?;
                }
                (b"TJ", _, Some(Object::Array(parts))) => {
                    for part in parts.iter::<Object>() {
                        match part {
                            Object::String(string) => self.show(string.as_bytes())?,
                            Object::Number(back) => self.advance(-back.as_f32() / 1000.0 * self.state.size),
                            _ => {}
                        }
                    }
                }
                (b"BMC" | b"BDC", _, Some(Object::Dict(properties))) => {
                    self.spans.push(Span::open(properties, self.drawing.glyphs.len()))
                }
                (b"BMC" | b"BDC", _, Some(Object::Name(name))) => {
                    let properties = resources.properties.get(name).unwrap_or_default();
                    self.spans.push(Span::open(&properties, self.drawing.glyphs.len()));
                }
                (b"EMC", ..) => self.spans.pop().unwrap_or(Span::Plain).close(&mut self.drawing.glyphs),
                (b"BI", ..) => self.drawing.has_image = true,
                (b"Do", Some(Object::Name(name)), _) if depth < MAX_DEPTH => {
                    if let Some(object) = resources.get_x_object(name) {
                        self.draw_object(&object, resources, depth)?;
                    }
                }
                (operator, ..) => self.place(operator, &numbers),
            }
        }
        Ok(())
    }

    /// The instructions that take only numbers.
    fn place(&mut self, operator: &[u8], numbers: &[f32]) {
        let state = &mut self.state;
        match (operator, numbers) {
            (b"cm", &[a, b, c, d, e, f]) => state.to_page = Matrix([a, b, c, d, e, f]).then(state.to_page),
            (b"Tc", &[spacing]) => state.letter_spacing = spacing,
            (b"Tw", &[spacing]) => state.word_spacing = spacing,
            (b"Tz", &[percent]) => state.widening = percent / 100.0 - 1.0,
            (b"TL", &[leading]) => state.leading = leading,
            (b"Ts", &[rise]) => state.rise = rise,
            (b"BT", _) => (self.text, self.line) = Default::default(),
            (b"Tm", &[a, b, c, d, e, f]) => [self.text, self.line] = [Matrix([a, b, c, d, e, f]); 2],
            (b"Td" | b"TD", &[x, y]) => {
                state.leading = if operator == b"TD" { -y } else { state.leading };
                [self.text, self.line] = [Matrix::shift(x, y).then(self.line); 2];
            }
            (b"T*" | b"'" | b"\"", _) => {
                if let &[word, letter] = numbers {
                    (state.word_spacing, state.letter_spacing) = (word, letter);
                }
                [self.text, self.line] = [Matrix::shift(0.0, -state.leading).then(self.line); 2];
            }
            _ => self.pen.follow(operator, numbers, state.to_page),
        }
    }

    fn draw_object(&mut self, object: &Stream<'a>, outer: &Resources<'a>, depth: usize) -> io::Result<()> {
        if object.dict().get::<Name>("Subtype").is_none_or(|kind| kind.as_str() != "Form") {
            self.drawing.has_image = true;
            return Ok(());
        }
        let (instructions, saved) = (self.load(Some(object))?, self.state.clone());
        self.state.to_page = object.dict().get("Matrix").map(Matrix).unwrap_or_default().then(saved.to_page);
        let own = object.dict().get("Resources").map(Resources::new);
        self.run(&instructions, own.as_ref().unwrap_or(outer), depth + 1)?;
        self.state = saved;
        Ok(())
    }

    fn set_font(&mut self, font: Option<Dict<'a>>, size: Option<f32>) {
        self.drawing.is_damaged |= font.is_none();
        let font = font.unwrap_or_default();
        self.state.font =
            Some(self.fonts.entry(font.data()).or_insert_with(|| Font::new(&font).into()).clone());
        self.state.size = size.unwrap_or(1.0);
    }

    fn advance(&mut self, distance: f32) {
        let shift = match &self.state.font {
            Some(font) if font.is_vertical => Matrix::shift(0.0, distance),
            _ => Matrix::shift(distance * (1.0 + self.state.widening), 0.0),
        };
        self.text = shift.then(self.text);
    }

    fn show(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        let Some(font) = self.state.font.clone() else { return Ok(()) };
        let State { size, rise, widening, letter_spacing, word_spacing, .. } = self.state;
        let to_page = self.text.then(self.state.to_page);
        let (along, across) = (to_page.vector(size * (1.0 + widening), 0.0), to_page.vector(0.0, size));
        let (along, across) = if font.is_vertical { (across.map(|n| -n), along) } else { (along, across) };
        // Slanting text is a watermark or a label, and has no place among the lines.
        let turns = (0..4).find(|&turns| turned(along, turns)[0] > 3.0 * turned(along, turns)[1].abs());
        while let Some(shown) = font.next(&mut bytes) {
            let width = if font.is_vertical { 1.0 } else { shown.width };
            if shown.text == " " {
                self.spaces += 1;
            } else if let Some(turns) = turns {
                let [left, baseline] = turned(self.text.then(self.state.to_page).point(0.0, rise), turns);
                let right = left + width.max(0.0) * turned(along, turns)[0];
                let (size, is_bold) = (font.scale * turned(across, turns)[1].abs(), font.is_bold);
                if size > 0.0 && (right + baseline + size).is_finite() {
                    let (text, word) = (shown.text, self.spaces);
                    self.drawing.glyphs.push(Glyph {
                        text,
                        left,
                        right,
                        baseline,
                        size,
                        turns,
                        is_bold,
                        word,
                    });
                }
            }
            let spacing = letter_spacing + if shown.is_byte_32 { word_spacing } else { 0.0 };
            self.advance(spacing + size * if font.is_vertical { -width } else { width });
            if self.drawing.glyphs.len() > MAX_GLYPHS {
                return Err(io::Error::other(format!("a page is past the limit of {MAX_GLYPHS} glyphs")));
            }
        }
        Ok(())
    }
}
