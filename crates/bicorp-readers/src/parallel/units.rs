//! Records whose texts are tagged with languages, and the pairs that two of those languages make of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bicorp_base::{Both, Error, Result, Side, fingerprint};
use bicorp_index::{Skipped, TextPair, TmxUnit};
use bicorp_text::Language;

use super::{Batch, BatchSize, Batches};
use crate::options::ReadOptions;
use crate::records::Records;
use crate::variants::Variants;

#[derive(Default)]
pub(super) struct Unit {
    pub texts: Vec<(Language, String)>,
    /// The language that the file calls its source. Otherwise that is the first.
    pub stated_source: Option<Language>,
    pub properties: Vec<(String, String)>,
    pub tmx: Option<TmxUnit>,
}

impl Unit {
    /// A source and its target. A language that the file does not state is the one of the `wanted` that is left.
    pub fn of_sides(
        stated: Both<Option<Language>>,
        texts: Both<String>,
        wanted: Option<&Both<Language>>,
    ) -> Unit {
        let is_like = |side: Side, like: Side| {
            stated[side].as_ref().zip(wanted).is_some_and(|(tag, wanted)| tag.code() == wanted[like].code())
        };
        let is_reversed = Side::BOTH.iter().any(|&side| is_like(side, side.other()) && !is_like(side, side));
        let tags = Both::from_fn(|side| {
            let left = || wanted.map(|wanted| wanted[if is_reversed { side.other() } else { side }].clone());
            let unstated = || format!("und-x-{side}").parse().unwrap_or_else(|_| Language::unknown());
            stated[side].clone().or_else(left).unwrap_or_else(unstated)
        });
        Unit { texts: vec![(tags.source, texts.source), (tags.target, texts.target)], ..Unit::default() }
    }

    /// The same unit with those of these properties that have a value.
    pub fn with<'a>(mut self, properties: impl IntoIterator<Item = (&'a str, Option<&'a str>)>) -> Unit {
        let owned = |(name, value): (&str, Option<&str>)| Some((name.to_owned(), value?.to_owned()));
        self.properties.extend(properties.into_iter().filter_map(owned));
        self
    }

    fn bytes(&self) -> usize {
        let texts =
            self.texts.iter().map(|(_, text)| text).chain(self.properties.iter().map(|(_, value)| value));
        texts.chain(self.tmx.iter().map(|unit| &unit.xml)).map(String::len).sum()
    }

    fn into_pair(mut self, row: usize, variants: &Variants) -> TextPair {
        let best = Both::from_fn(|side| variants.best(side, self.texts.iter().map(|(tag, _)| tag)));
        let texts = best.map(|at| at.map(|at| std::mem::take(&mut self.texts[at].1)).unwrap_or_default());
        let mut pair = TextPair::new(row, texts).with_properties(self.properties);
        pair.unit = self.tmx.map(|unit| Arc::new(TmxUnit { texts: fingerprint(&pair.texts), ..unit }));
        pair
    }
}

pub(super) enum Record {
    Unit(Box<Unit>),
    /// It takes a row, so that it shifts no other.
    Unreadable(Skipped),
    /// A sound entry that is no pair, with the reason as an adjective.
    LeftOut(&'static str),
}

impl From<Unit> for Record {
    fn from(unit: Unit) -> Record {
        Record::Unit(Box::new(unit))
    }
}

pub(super) type RecordStream = Box<dyn Iterator<Item = Result<Record>>>;

/// The records of each step of a reader, until a step gives `None`.
pub(super) fn in_steps(mut step: impl FnMut() -> Result<Option<Vec<Record>>> + 'static) -> RecordStream {
    let steps = std::iter::from_fn(move || step().transpose());
    Box::new(steps.flat_map(|step| match step {
        Ok(records) => records.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    }))
}

pub(super) struct Units {
    path: PathBuf,
    records: std::iter::Fuse<RecordStream>,
    variants: Variants,
    /// The rows so far, and how many of them were read.
    rows: usize,
    read: usize,
    left_out: BTreeMap<&'static str, usize>,
}

impl Units {
    pub fn new(path: &Path, records: RecordStream, options: &ReadOptions) -> Units {
        let variants = Variants::new(options.languages.as_ref());
        Units {
            path: path.into(),
            records: records.fuse(),
            variants,
            rows: 0,
            read: 0,
            left_out: BTreeMap::new(),
        }
    }

    /// Checks and tells what only the whole file shows.
    fn finish(&self, options: &ReadOptions) -> std::result::Result<(), String> {
        let counts: Vec<String> =
            self.left_out.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
        match (self.read, counts.join(", ")) {
            (0, counts) if counts.is_empty() => return Ok(()),
            (0, counts) => return Err(format!("holds no pairs, only entries that are left out: {counts}")),
            (_, counts) if counts.is_empty() => {}
            (_, counts) => options.warn(&self.path, format!("entries are left out: {counts}")),
        }
        self.variants.check_found()?;
        self.variants.warn(&self.path, options);
        Ok(())
    }
}

impl Batches for Units {
    fn next_batch(&mut self, size: BatchSize, options: &ReadOptions) -> Result<Option<Batch>> {
        let (mut units, mut records, mut bytes) = (Vec::new(), Records::new(), 0);
        while !size.is_reached(units.len() + records.skipped.len(), bytes) {
            match self.records.next().transpose()? {
                Some(Record::Unit(mut unit)) => {
                    unit.texts.iter().for_each(|(tag, _)| self.variants.note(tag));
                    self.variants.stated_source =
                        self.variants.stated_source.take().or(unit.stated_source.take());
                    (self.rows, bytes) = (self.rows + 1, bytes + unit.bytes());
                    units.push((self.rows, unit));
                }
                Some(Record::Unreadable(skipped)) => {
                    self.rows += 1;
                    records.skipped.push(skipped);
                }
                Some(Record::LeftOut(reason)) => *self.left_out.entry(reason).or_default() += 1,
                None => break,
            }
        }
        let malformed = |problem| Error::malformed(&self.path, problem);
        if units.is_empty() {
            let is_over = records.skipped.is_empty();
            return if is_over {
                self.finish(options).map(|()| None).map_err(malformed)
            } else {
                Ok(Some((records, None)))
            };
        }
        let languages = self.variants.choose().map_err(malformed)?;
        self.read += units.len();
        records.read = units.into_iter().map(|(row, unit)| unit.into_pair(row, &self.variants)).collect();
        let languages = completed(languages, &records.read);
        Ok(Some((records, languages)))
    }
}

/// The languages, with one that the file does not state detected.
fn completed(languages: Both<Language>, pairs: &[TextPair]) -> Option<Both<Language>> {
    let is_stated = |side: Side| languages[side].is_known();
    let detect =
        |side: Side| Language::detect(&pairs.iter().map(|pair| &*pair.texts[side]).collect::<Vec<_>>());
    let complete = |side: Side| if is_stated(side) { languages[side].clone() } else { detect(side) };
    Side::BOTH.into_iter().any(is_stated).then(|| Both::from_fn(complete))
}
