//! What the classifier sees of a pair. To add a feature, name it in [`PairFeature`] or [`SideFeature`] and give its
//! value in [`Measures`].

use bicorp_base::{Both, Side};
use bicorp_math::ratio;
use strum::VariantArray;

use super::damage::{DAMAGES, Damage, KINDS};
use super::lengths::LengthModel;
use super::lexicon::{Lexicon, WordEvidence};
use super::numbers::unmatched;
use super::pair::Pair;
use super::parameters::{CLASSIFIER, LENGTHS};
use super::statistics::normal_log_density;

#[derive(Clone, Copy, Debug, VariantArray)]
enum PairFeature {
    /// The mean of the two sides' Σ word LLR.
    Llr,
    /// The lower of the two sides' Σ word LLR / √n.
    MinScore,
    /// How much longer the target is than is usual, as a log ratio.
    Excess,
    /// The log density of that among translations.
    LengthFit,
    /// ln of the mean number of words.
    LogSize,
    /// How much later a linked word is in the target than in the source, on average.
    Shift,
    /// The mean distance of links from the diagonal.
    Distortion,
    /// The kinds of punctuation that both sides have, and that only one has.
    SharedMarks,
    UnsharedMarks,
}

/// Each is taken once for either side. A word's *deficit* is how far its LLR falls short of a translated word's.
#[derive(Clone, Copy, Debug, VariantArray)]
enum SideFeature {
    /// Σ word LLR / √n.
    Score,
    /// The words with a translation on the other side, over the number expected.
    Coverage,
    /// √ of the largest Σ deficit of its first words, and of its last.
    UntranslatedStart,
    UntranslatedEnd,
    /// The same for whole sentences at either end.
    UntranslatedSentence,
    /// How much better the lengths fit without its first sentence or its last.
    GainWithoutSentence,
    /// Whether it has more sentences than the other side.
    HasMoreSentences,
    /// Whether it lacks the final punctuation that the other side has.
    IsOpen,
    EndsInStopWord,
    /// √ of how many more numbers it has unmatched than the other side. The rule catches the rest.
    UnmatchedNumbers,
    /// √ of the capitalised words with no translation.
    UnmatchedNames,
    /// How much longer it is than is usual, if at all.
    Excess,
}

#[derive(Clone)]
pub(super) struct Features {
    pub values: Vec<f32>,
    /// The log-likelihood ratio of each kind of damage against a sound pair, by naive Bayes with no training.
    pub untrained: [f32; KINDS],
}

impl Features {
    /// The name of each value.
    pub fn names() -> Vec<String> {
        let of_side =
            |side: Side| SideFeature::VARIANTS.iter().map(move |feature| format!("{side:?}{feature:?}"));
        let of_pair = PairFeature::VARIANTS.iter().map(|feature| format!("{feature:?}"));
        of_pair.chain(Side::BOTH.into_iter().flat_map(of_side)).collect()
    }

    pub fn new(lexicon: &Lexicon, lengths: &LengthModel, pair: &Pair) -> Features {
        let measures = Measures {
            pair,
            lengths,
            marks: pair.sides.as_ref().map(|passage| marks(passage.text)),
            words: Both::from_fn(|side| lexicon.evidence(pair, side)),
            excess: lengths.excess(pair.sides.as_ref().map(|passage| passage.text)),
            unmatched_numbers: unmatched(pair.sides.as_ref()).map(|numbers| numbers.len()),
        };
        let untrained = DAMAGES.map(|damage| measures.untrained(damage));
        let mut values: Vec<f32> =
            PairFeature::VARIANTS.iter().map(|&feature| measures.of_pair(feature)).collect();
        for side in Side::BOTH {
            values.extend(SideFeature::VARIANTS.iter().map(|&feature| measures.of_side(feature, side)));
        }
        Features { values, untrained }
    }
}

struct Measures<'a> {
    pair: &'a Pair<'a>,
    lengths: &'a LengthModel,
    words: Both<Vec<WordEvidence>>,
    excess: f32,
    marks: Both<u8>,
    unmatched_numbers: Both<usize>,
}

impl Measures<'_> {
    fn of_pair(&self, feature: PairFeature) -> f32 {
        match feature {
            PairFeature::Llr => (self.llr(Side::Source) + self.llr(Side::Target)) / 2.0,
            PairFeature::MinScore => self.score(Side::Source).min(self.score(Side::Target)),
            PairFeature::Excess => self.excess,
            PairFeature::LengthFit => self.length_fit(),
            PairFeature::SharedMarks => (self.marks.source & self.marks.target).count_ones() as f32,
            PairFeature::UnsharedMarks => (self.marks.source ^ self.marks.target).count_ones() as f32,
            PairFeature::LogSize => self.pair.size().ln(),
            PairFeature::Shift => self.mean_over_links(|shift| shift, 0.0),
            // A third is the mean distance of two random positions.
            PairFeature::Distortion => self.mean_over_links(f32::abs, 1.0 / 3.0),
        }
    }

    fn of_side(&self, feature: SideFeature, side: Side) -> f32 {
        let (passage, words) = (&self.pair.sides[side], &self.words[side]);
        match feature {
            SideFeature::Score => self.score(side),
            SideFeature::Coverage => {
                let found = words.iter().filter(|word| word.partner.is_some()).count() as f32;
                ((found + 1.0) / (words.iter().map(|word| word.expected).sum::<f32>() + 1.0)).ln()
            }
            SideFeature::UntranslatedStart => largest_deficit(words.iter()).sqrt(),
            SideFeature::UntranslatedEnd => largest_deficit(words.iter().rev()).sqrt(),
            SideFeature::UntranslatedSentence => {
                let worst = |at: usize| deficit(&words[..at]).max(deficit(&words[at..]));
                self.sentence_starts(side).map(worst).fold(0.0, f32::max).sqrt()
            }
            SideFeature::GainWithoutSentence => {
                let parts =
                    self.sentence_starts(side).map(|at| passage.text.split_at(passage.words[at].span.start));
                let fits =
                    parts.flat_map(|(start, end)| [start, end]).map(|part| self.length_fit_with(side, part));
                fits.map(|fit| fit - self.length_fit()).fold(0.0, f32::max).sqrt()
            }
            SideFeature::HasMoreSentences => self.has_more_sentences(side).into(),
            SideFeature::IsOpen => self.is_open(side).into(),
            SideFeature::EndsInStopWord => passage.words.last().is_some_and(|word| word.is_stop).into(),
            SideFeature::UnmatchedNumbers => {
                (self.unmatched_numbers[side].saturating_sub(self.unmatched_numbers[side.other()]) as f32)
                    .sqrt()
            }
            SideFeature::UnmatchedNames => {
                let is_name =
                    |at: usize| passage.spelling(&passage.words[at]).starts_with(char::is_uppercase);
                ((1..words.len()).filter(|&at| words[at].partner.is_none() && is_name(at)).count() as f32)
                    .sqrt()
            }
            SideFeature::Excess => self.excess_of(side).max(0.0),
        }
    }

    fn untrained(&self, damage: Damage) -> f32 {
        let sign = |[present, absent]: [f32; 2], is_present: bool| if is_present { present } else { absent };
        let partial =
            |excess: f32| normal_log_density(excess, LENGTHS.partial_mean, LENGTHS.partial_deviation);
        let log_likelihood = match damage {
            Damage::Misaligned => {
                normal_log_density(self.excess, 0.0, LENGTHS.misaligned_deviation)
                    - CLASSIFIER.llr_weight * self.of_pair(PairFeature::Llr)
            }
            Damage::Truncated(side) => {
                partial(-self.excess_of(side)) + sign(CLASSIFIER.open_end, self.is_open(side))
            }
            Damage::ExtraSentence(side) => {
                partial(self.excess_of(side)) + sign(CLASSIFIER.extra_sentence, self.has_more_sentences(side))
            }
        };
        log_likelihood - self.length_fit()
    }

    fn llr(&self, side: Side) -> f32 {
        self.words[side].iter().map(|word| word.llr).sum()
    }

    fn score(&self, side: Side) -> f32 {
        ratio(self.llr(side), (self.words[side].len() as f32).sqrt())
    }

    fn excess_of(&self, side: Side) -> f32 {
        if side == Side::Target { self.excess } else { -self.excess }
    }

    fn length_fit(&self) -> f32 {
        self.lengths.log_density(self.excess, self.pair)
    }

    fn length_fit_with(&self, side: Side, text: &str) -> f32 {
        let mut texts = self.pair.sides.as_ref().map(|passage| passage.text);
        texts[side] = text;
        self.lengths.log_density(self.lengths.excess(texts), self.pair)
    }

    fn sentence_starts(&self, side: Side) -> impl Iterator<Item = usize> {
        let words = &self.pair.sides[side].words;
        (0..words.len()).filter(|&at| words[at].starts_sentence)
    }

    fn has_more_sentences(&self, side: Side) -> bool {
        self.pair.sides[side].sentence_count() > self.pair.sides[side.other()].sentence_count()
    }

    fn is_open(&self, side: Side) -> bool {
        !self.pair.sides[side].is_closed() && self.pair.sides[side.other()].is_closed()
    }

    /// The mean of a function of each link's shift, weighted by its LLR and smoothed towards `prior`.
    fn mean_over_links(&self, value: impl Fn(f32) -> f32, prior: f32) -> f32 {
        let (mut sum, mut total) = (CLASSIFIER.prior_link_llr * prior, CLASSIFIER.prior_link_llr);
        for (side, direction) in [(Side::Source, 1.0), (Side::Target, -1.0)] {
            for (at, word) in self.words[side].iter().enumerate() {
                if let Some(partner) = word.partner {
                    sum +=
                        word.llr.max(0.0) * value(direction * (partner - self.pair.sides[side].position(at)));
                    total += word.llr.max(0.0);
                }
            }
        }
        sum / total
    }
}

/// A bit for each kind of punctuation that translations tend to keep.
fn marks(text: &str) -> u8 {
    let bit = |character: char| match character {
        '?' | '？' | '؟' => 1,
        '!' | '！' => 2,
        '"' | '“' | '”' | '„' | '«' | '»' | '「' | '」' => 4,
        '(' | '（' => 8,
        _ => 0,
    };
    text.chars().map(bit).fold(0, |bits, bit| bits | bit)
}

fn deficit(words: &[WordEvidence]) -> f32 {
    words.iter().map(|word| CLASSIFIER.translated_llr - word.llr).sum()
}

/// The largest deficit of the first so many words.
fn largest_deficit<'a>(words: impl Iterator<Item = &'a WordEvidence>) -> f32 {
    let running = words.scan(0.0, |sum, word| {
        *sum += CLASSIFIER.translated_llr - word.llr;
        Some(*sum)
    });
    running.fold(0.0, f32::max)
}
