//! Where the sentences of a paragraph end.

use super::asides::is_in_aside;
use super::full_stop::Paragraph;
use super::stops::{Mark, Stop, is_east_asian, is_small_letter, is_stop, stops};
use super::{Splitter, thai};

impl Splitter<'_> {
    /// The ends of all sentences but the last, in order.
    pub(super) fn ends(&self, text: &str) -> Vec<usize> {
        let (paragraph, mut ends) = (Paragraph::new(text), Vec::new());
        for stop in stops(text).filter(|stop| !stop.after.is_empty()) {
            let sentence = &stop.before[ends.last().copied().unwrap_or(0)..];
            if self.is_end(&stop, sentence, &paragraph) && !is_in_aside(sentence, &stop) {
                ends.push(stop.end);
            }
        }
        thai::add_ends(text, &mut ends);
        ends
    }

    /// `sentence` runs from the last end to the stop.
    fn is_end(&self, stop: &Stop, sentence: &str, paragraph: &Paragraph) -> bool {
        let Some(next) = stop.following() else { return false };
        // Of `?».` or `... !`, the last mark decides.
        let later = stop.after.trim_start();
        if later.starts_with(is_stop) && !later.trim_start_matches(is_stop).starts_with(is_small_letter) {
            return false;
        }
        // Japanese and Korean attach a particle to the quotation that a verb reports.
        if stop.is_closed && stop.after.starts_with(['と', 'っ', 'を', '라', '고', '며', '는', '하'])
        {
            return false;
        }
        match stop.mark {
            Mark::Final => true,
            Mark::FullStop => self.is_final_full_stop(stop, sentence, next, paragraph),
            Mark::Tone if stop.is_spaced() => {
                !next.starts_with(is_small_letter) || paragraph.is_in_lower_case()
            }
            // Chinese has its ellipses inside sentences, and an address has its question mark.
            Mark::Tone => {
                let is_ellipsis = paragraph.text[stop.before.len()..].starts_with(['.', '…']);
                let is_word = || {
                    let mut letters = next.chars();
                    let (first, second) = (letters.next().unwrap_or(' '), letters.next().unwrap_or(' '));
                    first.is_alphabetic() && !is_small_letter(first) && !second.is_uppercase()
                };
                let is_unspaced_script = stop.before.ends_with(is_east_asian);
                !is_ellipsis && (is_unspaced_script || (is_word() && !stop.is_in_address()))
            }
        }
    }
}
