//! Parallel text as two files whose lines correspond.

use std::path::Path;

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::TextPair;
use bicorp_text::Language;

use super::input::{Form, Input};
use super::text::Text;
use super::{Batch, BatchSize, Batches};
use crate::compression::extension;
use crate::options::ReadOptions;
use crate::records::Records;

/// Their lines are markup, and not sentences.
const MARKED_UP: [&str; 4] = ["srt", "htm", "html", "xhtml"];

pub(super) struct Moses {
    files: Both<Text>,
    /// Those that the files' extensions name.
    languages: Option<Both<Language>>,
    /// Blank pairs that count only if a filled one follows, since editors leave blank lines at the end.
    blanks: usize,
}

impl Moses {
    pub fn open(paths: Both<&Path>, size: BatchSize, options: &ReadOptions) -> Result<Moses> {
        if paths == Both::new(Path::new("-"), Path::new("-")) {
            return Err(Error::option("standard input", "both files", "at most one of them"));
        }
        let open = |path: &Path| {
            let input = Input::open(path, size, options)?;
            if input.form != Form::Lines || MARKED_UP.contains(&&*extension(path)) {
                let problem = "not plain text; two files must have a sentence on each line, \
                               and a file with both languages is given alone";
                return Err(Error::malformed(path, problem));
            }
            input.into_text(options)
        };
        let named = paths.map(|path| Language::from_heading(&extension(path))).complete();
        let languages = named.filter(|named| named.source != named.target);
        Ok(Moses { files: paths.map(open).transpose()?, languages, blanks: 0 })
    }

    /// The next line of each file.
    fn next_lines(&mut self) -> Result<Option<Both<String>>> {
        let lines = Both::from_fn(|side| self.files[side].next_line()).transpose()?;
        let Some(short) = Side::BOTH.into_iter().find(|&side| lines[side].is_none()) else {
            return Ok(Some(lines.map(Option::unwrap_or_default)));
        };
        let mut has_more = lines[short.other()].iter().any(|line| !line.trim().is_empty());
        while let Some(line) = self.files[short.other()].next_line()? {
            has_more |= !line.trim().is_empty();
        }
        let Both { source, target } = &self.files;
        let problem = format!(
            "has {} lines and {} has {}; each line must translate the same line of the other file",
            source.lines,
            target.path.display(),
            target.lines
        );
        if has_more { Err(Error::malformed(&source.path, problem)) } else { Ok(None) }
    }

    fn pair(&self, row: usize, lines: &Both<String>) -> std::result::Result<TextPair, String> {
        let Both { source, target } = &self.files;
        source.check(&lines.source)?;
        target.check(&lines.target).map_err(|cause| format!("in {}: {cause}", target.path.display()))?;
        Ok(TextPair::new(row, lines.as_ref().map(|line| line.trim())))
    }
}

impl Batches for Moses {
    fn next_batch(&mut self, size: BatchSize, _: &ReadOptions) -> Result<Option<Batch>> {
        let (mut records, mut count, mut bytes) = (Records::new(), 0, 0);
        while !size.is_reached(count, bytes) {
            let Some(lines) = self.next_lines()? else { break };
            if Side::BOTH.iter().all(|&side| lines[side].trim().is_empty()) {
                self.blanks += 1;
                continue;
            }
            let (row, blanks) = (self.files.source.lines, std::mem::take(&mut self.blanks));
            records.read.extend((row - blanks..row).map(|row| TextPair::new(row, Both::new("", ""))));
            records.push(self.pair(row, &lines), || format!("line {row}"));
            (count, bytes) = (count + blanks + 1, bytes + lines.source.len() + lines.target.len());
        }
        Ok((count > 0).then(|| (records, self.languages.clone())))
    }
}
