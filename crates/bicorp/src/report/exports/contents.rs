//! Each list's rows for a file, as its view selects them.

use bicorp_base::{Both, Side};
use bicorp_index::{Bitext, Decision, TextPair};
use bicorp_output::{Cell, Sheet};
use bicorp_topics::{Clustering, Topic};

use super::{Contents, Format};
use crate::Project;
use crate::report::query::Query;
use crate::report::refusal::Answer;
use crate::report::views::bitext::BitextRow;
use crate::report::views::document_pairs::DocumentPairRow;
use crate::report::views::documents::DocumentRow;
use crate::report::views::ranking::{Pair, Ranking};
use crate::report::views::sentences::SentenceRow;
use crate::report::views::{self, Decided, Verdict};

pub(super) fn sentences(project: &Project, query: &Query, format: Format) -> Answer<Contents> {
    let ranking = Ranking::asked(project, &views::sentences::LIST, query)?;
    let mut selection = views::sentences::select(project, &ranking, query)?;
    if format == Format::Tmx {
        selection.and("verdict IS NOT 0", []);
    }
    let worded = |SentenceRow { pair, texts }| {
        let wording = |side: Side| pair.decision.as_ref().and_then(|decided| decided.wording[side].clone());
        (Both::from_fn(|side| wording(side).unwrap_or_else(|| texts[side].text.clone())), pair)
    };
    let rows = views::sentences::rows(project, &ranking, &selection.keys(project)?)?.into_iter().map(worded);
    if format == Format::Tmx {
        return memory(
            project,
            rows.map(|(texts, pair)| {
                let unit = unit(texts, &pair.ids, pair.score);
                if pair.decision.is_some() { unit.with("x-decision", Verdict::Accept) } else { unit }
            }),
        );
    }
    let cells = |(texts, Pair { ids, score, decision, .. }): (Both<String>, Pair)| {
        let texts = texts.map(Cell::Passage);
        vec![
            Cell::Text(ids.source),
            Cell::Text(ids.target),
            Cell::Score(score),
            texts.source,
            texts.target,
            verdict(decision),
        ]
    };
    table(&["source_id", "target_id", "score", "source_text", "target_text", "decision"], rows.map(cells))
}

pub(super) fn document_pairs(project: &Project, query: &Query, _: Format) -> Answer<Contents> {
    let ranking = Ranking::asked(project, &views::document_pairs::LIST, query)?;
    let keys = ranking.select(project, query)?.keys(project)?;
    let cells = |DocumentPairRow { pair, similarity, matches, names, headlines, .. }| {
        vec![
            Cell::Text(pair.ids.source),
            Cell::Text(pair.ids.target),
            Cell::Score(pair.score),
            Cell::Score(similarity),
            Cell::Count(matches),
            Cell::Text(names.join(" ")),
            Cell::Text(headlines.source),
            Cell::Text(headlines.target),
            verdict(pair.decision),
        ]
    };
    table(
        &[
            "source_id",
            "target_id",
            "score",
            "similarity",
            "sentences",
            "names",
            "source_headline",
            "target_headline",
            "decision",
        ],
        views::document_pairs::rows(project, &ranking, &keys)?.into_iter().map(cells),
    )
}

pub(super) fn bitext(project: &Project, query: &Query, format: Format) -> Answer<Contents> {
    let mut selection = views::bitext::LIST.select(project, query)?;
    if format == Format::Tmx {
        selection.and(&format!("NOT {}", views::bitext::IS_UNPAIRED), []);
    }
    let rows = views::bitext::rows(project, &selection.keys(project)?)?.into_iter();
    if format == Format::Tmx {
        return memory(
            project,
            rows.map(|BitextRow { texts, ids, score, doubtful, .. }| {
                let unit = unit(texts, &ids, score);
                if doubtful { unit.with("x-doubtful", "yes") } else { unit }
            }),
        );
    }
    let cells = |BitextRow { ids, texts, score, doubtful, edited, .. }| {
        let (ids, texts) = (ids.map(Cell::Text), texts.map(Cell::Passage));
        vec![
            ids.source,
            ids.target,
            Cell::Score(score),
            texts.source,
            texts.target,
            yes(doubtful),
            yes(edited),
        ]
    };
    table(
        &["source_id", "target_id", "score", "source_text", "target_text", "doubtful", "edited"],
        rows.map(cells),
    )
}

pub(super) fn documents(project: &Project, query: &Query, _: Format) -> Answer<Contents> {
    let keys = views::documents::select(project, query)?.keys(project)?;
    let cells = |DocumentRow { side, id, headline, topic, fit, outlier, .. }| {
        let (topic, fit) = (
            topic.map_or(Cell::Empty, |topic| Cell::Count(topic as usize)),
            fit.map_or(Cell::Empty, Cell::Score),
        );
        vec![Cell::Text(side.to_string()), Cell::Text(id), Cell::Text(headline), topic, fit, yes(outlier)]
    };
    table(
        &["side", "id", "headline", "topic", "fit", "outlier"],
        views::documents::rows(project, &keys)?.into_iter().map(cells),
    )
}

pub(super) fn topics(project: &Project, _: &Query, _: Format) -> Answer<Contents> {
    let cells = |topic: Topic| {
        vec![
            Cell::Count(topic.topic),
            Cell::Text(topic.label),
            Cell::Text(topic.only_in.map_or("both".to_owned(), |side| side.to_string())),
            Cell::Count(topic.sides.source.size),
            Cell::Count(topic.sides.target.size),
            Cell::Score(topic.comparability as f32),
            Cell::Score(topic.pair_comparability),
        ]
    };
    table(
        &["topic", "label", "sides", "source_size", "target_size", "comparability", "pair_comparability"],
        project
            .fact::<Clustering>("clustering")?
            .into_iter()
            .flat_map(|clustering| clustering.topics)
            .map(cells),
    )
}

pub(super) fn decisions(project: &Project, query: &Query, format: Format) -> Answer<Contents> {
    // Oldest first, since in a file the later of two decisions on one term counts.
    let mut keys = views::decisions::select(project, query)?.unordered_keys(project)?;
    keys.sort_unstable();
    let decisions = views::decisions::rows(project, &keys)?.into_iter().map(Decision::from);
    if format == Format::Tsv {
        return Ok(Contents::Decisions(decisions.collect()));
    }
    let languages = project.languages()?;
    let cells = |decision: Decision| {
        let (kind, verdict) = (Cell::Text(decision.kind.to_string()), decision.verdict().into());
        let (pair, wording) = (
            decision.pair.map(Cell::Passage),
            decision.wording.map(|text| text.map_or(Cell::Empty, Cell::Passage)),
        );
        let tags = languages.as_ref().map(|language| Cell::Text(language.to_string()));
        vec![
            kind,
            pair.source,
            pair.target,
            verdict,
            wording.source,
            wording.target,
            tags.source,
            tags.target,
        ]
    };
    table(
        &[
            "kind",
            "source",
            "target",
            "decision",
            "source_wording",
            "target_wording",
            "source_language",
            "target_language",
        ],
        decisions.map(cells),
    )
}

fn table(header: &'static [&'static str], rows: impl Iterator<Item = Vec<Cell>>) -> Answer<Contents> {
    Ok(Contents::Table(Sheet { header, rows: rows.collect() }))
}

fn memory(project: &Project, units: impl Iterator<Item = TextPair>) -> Answer<Contents> {
    Ok(Contents::Memory(
        Bitext::new("the exported pairs", units.collect()).in_languages(project.languages()?),
    ))
}

/// With the properties that `sentences.tmx` and `bitext.tmx` have. TMX does not number its units.
fn unit(texts: Both<String>, ids: &Both<String>, score: f32) -> TextPair {
    TextPair::new(0, texts)
        .with("x-score", format!("{score:.4}"))
        .with("x-source-id", &ids.source)
        .with("x-target-id", &ids.target)
}

fn verdict(decision: Option<Decided>) -> Cell {
    decision.map_or(Cell::Empty, |decided| Cell::Text(decided.verdict.to_string()))
}

fn yes(is_so: bool) -> Cell {
    if is_so { "yes".into() } else { Cell::Empty }
}
