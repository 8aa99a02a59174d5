//! Parallel text written out: as TMX 1.4, or as a file for each language.

use std::io::{self, Write};

use bicorp_base::{Both, Result, Side};
use bicorp_output::{Escaped, OpenFile, Output, on_one_line};
use bicorp_text::Language;

use super::{Bitext, TextPair};

impl Bitext {
    /// Writes a file for each language, such as `STEM.en` and `STEM.fr`, with a pair on each line. If the
    /// pairs have properties, the same line of `STEM.properties` holds them as `name=value`, separated by
    /// tabs.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save_moses(&self, output: &Output, stem: &str) -> Result<()> {
        let has_properties = self.pairs.iter().any(|pair| !pair.properties.is_empty());
        let mut files = MosesWriter::open(output, stem, self.languages(), has_properties)?;
        files.append(&self.pairs)?;
        files.finish()
    }

    /// Writes the file `name` as TMX 1.4, with each pair's properties as `prop`s. TMX asks that their
    /// names begin with `x-`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save_tmx(&self, output: &Output, name: &str) -> Result<()> {
        let mut file = TmxWriter::open(output, name, self.languages())?;
        file.append(&self.pairs)?;
        file.finish()
    }
}

/// Writes what [`Bitext::save_moses`] does, in parts.
pub struct MosesWriter<'a> {
    texts: Both<OpenFile<'a>>,
    properties: Option<OpenFile<'a>>,
}

impl<'a> MosesWriter<'a> {
    pub fn open(
        output: &'a Output,
        stem: &str,
        languages: Both<Language>,
        has_properties: bool,
    ) -> Result<Self> {
        let (open, tags) =
            (|extension: &str| output.open(&format!("{stem}.{extension}")), languages.map(String::from));
        let is_ambiguous = tags.source.eq_ignore_ascii_case(&tags.target);
        let texts =
            Both::from_fn(|side| if is_ambiguous { open(&side.to_string()) } else { open(&tags[side]) });
        Ok(MosesWriter {
            texts: texts.transpose()?,
            properties: has_properties.then(|| open("properties")).transpose()?,
        })
    }

    pub fn append(&mut self, pairs: &[TextPair]) -> Result<()> {
        let write = |file: &mut OpenFile, line: &dyn Fn(&TextPair) -> String| {
            file.append(|file| pairs.iter().try_for_each(|pair| writeln!(file, "{}", line(pair))))
        };
        for side in Side::BOTH {
            write(&mut self.texts[side], &|pair| on_one_line(&pair.texts[side]))?;
        }
        let properties = |pair: &TextPair| {
            let fields = pair.properties.iter().map(|(name, value)| on_one_line(&format!("{name}={value}")));
            fields.collect::<Vec<_>>().join("\t")
        };
        self.properties.iter_mut().try_for_each(|file| write(file, &properties))
    }

    pub fn finish(self) -> Result<()> {
        [self.texts.source, self.texts.target]
            .into_iter()
            .chain(self.properties)
            .try_for_each(OpenFile::finish)
    }
}

/// Writes what [`Bitext::save_tmx`] does, in parts.
pub struct TmxWriter<'a> {
    file: OpenFile<'a>,
    languages: Both<Language>,
}

impl<'a> TmxWriter<'a> {
    pub fn open(output: &'a Output, name: &str, languages: Both<Language>) -> Result<Self> {
        let languages = Language::distinct_tags(&languages);
        let (mut file, version) = (output.open(name)?, env!("CARGO_PKG_VERSION"));
        file.append(|file| {
            writeln!(file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tmx version=\"1.4\">")?;
            writeln!(
                file,
                "  <header creationtool=\"bicorp\" creationtoolversion=\"{version}\" segtype=\"sentence\" \
                 o-tmf=\"bicorp\" adminlang=\"en\" srclang=\"{}\" datatype=\"plaintext\"/>\n  <body>",
                languages.source
            )
        })?;
        Ok(TmxWriter { file, languages })
    }

    pub fn append(&mut self, pairs: &[TextPair]) -> Result<()> {
        self.file.append(|file| pairs.iter().try_for_each(|pair| write_unit(file, pair, &self.languages)))
    }

    pub fn finish(mut self) -> Result<()> {
        self.file.append(|file| writeln!(file, "  </body>\n</tmx>"))?;
        self.file.finish()
    }
}

fn write_unit(file: &mut dyn Write, pair: &TextPair, languages: &Both<Language>) -> io::Result<()> {
    writeln!(file, "    <tu>")?;
    for (name, value) in &pair.properties {
        writeln!(file, "      <prop type=\"{}\">{}</prop>", Escaped(name), Escaped(value))?;
    }
    for side in Side::BOTH {
        let (language, text) = (&languages[side], Escaped(&pair.texts[side]));
        writeln!(file, "      <tuv xml:lang=\"{language}\"><seg>{text}</seg></tuv>")?;
    }
    writeln!(file, "    </tu>")
}
