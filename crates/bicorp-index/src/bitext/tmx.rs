//! Parallel text written as TMX. A pair that was read from TMX is written as the unit that it was.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use bicorp_base::{Both, Result, Side, fingerprint};
use bicorp_output::{Escaped, OpenFile, Output};
use bicorp_text::Language;

use super::TextPair;

/// A translation unit as its memory has it.
#[derive(Clone, Debug)]
pub struct TmxUnit {
    /// The memory from after its XML declaration to the end of `<body>`, if that is well-formed.
    pub head: Option<Arc<str>>,
    pub xml: String,
    /// Where each `prop` is in it, with the fingerprint of its name and value.
    pub properties: Vec<(Range<usize>, u128)>,
    /// Where its first `tuv` begins.
    pub variants_start: usize,
    /// The fingerprint of the two texts that were read from it, to tell whether they have been edited.
    pub texts: u128,
}

impl TmxUnit {
    /// Whether a head declares entities or namespaces, which its units would lack under another.
    pub fn has_declarations(head: &str) -> bool {
        head.contains("<!ENTITY") || head.contains("xmlns")
    }
}

/// Writes what [`Bitext::save_tmx`](super::Bitext::save_tmx) does, in parts.
pub struct TmxWriter<'a> {
    file: OpenFile<'a>,
    languages: Both<Language>,
    /// What was written before the units, once the first pair has shown which memory they are from.
    head: Option<Arc<str>>,
}

impl<'a> TmxWriter<'a> {
    pub fn open(output: &'a Output, name: &str, languages: Both<Language>) -> Result<Self> {
        Ok(TmxWriter { file: output.open(name)?, languages: Language::distinct_tags(&languages), head: None })
    }

    pub fn append(&mut self, pairs: &[TextPair]) -> Result<()> {
        let Some(first) = pairs.first() else { return Ok(()) };
        let head = self.begin(first.unit.as_ref().and_then(|unit| unit.head.clone()))?;
        let is_at_home =
            |own: &Arc<str>| Arc::ptr_eq(own, &head) || *own == head || !TmxUnit::has_declarations(own);
        self.file.append(|file| {
            pairs.iter().try_for_each(|pair| match &pair.unit {
                Some(unit) if unit.texts == fingerprint(&pair.texts) && unit.head.iter().all(is_at_home) => {
                    write_whole(file, unit, &pair.properties)
                }
                _ => write_plain(file, pair, &self.languages),
            })
        })
    }

    pub fn finish(mut self) -> Result<()> {
        self.begin(None)?;
        self.file.append(|file| writeln!(file, "  </body>\n</tmx>"))?;
        self.file.finish()
    }

    /// Writes the head, unless that is done: the `original`, or else our own.
    fn begin(&mut self, original: Option<Arc<str>>) -> Result<Arc<str>> {
        if let Some(head) = &self.head {
            return Ok(head.clone());
        }
        let head = original.unwrap_or_else(|| own_head(&self.languages.source).into());
        self.file.append(|file| writeln!(file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{head}"))?;
        Ok(self.head.insert(head).clone())
    }
}

fn own_head(source: &Language) -> String {
    let version = env!("CARGO_PKG_VERSION");
    format!(
        "<tmx version=\"1.4\">\n  <header creationtool=\"bicorp\" creationtoolversion=\"{version}\" \
         segtype=\"sentence\" o-tmf=\"bicorp\" adminlang=\"en\" srclang=\"{source}\" datatype=\"plaintext\"/>\n  <body>"
    )
}

/// The unit without the properties that its pair has lost, and with those that it has gained.
fn write_whole(file: &mut dyn Write, unit: &TmxUnit, properties: &[(String, String)]) -> io::Result<()> {
    let (current, original): (foldhash::HashSet<u128>, foldhash::HashSet<u128>) =
        (properties.iter().map(fingerprint).collect(), unit.properties.iter().map(|known| known.1).collect());
    let gained = properties.iter().filter(|&pair| !original.contains(&fingerprint(pair))).map(property);
    let lost = unit.properties.iter().filter(|known| !current.contains(&known.1));
    let mut edits: Vec<(Range<usize>, String)> = lost.map(|known| (known.0.clone(), String::new())).collect();
    edits.push((unit.variants_start..unit.variants_start, gained.collect()));
    edits.sort_by_key(|(place, _)| place.start);
    let mut written = 0;
    write!(file, "    ")?;
    for (place, replacement) in edits {
        write!(file, "{}{replacement}", &unit.xml[written..place.start])?;
        written = place.end;
    }
    writeln!(file, "{}", &unit.xml[written..])
}

fn write_plain(file: &mut dyn Write, pair: &TextPair, languages: &Both<Language>) -> io::Result<()> {
    writeln!(file, "    <tu>")?;
    pair.properties.iter().try_for_each(|named| writeln!(file, "      {}", property(named)))?;
    for side in Side::BOTH {
        let (language, text) = (&languages[side], Escaped(&pair.texts[side]));
        writeln!(file, "      <tuv xml:lang=\"{language}\"><seg>{text}</seg></tuv>")?;
    }
    writeln!(file, "    </tu>")
}

fn property((name, value): &(String, String)) -> String {
    format!("<prop type=\"{}\">{}</prop>", Escaped(name), Escaped(value))
}
