//! The prefixes of a language, from its vocabulary alone. A beginning is one if what follows it is mostly found
//! bare, or after a beginning that ends otherwise (Harris's variety of predecessors).

use foldhash::{HashMap, HashSet};

use super::parameters::PREFIXES;

pub(super) struct Prefixes<'a>(HashSet<&'a str>);

impl<'a> Prefixes<'a> {
    /// `words` are distinct.
    pub fn learn(words: &[&'a str]) -> Prefixes<'a> {
        // For each rest, the first letter seen before it, and whether there is any other.
        let mut before: HashMap<&str, (Option<char>, bool)> = HashMap::default();
        for (beginning, rest) in words.iter().flat_map(|word| cuts(word)) {
            let letter = beginning.chars().next_back();
            let (first, is_varied) = before.entry(rest).or_insert((letter, false));
            *is_varied |= *first != letter;
        }
        let mut counts: HashMap<&str, (usize, usize)> = HashMap::default();
        for (beginning, rest) in words.iter().flat_map(|word| cuts(word).skip(1)) {
            let (varied, all) = counts.entry(beginning).or_default();
            (*varied, *all) = (*varied + usize::from(before[rest].1), *all + 1);
        }
        let is_prefix = |&(_, (varied, all)): &(&str, (usize, usize))| {
            varied >= PREFIXES.min_words && varied as f32 >= PREFIXES.min_share * all as f32
        };
        Prefixes(counts.into_iter().filter(is_prefix).map(|found| found.0).collect())
    }

    /// A word without its longest prefix, if it has any.
    pub fn strip<'w>(&self, word: &'w str) -> Option<&'w str> {
        cuts(word).filter(|(beginning, _)| self.0.contains(beginning)).last().map(|(_, rest)| rest)
    }
}

/// Each beginning that could be a prefix, from the empty one up, with the rest of the word.
fn cuts(word: &str) -> impl Iterator<Item = (&str, &str)> {
    let count = (word.chars().count() + 1).saturating_sub(PREFIXES.min_rest).min(PREFIXES.max_length + 1);
    word.char_indices().take(count).map(|(at, _)| word.split_at(at))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_beginning_is_a_prefix_only_if_its_rests_have_others() {
        let stems: Vec<String> = ('a'..='z').map(|letter| format!("{letter}ome{letter}")).collect();
        let mut words: Vec<String> =
            stems.iter().flat_map(|stem| ["wa", "ni"].map(|prefix| format!("{prefix}{stem}"))).collect();
        words.extend(('a'..='z').map(|letter| format!("str{letter}in{letter}")));
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let prefixes = Prefixes::learn(&words);
        assert_eq!(
            ["wabomeb", "nipenda", "strainab", "waje"].map(|word| prefixes.strip(word)),
            [Some("bomeb"), Some("penda"), None, None]
        );
    }
}
