//! Joining dictionaries that may run in either direction.

use bicorp_base::{Both, Error, Result, Side};
use bicorp_text::Language;
use foldhash::HashMap;

use super::Dictionary;

impl Dictionary {
    /// All the pairs of some dictionaries, once each, at their highest weight and their worst status. Those
    /// that state their languages are turned to `languages`, and the others to agree with the pairs before them.
    ///
    /// # Errors
    /// If one states other languages than the rest.
    pub fn merge(dictionaries: Vec<Dictionary>, languages: Option<&Both<Language>>) -> Result<Dictionary> {
        let name = dictionaries.iter().map(|dictionary| &*dictionary.name).collect::<Vec<_>>().join(" + ");
        let mut merged = Dictionary { languages: languages.cloned(), ..Dictionary::new(name, Vec::new()) };
        let mut positions: HashMap<Both<String>, usize> = HashMap::default();
        for mut next in dictionaries {
            languages.inspect(|languages| next.choose_languages(languages.as_ref()));
            if next.thesaurus.is_some() {
                return Err(Error::malformed(
                    &next.name,
                    "is a thesaurus; name two of its languages with --lang",
                ));
            }
            let is_reversed = merged.is_reverse_of(&next)?;
            let turned =
                |languages: Both<Language>| if is_reversed { languages.swapped() } else { languages };
            merged.languages = merged.languages.or(next.languages.map(turned));
            merged.skipped.extend(next.skipped);
            for mut entry in next.entries {
                if is_reversed {
                    entry.turn();
                }
                let position = *positions.entry(entry.words.clone()).or_insert(merged.entries.len());
                match merged.entries.get_mut(position) {
                    Some(known) => {
                        known.weight = known.weight.max(entry.weight);
                        known.status = Both::from_fn(|side| known.status[side].max(entry.status[side]));
                    }
                    None => merged.entries.push(entry),
                }
            }
        }
        Ok(merged)
    }

    fn is_reverse_of(&self, other: &Dictionary) -> Result<bool> {
        if let (Some(own), Some(stated)) = (&self.languages, &other.languages) {
            let [own, stated] = [own, stated].map(|both| both.as_ref().map(Language::code));
            if own == stated || own == stated.swapped() {
                return Ok(own != stated);
            }
            let (Both { source, target }, Both { source: from, target: to }) = (own, stated);
            let problem = format!(
                "is between {from} and {to}, not {source} and {target}; leave it out, or check --lang"
            );
            return Err(Error::malformed(&other.name, problem));
        }
        let known = Both::from_fn(|side| self.headwords(side));
        let shared = |column: Side, side: Side| other.headwords(column).intersection(&known[side]).count();
        let [straight, crossed] =
            [|side| side, Side::other].map(|turn| Side::BOTH.map(|side| shared(side, turn(side))));
        Ok(crossed.iter().sum::<usize>() > straight.iter().sum())
    }
}
