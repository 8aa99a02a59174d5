//! Exact decimal values.

use std::fmt;

/// An exact decimal, `digits × 10^exponent`, with no trailing zero in `digits`. It is shown in plain ASCII.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Decimal {
    digits: u64,
    pub(super) exponent: i32,
}

impl Decimal {
    pub fn new(mut digits: u64, mut exponent: i32) -> Decimal {
        while digits != 0 && digits.is_multiple_of(10) {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        Decimal { digits, exponent: if digits == 0 { 0 } else { exponent } }
    }

    /// Its digits without leading or trailing zeros: 25 for 2.5 and for 2,500,000.
    pub fn significant_digits(self) -> u64 {
        self.digits
    }

    pub fn to_f64(self) -> f64 {
        self.digits as f64 * 10f64.powi(self.exponent)
    }

    pub(super) fn times_ten_to(self, power: i32) -> Decimal {
        Decimal::new(self.digits, self.exponent + power)
    }

    pub(super) fn checked_add(self, other: Decimal) -> Option<Decimal> {
        let exponent = self.exponent.min(other.exponent);
        let aligned =
            |term: Decimal| term.digits.checked_mul(10u64.checked_pow((term.exponent - exponent) as u32)?);
        Some(Decimal::new(aligned(self)?.checked_add(aligned(other)?)?, exponent))
    }
}

impl From<u64> for Decimal {
    fn from(integer: u64) -> Decimal {
        Decimal::new(integer, 0)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let places = self.exponent.unsigned_abs() as usize;
        if self.exponent >= 0 {
            return write!(formatter, "{}{}", self.digits, "0".repeat(places));
        }
        let padded =
            format!("{}{}", "0".repeat((places + 1).saturating_sub(length(self.digits))), self.digits);
        let (whole, fraction) = padded.split_at(padded.len() - places);
        write!(formatter, "{whole}.{fraction}")
    }
}

pub(super) fn length(digits: u64) -> usize {
    digits.checked_ilog10().unwrap_or(0) as usize + 1
}
