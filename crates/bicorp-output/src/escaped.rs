//! Text inside XML.

use std::fmt::{self, Write};

/// Shows text so that it stays text in an element or a quoted attribute. Characters that XML 1.0 forbids
/// are dropped, since no escape can carry them.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => formatter.write_str("&amp;"),
            '<' => formatter.write_str("&lt;"),
            '>' => formatter.write_str("&gt;"),
            '"' => formatter.write_str("&quot;"),
            // Written plainly, a reader would turn these into other white space.
            '\t' | '\n' | '\r' => write!(formatter, "&#{};", u32::from(c)),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => Ok(()),
            c => formatter.write_char(c),
        })
    }
}
