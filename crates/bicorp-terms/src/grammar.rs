//! The little grammar that stands in for a tagger: which words open a noun phrase, and which join its parts.

use bicorp_text::Language;

/// What a word does in a noun phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It can be a word of a term.
    Content,
    /// A number, a symbol or a lone letter.
    Symbol,
    /// `the`: it opens a noun phrase.
    Article,
    /// `of`: it joins the nouns of one term.
    Linker,
    /// `is`, `not`, `which`: it comes before a verb.
    Verbal,
    /// Any other stop word.
    Stop,
}

impl Role {
    pub fn is_stop(self) -> bool {
        !matches!(self, Role::Content | Role::Symbol)
    }
}

/// A language's articles, linkers, and words that come before verbs, folded.
fn function_words(language: &Language) -> Option<[&'static str; 3]> {
    Some(match language.code() {
        "en" => [
            "the a an its their each",
            "of",
            "is are was were be been being not to it we they you he she who which can could may might must \
             shall should will would also",
        ],
        "fr" => [
            "le la les l' un une ce cet cette ces son sa ses leur leurs chaque",
            "de d' du des à au aux en",
            "est sont être été était ont a ne n' pas se s' qui il elle ils elles on nous vous peut peuvent doit \
             doivent",
        ],
        "es" => [
            "el la los las un una su sus este esta cada",
            "de del a al en por",
            "es son ser sido fue ha han no se que puede pueden debe deben",
        ],
        "pt" => [
            "o a os as um uma seu sua este esta cada",
            "de do da dos das em por",
            "é são ser sido foi não se que pode podem deve devem",
        ],
        "it" => [
            "il lo la i gli le l' un uno una un' questo questa ogni",
            "di d' del dello della dei degli delle dell' a ad da in per",
            "è sono essere stato ha hanno non si che può possono deve devono",
        ],
        "de" => [
            "die das den dem ein eine einen einem einer eines im am zum zur",
            "der des von",
            "zu nicht sich es er wir man",
        ],
        "nl" => ["de het een deze dit elke", "van", "te niet zich hij we ze men"],
        _ => return None,
    })
}

/// The role of a folded word that its language lists.
pub(super) fn listed_role(language: &Language, word: &str) -> Option<Role> {
    let list =
        function_words(language)?.iter().position(|list| list.split(' ').any(|listed| listed == word))?;
    Some([Role::Article, Role::Linker, Role::Verbal][list])
}

/// A folded word's role. In a language that is not listed, every stop word may join the words of a term.
pub(super) fn role(language: &Language, word: &str, is_stop: bool) -> Role {
    // One character of Chinese or Japanese takes three bytes, and is a word.
    let is_word = word.starts_with(char::is_alphabetic) && (word.len() > 2 || word.chars().count() > 1);
    match listed_role(language, word) {
        Some(role) => role,
        None if is_stop && function_words(language).is_some() => Role::Stop,
        None if is_stop => Role::Linker,
        None if is_word => Role::Content,
        None => Role::Symbol,
    }
}
