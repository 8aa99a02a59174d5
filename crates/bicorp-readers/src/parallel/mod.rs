//! Parallel text. Every form is read in batches, and [`read_parallel`] asks for one batch of any size.
//!
//! - `input` opens a file and tells its form, and `text` reads it a line or a tag at a time.
//! - `stream` chooses the reader, and applies the rule for unreadable records.
//! - `moses` and `rows` read pairs by their place: in two files, or in the columns that `columns` finds.
//! - `tmx`, `xliff`, `po`, `objects` and `parquet` give `units`, whose texts are chosen by their languages.
//!   The first two share `elements`, which cuts XML into units, and `inline`, which reads around formatting codes.
//!   `plural` works out a PO file's plural forms.

mod columns;
mod elements;
mod inline;
mod input;
mod moses;
mod objects;
#[cfg(feature = "parquet")]
mod parquet;
mod plural;
mod po;
mod rows;
mod stream;
mod text;
mod tmx;
mod units;
mod xliff;

use std::path::Path;

use bicorp_base::{Both, Result};
use bicorp_index::{Bitext, TextPair};
use bicorp_text::Language;

use crate::options::ReadOptions;
use crate::records::Records;
pub(crate) use input::XML_EXTENSIONS;
pub use stream::ParallelStream;

/// Reads parallel text from two files whose lines correspond, or from one: TMX, XLIFF, PO, `source ||| target`
/// lines, a table, JSON Lines or Parquet. The file `-` is standard input. `options.languages` says which to take
/// from a file that names its languages, and in which order.
///
/// # Errors
/// If it cannot be opened, holds no pairs or too many unreadable ones, or two files differ in length.
pub fn read_parallel(files: &[impl AsRef<Path>], options: &ReadOptions) -> Result<Bitext> {
    let paths: Vec<&Path> = files.iter().map(AsRef::as_ref).collect();
    let mut stream = ParallelStream::in_batches_of(BatchSize::WHOLE, &paths, options)?;
    let whole = stream.next().unwrap_or_else(|| Err(stream.no_pairs()))?;
    // Some faults show only at the end.
    stream.next().transpose().map(|_| whole)
}

/// A batch ends at so many records or bytes.
#[derive(Clone, Copy, PartialEq)]
struct BatchSize {
    records: usize,
    bytes: usize,
}

impl BatchSize {
    const WHOLE: BatchSize = BatchSize { records: usize::MAX, bytes: usize::MAX };
    const STREAMED: BatchSize = BatchSize { records: 20_000, bytes: 32 << 20 };

    fn is_reached(self, records: usize, bytes: usize) -> bool {
        records >= self.records || bytes > self.bytes
    }
}

/// Pairs, numbered through the whole input, and their languages if it states them.
type Batch = (Records<TextPair>, Option<Both<Language>>);

trait Batches {
    /// The next batch, or `None` at the end.
    fn next_batch(&mut self, size: BatchSize, options: &ReadOptions) -> Result<Option<Batch>>;
}
