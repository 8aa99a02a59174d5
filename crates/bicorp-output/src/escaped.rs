//! Text inside XML.

use std::fmt;

/// Shows text so that it stays text in an element or a quoted attribute. Characters that XML 1.0 forbids
/// are dropped, since no escape can carry them.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let is_special =
            |c: char| matches!(c, '&' | '<' | '>' | '"' | '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}');
        let mut written = 0;
        for (at, special) in self.0.match_indices(is_special) {
            formatter.write_str(&self.0[written..at])?;
            formatter.write_str(match special {
                "&" => "&amp;",
                "<" => "&lt;",
                ">" => "&gt;",
                "\"" => "&quot;",
                // Written plainly, a reader would turn these into other white space.
                "\t" => "&#9;",
                "\n" => "&#10;",
                "\r" => "&#13;",
                _ => "",
            })?;
            written = at + special.len();
        }
        formatter.write_str(&self.0[written..])
    }
}
