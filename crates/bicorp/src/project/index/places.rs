//! Where a word stands, and lists of such places as bytes.

/// One occurrence of a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub sentence: u32,
    /// How many words come before it in the sentence.
    pub word: u32,
    /// Whether punctuation parts it from the word before, so that no phrase runs across.
    pub follows_break: bool,
}

/// Ascending places, each as two LEB128 numbers: the step from the sentence before, and twice its word plus its break.
pub(crate) fn pack(places: impl IntoIterator<Item = Place>) -> Vec<u8> {
    let (mut bytes, mut sentence) = (Vec::new(), 0);
    for place in places {
        let step = place.sentence.wrapping_sub(std::mem::replace(&mut sentence, place.sentence));
        for mut number in [step, place.word << 1 | u32::from(place.follows_break)] {
            while number >= 0x80 {
                bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            bytes.push(number as u8);
        }
    }
    bytes
}

pub(crate) fn unpack(bytes: &[u8]) -> impl Iterator<Item = Place> {
    let (mut bytes, mut sentence) = (bytes.iter(), 0_u32);
    let mut number = move || {
        let mut number = 0;
        for shift in (0..u32::BITS).step_by(7) {
            let byte = *bytes.next()?;
            number |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        Some(number)
    };
    std::iter::from_fn(move || {
        sentence = sentence.wrapping_add(number()?);
        number().map(|word| Place { sentence, word: word >> 1, follows_break: word & 1 == 1 })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_come_back_from_their_bytes() {
        let places = [(0, 0, true), (0, 64, false), (128, 3, false), (u32::MAX, 70_000, true)]
            .map(|(sentence, word, follows_break)| Place { sentence, word, follows_break });
        let bytes = pack(places);
        assert_eq!(bytes[..8], [0, 1, 0, 0x80, 1, 0x80, 1, 6]);
        assert_eq!(unpack(&bytes).collect::<Vec<_>>(), places);
    }
}
