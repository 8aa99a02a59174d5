//! How a sentence ends. A heading is a paragraph that ends in no mark.

use super::keys::mark;
use super::parameters::ENDINGS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Stop,
    Question,
    Exclamation,
    Colon,
    /// A semicolon, a comma, or a stop before a small letter.
    Pause,
    None,
}

pub(super) const MARKS: usize = 6;
/// The marks, and then a paragraph's end with a mark and without; each for long sentences and for short.
pub(super) const KINDS: usize = 2 * (MARKS + 2);
const FULL_STOPS: [char; 11] = ['.', '。', '．', '…', '।', '॥', '۔', '։', '።', '။', '។'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ending {
    pub mark: Mark,
    pub ends_paragraph: bool,
    is_short: bool,
}

impl Ending {
    pub fn new(sentence: &str, length: f32, next: &str, ends_paragraph: bool) -> Ending {
        let ending = |character: char| match mark(character) {
            Some('?') => Some(Mark::Question),
            Some('!') => Some(Mark::Exclamation),
            Some(':') => Some(Mark::Colon),
            Some(';' | ',') => Some(Mark::Pause),
            _ if !FULL_STOPS.contains(&character) => None,
            _ if next.starts_with(char::is_lowercase) => Some(Mark::Pause),
            _ => Some(Mark::Stop),
        };
        let mark = sentence.chars().rev().take_while(|c| !c.is_alphanumeric()).find_map(ending);
        Ending { mark: mark.unwrap_or(Mark::None), ends_paragraph, is_short: length < ENDINGS.short_letters }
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
