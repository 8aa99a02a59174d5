//! The structure of a termbase in TBX, whose two versions differ here only in the names of their elements.

use std::fmt::Display;
use std::io::{self, Write};

use crate::escaped::Escaped;

/// A version of TBX, the standard for termbases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TbxVersion {
    /// ISO 30042:2008, which most translation tools import.
    Two,
    /// ISO 30042:2019, in the dialect TBX-Basic.
    Three,
}

/// Writes a termbase from the outside in.
pub struct Termbase<'a> {
    file: &'a mut dyn Write,
    pub version: TbxVersion,
    concepts: usize,
}

impl Termbase<'_> {
    /// Writes the header, which says what the file holds, then the `concepts` and the footer.
    pub fn write(
        file: &mut dyn Write,
        version: TbxVersion,
        description: &str,
        concepts: impl FnOnce(&mut Termbase) -> io::Result<()>,
    ) -> io::Result<()> {
        let (root, attributes) = match version {
            TbxVersion::Two => ("martif", r#"type="TBX""#),
            TbxVersion::Three => {
                ("tbx", r#"type="TBX-Basic" style="dca" xmlns="urn:iso:std:iso:30042:ed-2""#)
            }
        };
        writeln!(file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<{root} {attributes} xml:lang=\"en\">")?;
        let source = format!("<p>{}</p><p>bicorp {}</p>", Escaped(description), env!("CARGO_PKG_VERSION"));
        writeln!(
            file,
            "  <{root}Header><fileDesc><sourceDesc>{source}</sourceDesc></fileDesc></{root}Header>"
        )?;
        writeln!(file, "  <text>\n    <body>")?;
        concepts(&mut Termbase { file, version, concepts: 0 })?;
        writeln!(file, "    </body>\n  </text>\n</{root}>")
    }

    pub fn concept(&mut self, languages: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        self.concepts += 1;
        self.element(3, ["termEntry", "conceptEntry"], &format!(" id=\"term-{}\"", self.concepts), languages)
    }

    pub fn language(
        &mut self,
        tag: impl Display,
        terms: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.element(4, ["langSet", "langSec"], &format!(" xml:lang=\"{tag}\""), terms)
    }

    /// A term and its `details`. TBX wants its term notes before the others.
    pub fn term(&mut self, text: &str, details: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        self.element(5, ["tig", "termSec"], "", |termbase| {
            termbase.detail(format_args!("<term>{}</term>", Escaped(text)))?;
            details(termbase)
        })
    }

    /// A `value` from the closed list of a data `category`.
    pub fn term_note(&mut self, category: &str, value: impl Display) -> io::Result<()> {
        self.detail(format_args!("<termNote type=\"{category}\">{value}</termNote>"))
    }

    pub fn administrative_status(&mut self, status: impl Display) -> io::Result<()> {
        self.term_note("administrativeStatus", format_args!("{status}Term-admn-sts"))
    }

    pub fn context(&mut self, sentence: &str, source: &str) -> io::Result<()> {
        let (sentence, source) = (Escaped(sentence), Escaped(source));
        self.detail(format_args!(
            "<descripGrp><descrip type=\"context\">{sentence}</descrip><admin type=\"source\">{source}</admin></descripGrp>"
        ))
    }

    pub fn note(&mut self, text: &str) -> io::Result<()> {
        self.detail(format_args!("<note>{}</note>", Escaped(text)))
    }

    fn detail(&mut self, markup: impl Display) -> io::Result<()> {
        writeln!(self.file, "{:12}{markup}", "")
    }

    /// `names` are those of the two versions.
    fn element(
        &mut self,
        depth: usize,
        names: [&str; 2],
        attributes: &str,
        contents: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let (indent, name) = ("  ".repeat(depth), names[usize::from(self.version == TbxVersion::Three)]);
        writeln!(self.file, "{indent}<{name}{attributes}>")?;
        contents(self)?;
        writeln!(self.file, "{indent}</{name}>")
    }
}
