//! The selected terms as a glossary, which writes its own termbase and sheet.

use bicorp_index::{Decision, DecisionKind};
use bicorp_terms::{Glossary, GlossaryEntry, Standing, TermMethod};
use serde_json::json;

use super::{Contents, Format};
use crate::Project;
use crate::report::query::Query;
use crate::report::refusal::Answer;
use crate::report::views::terms::TermRow;
use crate::report::views::{self, Decided, Verdict};

pub(super) fn gather(project: &Project, query: &Query, format: Format) -> Answer<Contents> {
    let rows = views::terms::rows(project, &views::terms::LIST.select(project, query)?.keys(project)?)?;
    let decisions = Vec::from_iter(rows.iter().flat_map(term_decisions));
    let entry = |TermRow { mut entry, candidates, .. }| {
        entry.candidates = candidates.into_iter().map(|row| row.candidate).collect();
        entry
    };
    // Terms can be added to a project that found none, and so has no glossary.
    let fields = json!({"languages": project.languages()?, "method": TermMethod::default(), "entries": []});
    let mut glossary: Glossary = serde_json::from_value(fields).expect("its other fields are optional");
    glossary.entries = rows.into_iter().map(entry).collect();
    glossary.decide(&decisions);
    if query.text("show") == Some("accepted") {
        let keep_accepted =
            |entry: &mut GlossaryEntry| entry.candidates.retain(|it| it.standing == Standing::Accepted);
        glossary.entries.iter_mut().for_each(keep_accepted);
    }
    Ok(match format {
        Format::Tbx(version) => Contents::Termbase(Box::new(glossary), version),
        _ => Contents::Table(glossary.sheet()),
    })
}

/// Those on a term itself, and on each of its translations.
fn term_decisions(row: &TermRow) -> impl Iterator<Item = Decision> {
    let on_translations = row.candidates.iter().map(|it| (&*it.candidate.target.text, &it.decision));
    on_translations.chain([("", &row.decision)]).filter_map(|(target, decided)| {
        let Decided { verdict, wording } = decided.clone()?;
        let mut decision =
            Decision::new(DecisionKind::Term, &row.entry.source.text, target, verdict == Verdict::Accept);
        decision.wording = wording;
        Some(decision)
    })
}
