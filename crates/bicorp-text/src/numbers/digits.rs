//! The decimal digits of any script.

pub(super) fn is_digit(character: char) -> bool {
    digit_value(character).is_some()
}

/// The zero of each script of the Basic Multilingual Plane that has decimal digits in living use.
const ZEROS: [u32; 25] = [
    0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6, 0xe50, 0xed0,
    0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1b50, 0x1c50, 0xff10,
];

#[inline]
pub(super) fn digit_value(character: char) -> Option<u64> {
    if character.is_ascii() {
        return character.to_digit(10).map(u64::from);
    }
    let code = character as u32;
    let zero = ZEROS[..ZEROS.partition_point(|&zero| zero <= code)].last()?;
    (code - zero < 10).then(|| u64::from(code - zero))
}

/// Where the next digit is. Only the bytes with which a digit can begin are decoded.
#[inline]
pub(super) fn find_digit(text: &str, from: usize) -> Option<usize> {
    let may_begin_digit = |byte: u8| matches!(byte, b'0'..=b'9' | 0xd9 | 0xdb | 0xdf..=0xe1 | 0xef);
    let mut bytes = (from..).zip(&text.as_bytes()[from..]);
    bytes.find(|&(at, &byte)| may_begin_digit(byte) && text[at..].starts_with(is_digit)).map(|(at, _)| at)
}
