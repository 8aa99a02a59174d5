//! Each stage's result, as far as its files hold it.

use std::path::Path;

use bicorp_base::{Both, Result, Side};
use bicorp_index::Decision;
use bicorp_math::Matrix;
use bicorp_mining::{BitextSummary, Cut, DocumentAlignment, DocumentPair, Mining, read_mining};
use bicorp_readers::{ReadOptions, read_decisions};
use bicorp_terms::{Glossary, TermMethod};
use bicorp_text::Language;
use bicorp_topics::Clustering;
use foldhash::HashMap;
use serde_json::{Value, json};

use super::ROWS;
use super::table::{Line, Table, from_file, text_of};
use crate::project::decisions::is_swapped;
use crate::project::rows::Row;
use crate::project::sql::byte_of;

pub(super) struct Results {
    pub languages: Both<Language>,
    pub comparison: Option<Value>,
    pub clustering: Option<Clustering>,
    /// Those of the documents that the report names, by their ids.
    pub headlines: Both<HashMap<String, String>>,
    pub mining: Option<Mining>,
    pub alignment: Option<DocumentAlignment>,
    pub glossary: Option<Glossary>,
    /// Those that the run was given.
    pub decisions: Vec<Decision>,
    /// A warning of results that do not go with the others.
    pub left_out: Option<String>,
}

impl Results {
    pub fn read(folder: &Path) -> Result<Results> {
        let (report, path) = (report_data(folder)?, folder.join("comparability.json"));
        let comparison: Option<Value> =
            text_of(&path)?.map(|text| from_file(&path, serde_json::from_str(&text))).transpose()?;
        let mining = folder.join("mining.json").is_file().then(|| read_mining(folder)).transpose()?;
        let languages = match (&mining, comparison.as_ref().and_then(compared_languages)) {
            (Some(mining), _) => mining.summary.languages.clone(),
            (None, Some(languages)) => languages,
            (None, None) => languages_of_xml(folder, &["terms.tbx", "bitext.tmx"])?,
        };
        let of_terms = languages_of_xml(folder, &["terms.tbx"])?;
        let has_other_terms = is_swapped(&of_terms, &languages) != Some(false);
        let glossary = if has_other_terms { None } else { glossary(folder, &languages)? };
        let left_out = has_other_terms.then(|| {
            let Both { source, target } = of_terms.as_ref().map(Language::name);
            format!(
                "terms.tsv is left out: it is from {source} to {target}, unlike the folder's other results"
            )
        });
        let mut decisions: Vec<Decision> =
            serde_json::from_value(report["decisions"].clone()).unwrap_or_default();
        if glossary.is_some() && decisions.is_empty() {
            decisions.extend(read_decisions(folder.join("terms.tsv"), &ReadOptions::default())?);
        }
        let clustering = clustering(folder, &report)?;
        let headlines = Both::from_fn(|side| {
            let points = items(&report["map"]).filter(|point| point["side"] == side.to_string());
            let typical =
                items(&report["topics"]).flat_map(|topic| items(&topic[side.to_string()]["typical"]));
            let named = |document: &Value| {
                Some((document["id"].as_str()?.into(), document["headline"].as_str()?.into()))
            };
            points.chain(typical).filter_map(named).collect()
        });
        let sizes = clustering.as_ref().map(|clustering| clustering.documents.as_ref().map(Vec::len));
        let alignment = alignment(folder, sizes.unwrap_or_default())?;
        Ok(Results {
            languages,
            comparison,
            clustering,
            headlines,
            mining,
            alignment,
            glossary,
            decisions,
            left_out,
        })
    }
}

fn compared_languages(comparison: &Value) -> Option<Both<Language>> {
    let language = |side: &str| comparison[side]["language"].as_str()?.parse().ok();
    Some(Both::new(language("source")?, language("target")?))
}

/// The languages and the decisions in a folder's report, if the first release wrote it.
pub(super) fn released_decisions(folder: &Path) -> Option<(Both<Language>, Vec<Decision>)> {
    let mut report = report_data(folder).ok()?;
    let decisions = serde_json::from_value(report.get_mut("decisions")?.take()).ok()?;
    Some((compared_languages(&report["comparison"])?, decisions))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The data of the first release's report, which alone has the topics' key words and the decisions. It is null for any
/// other report.
fn report_data(folder: &Path) -> Result<Value> {
    let page = text_of(&folder.join("report.html"))?.unwrap_or_default();
    let data = page
        .split_once(r#"<script type="application/json" id="data">"#)
        .and_then(|(_, rest)| rest.split_once("</script>"));
    let data = data.and_then(|(data, _)| serde_json::from_str::<Value>(data).ok());
    Ok(data.filter(|data| data["topics"].is_array()).unwrap_or_default())
}

/// The first two languages that the first of these files names, which are the source's and the target's.
fn languages_of_xml(folder: &Path, names: &[&str]) -> Result<Both<Language>> {
    let texts = names.iter().map(|name| text_of(&folder.join(name))).find_map(Result::transpose);
    let text = texts.transpose()?.unwrap_or_default();
    // A termbase's root names the language of its own notes.
    let body = text.split_once("<body>").map_or("", |(_, body)| body);
    let mut tags = body.split("xml:lang=\"").skip(1).filter_map(|rest| rest.split('"').next());
    let source = tags.next();
    let tags = Both::new(source, tags.find(|&tag| Some(tag) != source));
    Ok(tags.map(|tag| tag.and_then(|tag| tag.parse().ok()).unwrap_or_else(Language::unknown)))
}

fn clustering(folder: &Path, report: &Value) -> Result<Option<Clustering>> {
    let table = Table::read(folder.join("clusters.tsv"), &["side", "id", "topic"])?;
    let (Some(table), Some(topics)) = (table, report["topics"].as_array()) else { return Ok(None) };
    let members = Both::from_fn(|side| {
        let member = |line: Line| {
            let [cluster, topic] = ["cluster", "topic"].map(|column| line.number::<usize>(column));
            let (fit, outlier) = (line.number::<f32>("fit"), line.text("outlier") == "1");
            json!({"id": line.text("id"), "cluster": cluster, "topic": topic, "fit": fit, "outlier": outlier})
        };
        Vec::from_iter(table.lines().filter(|line| line.text("side") == side.to_string()).map(member))
    });
    // A later `cluster` may have written other topics than the report's.
    let sizes = Both::from_fn(|side| {
        topics.iter().filter_map(|topic| topic[side.to_string()]["size"].as_u64()).sum()
    });
    let is_known = |member: &Value| member["topic"].as_u64().is_some_and(|topic| topic < topics.len() as u64);
    if sizes
        != members.as_ref().map(|members| members.iter().filter(|member| is_known(member)).count() as u64)
    {
        return Ok(None);
    }
    let heat_map = &report["heat_map"];
    let place = |side: &str, topic: usize| items(&heat_map["topics"][side]).position(|shown| *shown == topic);
    let comparability = Matrix::from_fn(topics.len(), topics.len(), |row, column| {
        let cell = place("source", row).zip(place("target", column));
        cell.and_then(|(row, column)| heat_map["rows"][row][column]["comparability"].as_f64()).unwrap_or(0.0)
            as f32
    });
    let mut fields = json!({"topics": topics, "documents": members, "comparability": comparability});
    report["settings"]
        .as_object()
        .into_iter()
        .flatten()
        .for_each(|(name, value)| fields[name] = value.clone());
    table.built(fields).map(Some)
}

/// `sizes` are those of the corpora, or 0 if they are unknown.
fn alignment(folder: &Path, sizes: Both<usize>) -> Result<Option<DocumentAlignment>> {
    let path = folder.join("documents.jsonl");
    let Some(text) = text_of(&path)? else { return Ok(None) };
    let pairs: Vec<DocumentPair> =
        from_file(&path, serde_json::Deserializer::from_str(&text).into_iter().collect())?;
    let cut = Cut::new(&Vec::from_iter(pairs.iter().map(|pair| pair.score)), Some(0.0));
    let unpaired = sizes.map(|size| size.saturating_sub(pairs.len()));
    from_file(&path, serde_json::from_value(json!({"cut": cut, "unpaired": unpaired, "candidates": pairs})))
}

fn glossary(folder: &Path, languages: &Both<Language>) -> Result<Option<Glossary>> {
    let Some(table) = Table::read(folder.join("terms.tsv"), &["source", "target", "rank"])? else {
        return Ok(None);
    };
    // A row with no rank is a decision.
    let lines: Vec<Line> = table.lines().filter(|line| !line.text("rank").is_empty()).collect();
    let candidate = |line: &Line| {
        let [score, confidence] = ["score", "confidence"].map(|column| line.number::<f32>(column));
        json!({"target": usage(line, Side::Target), "score": score, "confidence": confidence, "standing": line.text("standing")})
    };
    let entry = |lines: &[Line]| json!({"source": usage(&lines[0], Side::Source), "candidates": Vec::from_iter(lines.iter().map(candidate))});
    let entries: Vec<Value> =
        lines.chunk_by(|one, next| one.text("source") == next.text("source")).map(entry).collect();
    table.built(json!({"languages": languages, "method": TermMethod::default(), "entries": entries}))
}

fn usage(line: &Line, side: Side) -> Value {
    let cell = |name: &str| line.text(&format!("{side}_{name}"));
    let list = |name: &str| Vec::from_iter(cell(name).split(", ").filter(|item| !item.is_empty()));
    let (text, sentence) = (line.text(&side.to_string()), cell("example"));
    let place = |spelling: &str| {
        let (length, spelling) = (spelling.chars().count(), spelling.to_lowercase());
        let from = |(start, _): (usize, char)| start..start + byte_of(&sentence[start..], length);
        sentence
            .char_indices()
            .map(from)
            .find(|span| sentence[span.clone()].to_lowercase().replace('’', "'") == spelling)
    };
    let span = list("variants")
        .into_iter()
        .chain([text])
        .filter_map(place)
        .max_by_key(|span| span.len())
        .unwrap_or(0..0);
    let (before, term, after) = (&sentence[..span.start], &sentence[span.clone()], &sentence[span.end..]);
    json!({
        "text": text,
        "frequency": cell("frequency").parse::<usize>().unwrap_or(0),
        "part_of_speech": Some(cell("part_of_speech")).filter(|tag| !tag.is_empty()),
        "variants": list("variants"),
        "abbreviations": list("abbreviations"),
        "example": (!sentence.is_empty()).then(|| json!({"document": "", "before": before, "term": term, "after": after})),
    })
}

/// The rows of a `bitext`. The table does not number their sentences, so each text counts as one.
pub(super) fn rows(folder: &Path) -> Result<(BitextSummary, Vec<Row>)> {
    let (table, mut counts) =
        (Table::read(folder.join(ROWS), &["source_text", "target_text"])?, Both::new(0, 0));
    let row = |line: Line| {
        let [ids, texts] =
            ["id", "text"].map(|name| Both::from_fn(|side| line.text(&format!("{side}_{name}")).to_owned()));
        let sentences = Both::from_fn(|side| {
            let first = counts[side];
            counts[side] += usize::from(!texts[side].is_empty());
            Vec::from_iter(first..counts[side])
        });
        let (score, is_doubtful) = (line.number("score").unwrap_or(1.0), !line.text("doubtful").is_empty());
        Row { ids, sentences, texts, score, is_doubtful, is_edited: false }
    };
    let rows: Vec<Row> = table.iter().flat_map(Table::lines).map(row).collect();
    let summary = json!({
        "languages": languages_of_xml(folder, &["bitext.tmx"])?,
        "is_one_text": false,
        "documents": [],
        "unpaired_documents": Both::<Vec<String>>::default(),
        "sentences": counts,
        "unpaired": Both::from_fn(|side| rows.iter().filter(|row| row.texts[side.other()].is_empty()).count()),
        "pairs": rows.iter().filter(|row| !row.texts.source.is_empty() && !row.texts.target.is_empty()).count(),
        "precision": 0.0,
        "doubtful": rows.iter().filter(|row| row.is_doubtful).count(),
    });
    Ok((from_file(&folder.join(ROWS), serde_json::from_value(summary))?, rows))
}
