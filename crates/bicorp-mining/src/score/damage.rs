//! The kinds of damage that the classifier tells from a sound pair, and synthetic examples of each, as Bicleaner
//! makes them.

use bicorp_base::{Both, Side};
use bicorp_math::random::Random;
use rand::RngExt;

use super::pair::Pair;
use super::parameters::SYNTHESIS;
use super::passage::Passage;
use super::verdict::Verdict;

#[derive(Clone, Copy, Debug)]
pub(super) enum Damage {
    /// The sides do not belong together.
    Misaligned,
    Truncated(Side),
    ExtraSentence(Side),
}

pub(super) const KINDS: usize = 5;
pub(super) const DAMAGES: [Damage; KINDS] = [
    Damage::Misaligned,
    Damage::Truncated(Side::Source),
    Damage::Truncated(Side::Target),
    Damage::ExtraSentence(Side::Source),
    Damage::ExtraSentence(Side::Target),
];
/// The position of [`Damage::Misaligned`] among them.
pub(super) const MISALIGNED: usize = 0;

impl Damage {
    pub fn verdict(self) -> Verdict {
        match self {
            Damage::Misaligned => Verdict::Unlikely,
            Damage::Truncated(_) => Verdict::Truncated,
            Damage::ExtraSentence(_) => Verdict::ExtraSentence,
        }
    }

    /// The texts of a pair with this damage. Any text that it needs comes from `other`.
    pub fn apply(self, pair: &Pair, other: &Pair, random: &mut Random) -> Option<Both<String>> {
        let mut texts = pair.sides.as_ref().map(|passage| passage.text.to_owned());
        let is_variant = random.random_bool(SYNTHESIS.variant_rate);
        match self {
            Damage::Misaligned => texts.target = with_numbers_of(&other.sides.target, &pair.sides.target),
            Damage::Truncated(side) => {
                let passage = &pair.sides[side];
                let ending = if is_variant { passage.ending() } else { "" };
                texts[side] =
                    first_words(passage, random.random_range(SYNTHESIS.kept_share))?.to_owned() + ending;
            }
            Damage::ExtraSentence(side) => {
                let (own, extra) = (pair.sides[side].text, other.sides[side].text);
                texts[side] = if is_variant { format!("{extra} {own}") } else { format!("{own} {extra}") };
            }
        }
        Some(texts)
    }
}

/// A passage with the numbers of another in place of its own. A rule rejects wrong pairs whose numbers differ, so
/// those that reach the classifier agree in them, and it must not learn to trust that.
fn with_numbers_of(passage: &Passage, other: &Passage) -> String {
    let mut text = passage.text.to_owned();
    for (own, new) in passage.numbers.iter().zip(&other.numbers).rev() {
        text.replace_range(own.span.clone(), &other.text[new.span.clone()]);
    }
    text
}

fn first_words<'a>(passage: &Passage<'a>, share: f32) -> Option<&'a str> {
    let last = ((passage.words.len() as f32 * share) as usize).checked_sub(1)?;
    Some(&passage.text[..passage.words[last].span.end])
}
