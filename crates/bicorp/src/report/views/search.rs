//! The concordancer: a word or phrase with its translations, its aligned sentences and its other uses.

use bicorp_base::Both;
use bicorp_terms::Standing;
use serde_json::{Value, json};

use super::columns::{Decided, Verdict};
use crate::report::marks::Marked;
use crate::report::parameters::LISTS;
use crate::report::query::Query;
use crate::report::refusal::Answer;
use crate::{Project, SearchOptions, SearchPair, SearchUse, Translation};

pub(super) fn results(project: &Project, query: &Query) -> Answer<Value> {
    let (pairs, uses) = (query.window("pairs_offset")?, query.window("uses_offset")?);
    let options = SearchOptions {
        side: query.side()?,
        limit: pairs.limit,
        pair_offset: pairs.offset,
        use_offset: uses.offset,
        translations: LISTS.translations,
        translation: query.text("translation").map(String::from),
    };
    let found = project.search(query.required("q")?, &options)?;
    Ok(json!({
        "query": found.query,
        "side": found.side,
        "frequency": found.frequency,
        "loose": found.is_loose,
        "reason": found.reason,
        "suggestions": found.suggestions,
        "translations": Vec::from_iter(found.translations.into_iter().map(translation_row)),
        "pairs": {"total": found.total_pairs, "offset": pairs.offset, "rows": Vec::from_iter(found.pairs.into_iter().map(pair_row))},
        "uses": {"total": found.total_uses, "offset": uses.offset, "rows": Vec::from_iter(found.uses.into_iter().map(use_row))},
    }))
}

fn translation_row(Translation { target, standing, confidence, pairs, frequency, .. }: Translation) -> Value {
    let decision = (standing == Standing::Accepted)
        .then(|| Decided { verdict: Verdict::Accept, wording: Both::default() });
    json!({
        "target": target,
        "count": pairs,
        "frequency": frequency,
        "confidence": confidence,
        "standing": standing,
        "decision": decision,
    })
}

fn pair_row(pair: SearchPair) -> Value {
    json!({
        "ids": Both::new(pair.source_id, pair.target_id),
        "score": pair.score,
        "accepted": pair.accepted,
        "translation": pair.translation,
        "texts": Both::new(
            Marked::characters(pair.source_text, &pair.source_marks),
            Marked::characters(pair.target_text, &pair.target_marks),
        ),
    })
}

fn use_row(SearchUse { side, id, text, marks, .. }: SearchUse) -> Value {
    json!({"side": side, "id": id, "text": Marked::characters(text, &marks)})
}
