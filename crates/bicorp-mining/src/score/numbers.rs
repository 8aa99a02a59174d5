//! Whether the two sides of a pair give different numbers.
//!
//! A number on one side only proves nothing, since the other may have it in words. A fault needs one on each side
//! that nothing on the other accounts for.

use bicorp_base::{Both, Side};
use bicorp_text::{Decimal, Number, NumberKind};

use super::parameters::NUMBERS;
use super::passage::Passage;

/// Units that translators convert, and their size in metric units up to a power of ten. `square` is the square
/// mile, and the gallon and the pint lie between the British and the American.
const IMPERIAL_UNITS: [(&str, f64); 11] = [
    ("mile miles mi mph", 1.609),
    ("square sq", 2.59),
    ("yard yards yd", 0.9144),
    ("foot feet ft", 0.3048),
    ("inch inches", 2.54),
    ("pound pounds lb lbs", 0.4536),
    ("ounce ounces oz", 28.35),
    ("stone", 6.35),
    ("gallon gallons", 4.0),
    ("pint pints", 0.52),
    ("acre acres", 0.4047),
];
const FAHRENHEIT: &str = "f fahrenheit degrees";
const AMBIGUOUS_MAGNITUDES: &str = "k m mm mn b bn md mds tn lakh lakhs crore crores";

pub(super) fn numbers_differ(sides: Both<&Passage>) -> bool {
    let unmatched = unmatched(sides);
    if unmatched.source.is_empty() || unmatched.target.is_empty() {
        return false;
    }
    // A side may repeat a number where the other has a pronoun. That and a small number in words are no fault.
    let absent = Both::from_fn(|side| {
        let is_absent =
            |number: &&Number| sides[side.other()].numbers.iter().all(|other| other.key != number.key);
        unmatched[side].iter().copied().filter(is_absent).collect::<Vec<_>>()
    });
    let is_large = |number: &&Number| number.key.to_f64() > NUMBERS.max_spelt_out;
    Side::BOTH.iter().all(|&side| !absent[side].is_empty())
        || absent.source.iter().chain(&absent.target).any(is_large)
}

/// The numbers of each side that are left when equal ones are paired off, months aside.
pub(super) fn unmatched<'a>(sides: Both<&'a Passage>) -> Both<Vec<&'a Number>> {
    let mut left = sides.map(|passage| passage.numbers.iter().collect::<Vec<_>>());
    pair_off(&mut left, |one, other| one.key == other.key && one.kind == other.kind);
    pair_off(&mut left, |one, other| one.key == other.key);
    pair_off(&mut left, |source, target| {
        source.agrees_with(target)
            || lacks_magnitude(sides.source, source, target)
            || lacks_magnitude(sides.target, target, source)
    });
    // What one side reads as a number may be a list of the other's: `12,13` and `12, 13`.
    for side in Side::BOTH {
        let is_there = |&part: &Decimal| left[side.other()].iter().any(|other| other.may_be(part));
        let is_list = |number: &Number| !number.parts.is_empty() && number.parts.iter().all(is_there);
        let (lists, rest): (Vec<&Number>, _) = left[side].iter().partition(|number| is_list(number));
        left[side] = rest;
        let parts: Vec<Decimal> = lists.iter().flat_map(|list| &list.parts).copied().collect();
        left[side.other()].retain(|other| !parts.iter().any(|&part| other.may_be(part)));
    }
    pair_off(&mut left, |source, target| {
        is_converted(sides.source.text, source, target) || is_converted(sides.target.text, target, source)
    });
    left.map(|numbers| numbers.into_iter().filter(|number| number.kind != NumberKind::Month).collect())
}

/// Removes each source number with the first target number that it matches.
fn pair_off(numbers: &mut Both<Vec<&Number>>, is_match: impl Fn(&Number, &Number) -> bool) {
    let Both { source, target } = numbers;
    source.retain(|one| {
        let partner = target.iter().position(|other| is_match(one, other));
        partner.map(|at| target.remove(at)).is_none()
    });
}

/// Whether the `short` number of a passage is `long` before a magnitude that was not taken into it: one in a language
/// whose words are unknown, an ambiguous one as in `125m`, or that of a range as in "2 to 3 million".
fn lacks_magnitude(passage: &Passage, short: &Number, long: &Number) -> bool {
    let (small, large) = (short.key.to_f64(), long.key.to_f64());
    if short.key.significant_digits() != long.key.significant_digits()
        || small >= 1000.0
        || large <= 999.0 * small
    {
        return false;
    }
    let ends_range = |next: &Number| {
        next.span.start >= short.span.end
            && words(&passage.text[short.span.end..next.span.start]).count() <= NUMBERS.unit_reach
            && next.key.to_f64() > large
    };
    let is_ambiguous = |word: &str| AMBIGUOUS_MAGNITUDES.split(' ').any(|one| one.eq_ignore_ascii_case(word));
    !passage.knows_magnitudes
        || words(&passage.text[short.span.end..]).next().is_some_and(is_ambiguous)
        || passage.numbers.iter().any(ends_range)
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether `text` gives `imperial` a unit in which it is about `metric`.
fn is_converted(text: &str, imperial: &Number, metric: &Number) -> bool {
    let words = words(&text[imperial.span.end..]).take(NUMBERS.unit_reach);
    let has_unit =
        |names: &str| words.clone().any(|word| names.split(' ').any(|name| name.eq_ignore_ascii_case(word)));
    let (imperial, metric) = (imperial.key.to_f64(), metric.key.to_f64());
    let is_about = |exact: f64| {
        let log_ratio = (exact / metric).log10();
        (exact - metric).abs() < 1.0 || (log_ratio - log_ratio.round()).abs() < NUMBERS.rounding
    };
    IMPERIAL_UNITS.iter().any(|&(names, size)| is_about(imperial * size) && has_unit(names))
        || (is_about(((imperial - 32.0) / 1.8).abs()) && has_unit(FAHRENHEIT))
}

#[cfg(test)]
mod tests {
    use bicorp_text::{Analysis, Analyzer};

    use super::super::pair::PairReader;
    use super::*;

    fn differ(english: &str, french: &str) -> bool {
        let analyzers =
            Both::new("en", "fr").map(|tag| Analyzer::new(tag.parse().unwrap(), Analysis::Standard));
        numbers_differ(PairReader::new(analyzers.as_ref()).passages(Both::new(english, french)).as_ref())
    }

    #[test]
    fn another_value_is_a_fault() {
        assert!(differ("It opens in 2041.", "Il ouvre en 1941."));
        assert!(differ("30 of the 200 beds", "200 des 200 lits"));
        assert!(differ("7.5 million", "7,5 milliards"));
        assert!(differ("5.5 tonnes", "8,5 tonnes"));
        assert!(differ("on 11 June 2020", "le 20 juin 2020"));
        assert!(differ("a 40-mile race", "une course de 90 miles"));
        assert!(differ("It killed 5 people.", "Il a tué 5 000 personnes."));
        assert!(differ("form B12", "formulaire B13"));
        assert!(differ("at 3:30 p.m.", "à 16 h 30"));
    }

    #[test]
    fn another_way_of_writing_is_none() {
        assert!(!differ("Twelve of 2,150 came on 4 March.", "12 sur 2 150 sont venus le 04/03."));
        assert!(!differ("2 to 4 inches of rain", "5 à 10 cm de pluie"));
        assert!(!differ("£125m in the 1980s", "125 000 000 £ dans les années 80"));
        assert!(!differ("2 to 3 million", "de 2 000 000 à 3 000 000"));
        assert!(!differ("see [12,13]", "voir [12, 13]"));
        assert!(!differ(
            "Line 14 has three stops. Line 14 is new.",
            "La ligne 14 a 3 arrêts. Elle est neuve."
        ));
    }
}
