//! What the ends of sentences say: of where a bead ends, and of which sentences end it together.
//!
//! A sentence closes its bead, is joined to the next or has no partner, with probabilities that depend on how it
//! ends. That gives each shape of bead its prior.

use bicorp_base::{Both, Side};

use super::ending::{Ending, KINDS, MARKS};
use super::lattice::Bead;
use super::parameters::{ENDINGS, SCORING};
use super::text::Text;

/// The roles of a sentence, in the order of [`Ending::roles`].
const CLOSES: usize = 0;
const JOINED: usize = 1;
const ALONE: usize = 2;

pub(super) struct ShapeModel {
    /// For each sentence, the log-probability of each role.
    roles: Both<Vec<[f32; 3]>>,
    marks: Agreement<MARKS>,
    paragraphs: Agreement<2>,
}

impl ShapeModel {
    /// Fits it to beads that count by their probabilities, possibly none.
    pub fn new(texts: &Both<Text>, beads: &[Bead]) -> ShapeModel {
        let roles = Both::from_fn(|side| {
            let (sentences, mut counts) = (&texts[side].sentences, [[0.0_f32; 3]; KINDS]);
            for bead in beads {
                for at in bead.sentences[side].clone() {
                    counts[sentences[at].ending.kind()][role(bead, side, at)] += bead.probability;
                }
            }
            let smoothed = |ending: Ending| {
                let (counts, prior) = (counts[ending.kind()], ending.roles());
                let total = counts.iter().sum::<f32>() + ENDINGS.role_pseudocount;
                std::array::from_fn(|role| {
                    ((counts[role] + ENDINGS.role_pseudocount * prior[role]) / total).ln()
                })
            };
            sentences.iter().map(|sentence| smoothed(sentence.ending)).collect()
        });
        ShapeModel {
            roles,
            marks: Agreement::new(texts, beads, |ending| ending.mark as usize),
            paragraphs: Agreement::new(texts, beads, |ending| ending.ends_paragraph.into()),
        }
    }

    /// The log-prior of a bead's shape, and the log-likelihood ratio of its two endings.
    pub fn score(&self, texts: &Both<Text>, bead: &Bead) -> f32 {
        let roles = |side: Side| -> f32 {
            bead.sentences[side].clone().map(|at| self.roles[side][at][role(bead, side, at)]).sum()
        };
        let prior = roles(Side::Source) + roles(Side::Target);
        if !bead.is_paired() {
            return prior;
        }
        let (endings, sizes) = (last_endings(texts, bead), bead.sizes());
        let recast = ENDINGS.recast_log_odds * (sizes.source.min(sizes.target) - 1) as f32;
        prior + recast + self.marks.score(endings) + self.paragraphs.score(endings)
    }
}

fn role(bead: &Bead, side: Side, sentence: usize) -> usize {
    match bead.is_paired() {
        false => ALONE,
        true if sentence + 1 < bead.sentences[side].end => JOINED,
        true => CLOSES,
    }
}

fn last_endings(texts: &Both<Text>, bead: &Bead) -> Both<Ending> {
    Both::from_fn(|side| texts[side].sentences[bead.sentences[side].end - 1].ending)
}

/// The pointwise mutual information of the classes of a bead's two endings. It is 0 where a side has one class.
struct Agreement<const CLASSES: usize> {
    class: fn(Ending) -> usize,
    information: [[f32; CLASSES]; CLASSES],
}

impl<const CLASSES: usize> Agreement<CLASSES> {
    fn new(texts: &Both<Text>, beads: &[Bead], class: fn(Ending) -> usize) -> Self {
        let shares = texts.as_ref().map(|text| {
            let mut counts = [0.01_f32; CLASSES];
            text.sentences.iter().for_each(|sentence| counts[class(sentence.ending)] += 1.0);
            counts.map(|count| count / text.sentences.len() as f32)
        });
        let prior = |source: usize, target: usize| {
            let (one, other) = (shares.source[source], shares.target[target]);
            let kept = if source == target { one.min(other) } else { 0.0 };
            ENDINGS.agreement_pseudocount * (ENDINGS.kept * kept + (1.0 - ENDINGS.kept) * one * other)
        };
        let mut counts: [[f32; CLASSES]; CLASSES] =
            std::array::from_fn(|source| std::array::from_fn(|target| prior(source, target)));
        for bead in beads.iter().filter(|bead| bead.is_paired()) {
            let classes = last_endings(texts, bead).map(class);
            counts[classes.source][classes.target] += bead.probability;
        }
        let total: f32 = counts.as_flattened().iter().sum();
        let information = |source: usize, target: usize| {
            let (row, column) =
                (counts[source].iter().sum::<f32>(), counts.iter().map(|row| row[target]).sum::<f32>());
            SCORING.agreement_weight * (counts[source][target] * total / (row * column)).ln()
        };
        Agreement { class, information: std::array::from_fn(|s| std::array::from_fn(|t| information(s, t))) }
    }

    fn score(&self, endings: Both<Ending>) -> f32 {
        self.information[(self.class)(endings.source)][(self.class)(endings.target)]
    }
}
