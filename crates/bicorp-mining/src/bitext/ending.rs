//! How a sentence ends. A heading is a paragraph that ends in no mark.

use strum::EnumCount;

use super::parameters::ENDINGS;
use crate::sentences::marks;

#[derive(Clone, Copy, Debug, PartialEq, EnumCount)]
pub(super) enum Mark {
    Stop,
    Question,
    Exclamation,
    Colon,
    /// A semicolon, a comma, or a false end: a small letter follows, or nothing but closing marks.
    Pause,
    None,
}

impl Mark {
    fn of(character: char) -> Option<Mark> {
        let like = [
            ('?', Mark::Question),
            ('!', Mark::Exclamation),
            (':', Mark::Colon),
            (';', Mark::Pause),
            (',', Mark::Pause),
        ];
        let found = like.into_iter().find(|&(plain, _)| marks::of(plain) == marks::of(character));
        found.map(|(_, mark)| mark).or(FULL_STOPS.contains(&character).then_some(Mark::Stop))
    }
}

pub(super) const MARKS: usize = Mark::COUNT;
/// The marks, and then a paragraph's end with a mark and without; each for long sentences and for short.
pub(super) const KINDS: usize = 2 * (MARKS + 2);
const CLOSING_MARKS: &str = "!?.)»”’\"";
const FULL_STOPS: [char; 11] = ['.', '。', '．', '…', '।', '॥', '۔', '։', '።', '။', '។'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ending {
    pub mark: Mark,
    pub ends_paragraph: bool,
    is_short: bool,
}

impl Ending {
    pub fn new(sentence: &str, length: f32, next: &str, ends_paragraph: bool) -> Ending {
        let closing = sentence.chars().rev().take_while(|character| !character.is_alphanumeric());
        let is_stray_marks =
            !next.is_empty() && next.chars().all(|c| c.is_whitespace() || CLOSING_MARKS.contains(c));
        let mark = match closing.filter_map(Mark::of).next() {
            Some(Mark::Colon) => Mark::Colon,
            _ if next.starts_with(char::is_lowercase) || is_stray_marks => Mark::Pause,
            mark => mark.unwrap_or(Mark::None),
        };
        Ending { mark, ends_paragraph, is_short: length < ENDINGS.short_letters }
    }

    /// Its number among the [`KINDS`].
    pub fn kind(self) -> usize {
        let end = if self.ends_paragraph {
            MARKS + usize::from(self.mark == Mark::None)
        } else {
            self.mark as usize
        };
        2 * end + usize::from(self.is_short)
    }

    /// The prior probability that it closes its bead, is joined to the next, and has no counterpart.
    pub fn roles(self) -> [f32; 3] {
        let joined = match self.mark {
            _ if self.ends_paragraph => ENDINGS.joined_at_paragraph,
            Mark::Stop | Mark::Question | Mark::Exclamation => ENDINGS.joined_at_stop,
            Mark::Colon | Mark::Pause => ENDINGS.joined_at_pause,
            Mark::None => ENDINGS.joined_at_no_mark,
        };
        let alone = if self.mark == Mark::None { ENDINGS.alone_with_no_mark } else { ENDINGS.alone };
        let factors = if self.is_short { (ENDINGS.short_joined, ENDINGS.short_alone) } else { (1.0, 1.0) };
        let odds = [1.0 - joined - alone, factors.0 * joined, factors.1 * alone];
        odds.map(|one| one / odds.iter().sum::<f32>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ending_is_the_last_mark_in_any_script() {
        let marks =
            [("« Qui ? »", "Lui"), ("他来了。”", "好"), ("Um 60 ft.", "erhöht"), ("Part 2.1 (new)", "It")];
        let found = marks.map(|(sentence, next)| Ending::new(sentence, 9.0, next, false).mark);
        assert_eq!(found, [Mark::Question, Mark::Stop, Mark::Pause, Mark::None]);
    }
}
