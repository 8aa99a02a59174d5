//! Parallel text as two files whose lines correspond.

use std::path::Path;

use super::decode::{Decoded, ReadOptions};
use super::output::on_one_line;
use super::packed::extension;
use super::{Output, Records};
use crate::bitext::{Bitext, TextPair};
use crate::text::Language;
use crate::{Both, Error, Result, Side};

/// The pairs, and the languages if the files' extensions name them.
pub(super) fn read(
    paths: Both<&Path>,
    options: &ReadOptions,
) -> Result<(Records<TextPair>, Option<Both<Language>>)> {
    let files = paths.map(|path| Decoded::read(path, options)).transpose()?;
    let lines = files.as_ref().map(|file| file.text.lines().map(str::trim).collect::<Vec<_>>());
    // Editors leave blank lines at the end, which shift nothing.
    let filled = lines
        .as_ref()
        .map(|lines| lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
    let count = filled.source.max(filled.target);
    if Side::BOTH.iter().any(|&side| lines[side].len() < count) {
        let (other, counts) = (paths.target.display(), lines.map(|lines| lines.len()));
        let problem = format!(
            "has {} lines and {other} has {}; each line must translate the same line of the other file",
            counts.source, counts.target
        );
        return Err(Error::malformed(paths.source, problem));
    }
    let pair = |row: usize| {
        let texts = lines.as_ref().map(|lines| lines[row - 1]);
        files.source.check(texts.source)?;
        files.target.check(texts.target).map_err(|cause| format!("{} is {cause}", paths.target.display()))?;
        Ok(TextPair::new(row, texts))
    };
    let named = paths.map(|path| Language::from_heading(&extension(path)).ok_or(())).transpose().ok();
    let languages = named.filter(|named| named.source != named.target);
    Ok((Records::from_lines((1..=count).map(|row| (row, pair(row)))), languages))
}

impl Bitext {
    /// Writes a file for each language, such as `STEM.en` and `STEM.fr`, with a pair on each line. If the
    /// pairs have properties, the same line of `STEM.properties` holds them as `name=value`, parted by tabs.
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
}
