//! Parallel text written out: as TMX 1.4, or as a file for each language.

use std::io::{self, Write};

use bicorp_base::{Result, Side};
use bicorp_output::{Escaped, Output, on_one_line};

use super::{Bitext, TextPair};

impl Bitext {
    /// Writes a file for each language, such as `STEM.en` and `STEM.fr`, with a pair on each line. If the
    /// pairs have properties, the same line of `STEM.properties` holds them as `name=value`, separated by
    /// tabs.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save_moses(&self, output: &Output, stem: &str) -> Result<()> {
        let save = |extension: &str, line: &dyn Fn(&TextPair) -> String| {
            output.file(&format!("{stem}.{extension}"), |file| {
                self.pairs.iter().try_for_each(|pair| writeln!(file, "{}", line(pair)))
            })
        };
        let tags = self.languages().map(String::from);
        for side in Side::BOTH {
            let is_ambiguous = tags.source.eq_ignore_ascii_case(&tags.target);
            let extension = if is_ambiguous { &side.to_string() } else { &tags[side] };
            save(extension, &|pair| on_one_line(&pair.texts[side]))?;
        }
        if self.pairs.iter().all(|pair| pair.properties.is_empty()) {
            return Ok(());
        }
        save("properties", &|pair| {
            let fields = pair.properties.iter().map(|(name, value)| on_one_line(&format!("{name}={value}")));
            fields.collect::<Vec<_>>().join("\t")
        })
    }

    /// Writes the file `name` as TMX 1.4, with each pair's properties as `prop`s. TMX asks that their
    /// names begin with `x-`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save_tmx(&self, output: &Output, name: &str) -> Result<()> {
        output.file(name, |file| write_tmx(file, self))
    }
}

fn write_tmx(file: &mut dyn Write, bitext: &Bitext) -> io::Result<()> {
    let (languages, version) = (bitext.languages(), env!("CARGO_PKG_VERSION"));
    writeln!(file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tmx version=\"1.4\">")?;
    writeln!(
        file,
        "  <header creationtool=\"bicorp\" creationtoolversion=\"{version}\" segtype=\"sentence\" \
         o-tmf=\"bicorp\" adminlang=\"en\" srclang=\"{}\" datatype=\"plaintext\"/>\n  <body>",
        languages.source
    )?;
    for pair in &bitext.pairs {
        writeln!(file, "    <tu>")?;
        for (name, value) in &pair.properties {
            writeln!(file, "      <prop type=\"{}\">{}</prop>", Escaped(name), Escaped(value))?;
        }
        for side in Side::BOTH {
            let (language, text) = (&languages[side], Escaped(&pair.texts[side]));
            writeln!(file, "      <tuv xml:lang=\"{language}\"><seg>{text}</seg></tuv>")?;
        }
        writeln!(file, "    </tu>")?;
    }
    writeln!(file, "  </body>\n</tmx>")
}
