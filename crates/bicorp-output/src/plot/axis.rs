//! One axis of a plot: a range with round ends, its ticks, and where a value falls.

/// Intervals between ticks that an axis aims for.
const INTERVALS: f64 = 6.0;

/// A difference below this share of a value is rounding, and must not add a tick.
const ROUNDING: f64 = 1e-6;

pub(super) struct Axis {
    step: f64,
    /// The first and last tick, in steps from 0.
    first: i64,
    last: i64,
    /// Their places in pixels.
    start: f64,
    end: f64,
}

impl Axis {
    /// An axis between two pixels that holds all the values.
    pub fn new(values: impl Iterator<Item = f64>, start: f64, end: f64) -> Axis {
        let extremes = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (mut low, mut high) = extremes.unwrap_or_default();
        if high - low <= ROUNDING * high.abs() {
            (low, high) = (low.floor(), low.floor() + 1.0);
        }
        let least = (high - low) / INTERVALS;
        let power = 10_f64.powf(least.log10().floor());
        let step = power * [1.0, 2.0, 5.0].into_iter().find(|round| round * power >= least).unwrap_or(10.0);
        let (first, last) = ((low / step + ROUNDING).floor() as i64, (high / step - ROUNDING).ceil() as i64);
        Axis { step, first, last, start, end }
    }

    /// The pixel of a value.
    pub fn pixel(&self, value: f64) -> f64 {
        let share = (value / self.step - self.first as f64) / (self.last - self.first) as f64;
        self.start + share * (self.end - self.start)
    }

    /// Each tick's pixel and label.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10() - ROUNDING).ceil().max(0.0) as usize;
        let values = (self.first..=self.last).map(|tick| tick as f64 * self.step);
        values.map(move |value| (self.pixel(value), format!("{value:.decimals$}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64]) -> String {
        let axis = Axis::new(values.iter().copied(), 0.0, 1.0);
        axis.ticks().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_enclose_the_values() {
        assert_eq!(labels(&[0.17, 0.43]), "0.15 0.20 0.25 0.30 0.35 0.40 0.45");
        assert_eq!(labels(&[-30.0, 4735.0]), "-1000 0 1000 2000 3000 4000 5000");
    }

    #[test]
    fn one_value_or_none_still_gives_a_range() {
        assert_eq!(labels(&[0.5]), "0.0 0.2 0.4 0.6 0.8 1.0");
        assert_eq!(labels(&[]), labels(&[0.5]));
    }
}
