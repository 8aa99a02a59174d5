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
#[derive(Clone, Debug, Default)]
pub(crate) struct Packed {
    pub bytes: Vec<u8>,
    pub count: usize,
    last_sentence: u32,
}

impl Packed {
    pub fn of(places: impl IntoIterator<Item = Place>) -> Packed {
        let mut packed = Packed::default();
        places.into_iter().for_each(|place| packed.push(place));
        packed
    }

    pub fn of_bytes(bytes: &[u8]) -> Packed {
        let (count, last_sentence) =
            unpack(bytes).fold((0, 0), |(count, _), place| (count + 1, place.sentence));
        Packed { bytes: bytes.into(), count, last_sentence }
    }

    #[inline]
    pub fn push(&mut self, place: Place) {
        self.push_step(place.sentence);
        self.push_number(place.word << 1 | u32::from(place.follows_break));
        self.count += 1;
    }

    /// Appends the places of `later`, whose sentence 0 is `first_sentence`. Only its first step changes.
    pub fn append(&mut self, later: &Packed, first_sentence: u32) {
        let mut rest = later.bytes.iter();
        let Some(sentence) = next_number(&mut rest) else { return };
        self.push_step(first_sentence + sentence);
        self.bytes.extend_from_slice(rest.as_slice());
        (self.count, self.last_sentence) = (self.count + later.count, first_sentence + later.last_sentence);
    }

    fn push_step(&mut self, sentence: u32) {
        let last = std::mem::replace(&mut self.last_sentence, sentence);
        self.push_number(sentence.wrapping_sub(last));
    }

    fn push_number(&mut self, mut number: u32) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }
}

pub(crate) fn unpack(bytes: &[u8]) -> impl Iterator<Item = Place> {
    let (mut bytes, mut sentence) = (bytes.iter(), 0_u32);
    std::iter::from_fn(move || {
        sentence = sentence.wrapping_add(next_number(&mut bytes)?);
        next_number(&mut bytes).map(|word| Place { sentence, word: word >> 1, follows_break: word & 1 == 1 })
    })
}

#[inline]
fn next_number(bytes: &mut std::slice::Iter<u8>) -> Option<u32> {
    let mut number = 0;
    for shift in (0..u32::BITS).step_by(7) {
        let byte = *bytes.next()?;
        number |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
    }
    Some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_come_back_from_their_bytes() {
        let places = [(0, 0, true), (0, 64, false), (128, 3, false), (u32::MAX, 70_000, true)]
            .map(|(sentence, word, follows_break)| Place { sentence, word, follows_break });
        let bytes = Packed::of(places).bytes;
        assert_eq!(bytes[..8], [0, 1, 0, 0x80, 1, 0x80, 1, 6]);
        assert_eq!(unpack(&bytes).collect::<Vec<_>>(), places);
    }

    #[test]
    fn appended_places_are_as_if_packed_together() {
        let packed = |sentences: &[u32]| {
            Packed::of(sentences.iter().map(|&sentence| Place { sentence, word: 3, follows_break: false }))
        };
        let mut joined = Packed::of_bytes(&packed(&[2, 90]).bytes);
        joined.append(&packed(&[130, 131]), 100);
        joined.append(&packed(&[0]), 400);
        assert_eq!((joined.bytes, joined.count), (packed(&[2, 90, 230, 231, 400]).bytes, 5));
    }
}
