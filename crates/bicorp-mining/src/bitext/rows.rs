//! From the beads of alignments to the rows of the result.

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_math::mean;
use bicorp_output::on_one_line;
use bicorp_text::Segmentation;

use super::lattice::{Alignment, Bead};
use super::lines::unwrapped;
use super::parameters::DOUBTFUL_BELOW;
use super::result::{AlignedRow, BitextAlignment, BitextSummary};
use super::text::Text;

pub(super) struct Rows<'a> {
    texts: &'a Both<Text<'a>>,
    counts_blank_lines: bool,
}

impl<'a> Rows<'a> {
    pub fn new(texts: &'a Both<Text<'a>>, segmentation: Segmentation) -> Rows<'a> {
        Rows { texts, counts_blank_lines: segmentation == Segmentation::Lines }
    }

    pub fn of_one_text(&self, alignment: &Alignment) -> BitextAlignment {
        self.result(self.rows(&alignment.path), true)
    }

    pub fn of_documents(&self, pairs: &[(Both<usize>, Alignment)]) -> BitextAlignment {
        let id = |side: Side, document: usize| self.texts[side].index.documents()[document].id.clone();
        let mut paths = self.texts.as_ref().map(|text| vec![None; text.index.len()]);
        for (pair, alignment) in pairs {
            Side::BOTH.iter().for_each(|&side| paths[side][pair[side]] = Some(&alignment.path));
        }
        let (mut rows, mut unpaired) = (Vec::new(), Both::<Vec<String>>::default());
        for side in Side::BOTH {
            for (document, path) in paths[side].iter().enumerate() {
                match path {
                    Some(path) if side == Side::Source => rows.extend(self.rows(path)),
                    Some(_) => {}
                    None => {
                        let alone = self.texts[side].document(document).map(|at| Bead::alone(side, at));
                        rows.extend(self.rows(&alone.collect::<Vec<_>>()));
                        unpaired[side].push(id(side, document));
                    }
                }
            }
        }
        let mut result = self.result(rows, false);
        result.summary.documents =
            pairs.iter().map(|(pair, _)| Both::from_fn(|side| id(side, pair[side]))).collect();
        result.summary.unpaired_documents = unpaired;
        result
    }

    fn rows(&self, path: &[Bead]) -> Vec<AlignedRow> {
        let mut counted = Both::new(0, 0);
        let row = |bead: &Bead| {
            let sentences = Both::from_fn(|side| &self.texts[side].sentences[bead.sentences[side].clone()]);
            let id = |side: Side| {
                Some(self.texts[side].index.documents()[sentences[side].first()?.document].id.clone())
            };
            let numbers = Both::from_fn(|side| {
                let skipped = sentences[side]
                    .iter()
                    .map(|one| if self.counts_blank_lines { one.blank_lines } else { 0 });
                let number = |skipped: usize| {
                    counted[side] += skipped + 1;
                    counted[side] - 1
                };
                skipped.map(number).collect()
            });
            AlignedRow {
                ids: Both::from_fn(|side| id(side).unwrap_or_default()),
                sentences: numbers,
                texts: Both::from_fn(|side| joined(&self.texts[side], bead.sentences[side].clone())),
                score: bead.probability,
                is_doubtful: bead.probability < DOUBTFUL_BELOW,
            }
        };
        path.iter().map(row).collect()
    }

    fn result(&self, rows: Vec<AlignedRow>, is_one_text: bool) -> BitextAlignment {
        let paired = || rows.iter().filter(|row| row.is_paired());
        let summary = BitextSummary {
            languages: self.texts.as_ref().map(|text| text.index.analyzer.language().clone()),
            is_one_text,
            documents: Vec::new(),
            unpaired_documents: Both::default(),
            sentences: self.texts.as_ref().map(|text| text.sentences.len()),
            unpaired: Both::from_fn(|side| {
                rows.iter().filter(|row| row.sentences[side.other()].is_empty()).count()
            }),
            pairs: paired().count(),
            precision: mean(paired().map(|row| f64::from(row.score))) as f32,
            doubtful: rows.iter().filter(|row| row.is_doubtful).count(),
        };
        BitextAlignment { rows, summary }
    }
}

/// Sentences on one line, with no space between those that had none.
fn joined(text: &Text, sentences: Range<usize>) -> String {
    let (mut line, mut end) = (String::new(), None);
    for sentence in &text.sentences[sentences] {
        if end.replace(sentence.span.end).is_some_and(|end| end != sentence.span.start) {
            line.push(' ');
        }
        line.push_str(&on_one_line(&unwrapped(text.spelling(sentence))));
    }
    line
}
