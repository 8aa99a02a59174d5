//! Whether new documents are in the language of the side that they are given for.

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::CorpusIndex;
use bicorp_math::{Scored, Top};
use bicorp_text::Language;

use super::parameters::LANGUAGE_TEST;
use crate::project::Project;
use crate::project::index::Lexicon;
use crate::project::sql::name_of;

/// Refuses documents whose commonest words are those of the other side, or are strange to their own and in a language
/// that detection names. The project's own words decide, since detection knows few languages and errs on short text.
pub(super) fn check_language(project: &Project, side: Side, index: &CorpusIndex) -> Result<()> {
    let forms = &index.vocabulary().forms;
    let counts = forms.iter().enumerate().filter(|(_, form)| form.text.chars().all(|c| !c.is_numeric()));
    let commonest = Top::of(LANGUAGE_TEST.words, counts.map(|(at, form)| (at, form.count as f32)));
    if commonest.len() < LANGUAGE_TEST.min_words {
        return Ok(());
    }
    // Each word's uses for each sentence of each side.
    let rates = project.read(|connection| {
        let of_side = |of: Side| {
            let lexicon = Lexicon::new(connection, of)?;
            let query = "SELECT coalesce(sum(sentences), 0) + 1 FROM documents WHERE side = ?";
            let sentences: f64 = connection.query_row(query, [name_of(of)], |row| row.get(0))?;
            let query = "SELECT coalesce(sum(count), 0) FROM words WHERE side = ? AND spelling = ?";
            let mut count = connection.prepare_cached(query)?;
            let rate = |word: &Scored| {
                let spelling = lexicon.analyzer.fold(&forms[word.index].text);
                Ok(count.query_row([name_of(of), &spelling], |row| row.get::<_, f64>(0))? / sentences)
            };
            commonest.iter().map(rate).collect::<rusqlite::Result<Vec<f64>>>()
        };
        Both::from_fn(of_side).transpose()
    })?;
    let commoner_in = |of: Side| {
        let both = rates[of].iter().zip(&rates[of.other()]);
        both.filter(|&(&own, &other)| own > LANGUAGE_TEST.other_side_ratio * other).count()
    };
    let (languages, name) = (project.languages()?, index.corpus.name());
    let (own, other) = (languages[side].name(), side.other());
    let is_other_sides =
        commoner_in(other) as f64 > LANGUAGE_TEST.other_side_ratio * (commoner_in(side) + 1) as f64;
    if is_other_sides && (languages.source != languages.target || !languages.source.is_known()) {
        let problem = format!(
            "this is in the language of the project's {other} side ({}), not of its {side} side ({own}); give it with --{other}",
            languages[other].name()
        );
        return Err(Error::malformed(name, problem));
    }
    let is_strange = 2 * rates[side].iter().filter(|&&rate| rate > 0.0).count() < commonest.len();
    let texts: Vec<&str> = index.documents().iter().map(|document| &*document.text).collect();
    let detected =
        (is_strange && languages[side].is_detectable()).then(|| Language::detect_reliably(&texts)).flatten();
    match detected.filter(|found| found.code() != languages[side].code()) {
        Some(found) => {
            let problem =
                format!("this seems to be in {}, and the project's {side} side is in {own}", found.name());
            Err(Error::malformed(name, problem))
        }
        None => Ok(()),
    }
}
