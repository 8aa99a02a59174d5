//! The tokens of Rich Text Format.

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    Open,
    Close,
    /// A control word such as `\f2`, or a control symbol such as `\~`.
    Control(&'a str, Option<i32>),
    /// A byte of text, in the code page of the present font.
    Byte(u8),
}

pub(super) struct Tokens<'a>(pub &'a [u8]);

impl<'a> Tokens<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        let taken;
        (taken, self.0) = self.0.split_at(count.min(self.0.len()));
        taken
    }

    fn take_ascii(&mut self, count: usize) -> &'a str {
        str::from_utf8(self.take(count)).unwrap_or_default()
    }

    /// What follows a backslash.
    fn control(&mut self) -> Token<'a> {
        let letters = self.0.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        if letters == 0 {
            return match self.take_ascii(1) {
                "'" => {
                    u8::from_str_radix(self.take_ascii(2), 16).map_or(Token::Control("", None), Token::Byte)
                }
                symbol @ ("\\" | "{" | "}") => Token::Byte(symbol.as_bytes()[0]),
                "\n" | "\r" => Token::Control("par", None),
                symbol => Token::Control(symbol, None),
            };
        }
        let name = self.take_ascii(letters);
        let sign = usize::from(matches!(self.0, [b'-', b'0'..=b'9', ..]));
        let digits = self.0[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let number: Option<i32> = self.take_ascii(sign + digits).parse().ok();
        self.take(usize::from(self.0.starts_with(b" ")));
        if name == "bin" {
            self.take(number.and_then(|count| count.try_into().ok()).unwrap_or(0));
        }
        Token::Control(name, number)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            return Some(match *self.take(1).first()? {
                b'{' => Token::Open,
                b'}' => Token::Close,
                b'\\' => self.control(),
                b'\n' | b'\r' | 0 => continue,
                byte => Token::Byte(byte),
            });
        }
    }
}
