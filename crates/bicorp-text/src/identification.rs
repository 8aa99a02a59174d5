//! Language identification by stop words, between the two languages of a pair. Half-translated manuals and
//! web sites hold much of the other language.

use crate::analyzer::Analyzer;
use crate::parameters::IDENTIFICATION;

/// The language that has a word among its stop words, if only one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordLanguage {
    Own,
    Other,
    Either,
}

/// Two languages that their stop words tell apart.
pub struct StopWordIdentifier<'a> {
    own: &'a Analyzer,
    other: &'a Analyzer,
}

impl<'a> StopWordIdentifier<'a> {
    /// `None` if the stop lists are too short or too alike.
    pub fn new(own: &'a Analyzer, other: &'a Analyzer) -> Option<StopWordIdentifier<'a>> {
        let [listed, others] = [own, other].map(|analyzer| analyzer.listed_stop_words().count());
        let shared = own.listed_stop_words().filter(|word| other.is_stop_word(word)).count();
        (listed >= IDENTIFICATION.min_stop_list && shared * IDENTIFICATION.shared_one_in < listed.min(others))
            .then_some(StopWordIdentifier { own, other })
    }

    pub fn of(&self, word: &str) -> WordLanguage {
        // A lone letter is as often an initial or an option of a command.
        match (word.len(), self.own.is_stop_word(word), self.other.is_stop_word(word)) {
            (2.., true, false) => WordLanguage::Own,
            (2.., false, true) => WordLanguage::Other,
            _ => WordLanguage::Either,
        }
    }

    /// Whether a text is in the other language.
    pub fn is_foreign(&self, text: &str) -> bool {
        let mut languages = Vec::new();
        self.own.find_words(text, |word| languages.push(self.of(&text[word])));
        is_foreign_passage(languages)
    }
}

/// Whether the words of a passage show it to be in the other language.
pub fn is_foreign_passage(words: impl IntoIterator<Item = WordLanguage>) -> bool {
    let mut counts = [0; 3];
    words.into_iter().for_each(|language| counts[language as usize] += 1);
    let [own, other, _] = counts;
    other >= IDENTIFICATION.min_foreign_words && other > IDENTIFICATION.foreign_ratio * own
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analyzer::Analysis;

    fn is_foreign(own: &str, other: &str, text: &str) -> bool {
        let [own, other] = [own, other].map(|tag| Analyzer::new(tag.parse().unwrap(), Analysis::Standard));
        StopWordIdentifier::new(&own, &other).is_some_and(|identifier| identifier.is_foreign(text))
    }

    #[test]
    fn a_sentence_is_foreign_and_a_quotation_or_a_command_is_not() {
        assert!(is_foreign("fr", "en", "The kernel is in the section « Le noyau »."));
        assert!(!is_foreign("fr", "en", "Il a vu le film Lord of the Rings avec elle."));
        assert!(!is_foreign("fr", "en", "ls -a -i -o"));
    }

    #[test]
    fn a_language_is_never_taken_for_a_close_neighbour() {
        assert!(!is_foreign("oc", "es", "Lo centre de Tolosa es al sud de la region."));
        assert!(!is_foreign("da", "nb", "Ingen kan bare vente."));
    }
}
