//! Works out the expression in C by which a PO file's `Plural-Forms` chooses a translation for a number.

/// Binary operators, from the loosest to the tightest. A longer one stands before its prefix.
const OPERATORS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];

/// Several times the longest in use. It bounds the recursion.
const MAX_LENGTH: usize = 1000;
const MAX_DEPTH: usize = 32;

/// The number of the form for `n`, if the expression is sound.
pub(super) fn form(expression: &str, n: u64) -> Option<usize> {
    let compact: String = expression.split_whitespace().collect();
    let mut parser = Parser { rest: Some(&*compact).filter(|text| text.len() <= MAX_LENGTH)?, n, depth: 0 };
    let value = parser.conditional()?;
    parser.rest.is_empty().then_some(value as usize)
}

struct Parser<'a> {
    rest: &'a str,
    n: u64,
    depth: usize,
}

impl Parser<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn conditional(&mut self) -> Option<u64> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= MAX_DEPTH)?;
        let mut value = self.binary(0)?;
        if self.take("?") {
            let if_true = self.conditional()?;
            let if_false = self.take(":").then(|| self.conditional())??;
            value = if value != 0 { if_true } else { if_false };
        }
        self.depth -= 1;
        Some(value)
    }

    fn binary(&mut self, level: usize) -> Option<u64> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.binary(level + 1)?;
        while let Some(&operator) = operators.iter().find(|operator| self.take(operator)) {
            left = apply(left, operator, self.binary(level + 1)?)?;
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<u64> {
        if self.take("!") {
            return Some(u64::from(self.operand()? == 0));
        }
        if self.take("(") {
            return self.conditional().filter(|_| self.take(")"));
        }
        if self.take("n") {
            return Some(self.n);
        }
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let (number, rest) = self.rest.split_at(digits);
        self.rest = rest;
        number.parse().ok()
    }
}

fn apply(left: u64, operator: &str, right: u64) -> Option<u64> {
    Some(match operator {
        "||" => u64::from(left != 0 || right != 0),
        "&&" => u64::from(left != 0 && right != 0),
        "==" => u64::from(left == right),
        "!=" => u64::from(left != right),
        "<=" => u64::from(left <= right),
        ">=" => u64::from(left >= right),
        "<" => u64::from(left < right),
        ">" => u64::from(left > right),
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        "/" => left.checked_div(right)?,
        _ => left.checked_rem(right)?,
    })
}

#[cfg(test)]
mod tests {
    use super::form;

    #[test]
    fn numbers_get_their_forms() {
        let russian = "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2";
        assert_eq!([1, 3, 5, 11, 21].map(|n| form(russian, n).unwrap()), [0, 1, 2, 2, 0]);
        assert_eq!(form("n==0 ? 0 : n==1 ? 1 : 2", 1), Some(1));
        assert_eq!(form("!(n > 1)", 1), Some(1));
        for unsound in ["EXPRESSION", "n % 0", "(n", "n ? 1", &"(".repeat(500)] {
            assert_eq!(form(unsound, 1), None);
        }
    }
}
