//! What each kind of result gives Python.

use bicorp::internal::{
    accepted_note, alignment_json, clustering_json, concordance_text, counted, json_without, new_labels,
    save_labels,
};
use bicorp::{
    BitextAlignment, Both, Classification, Clustering, Comparison, Concordance, Cut, DocumentAlignment,
    FieldTerms, Fragments, Glossary, LabelledDocument, Matrix, Mining, Output, Paraphrases, Project, Result,
    Scores, Selection, Side, ThreeModeModel, Training,
};
use serde_json::{Value, json};

pub trait Outcome: Send + Sync + 'static {
    /// One line, or one for each stage.
    fn headline(&self) -> String;

    /// Its part of what the command prints under `--json`.
    fn summary(&self) -> Value;

    fn save(&self, output: &Output) -> Result<()>;

    /// The part of `save` that makes tables, if the rest is costly even when nothing is written.
    fn save_tables(&self, output: &Output) -> Result<()> {
        self.save(output)
    }

    /// Further tables by their names, each a list of objects.
    fn records(&self) -> Value {
        json!({})
    }

    /// The matrix across the corpora, or that within one side.
    fn matrix(&self, _side: Option<Side>) -> Result<Option<Matrix>> {
        Ok(None)
    }
}

fn cut_line(what: &str, cut: Cut) -> String {
    match cut.pairs {
        0 => format!("{what} pairs: none, as no candidate is likely enough; precision=0 shows the best"),
        _ => format!("{what} pairs: {}", accepted_note(cut)),
    }
}

pub fn scores_line(Scores { lg, va1, va2, .. }: &Scores) -> String {
    format!("Comparability: LG {lg:.3}, VA1 {va1:.3}, VA2 {va2:.3}")
}

fn learnt_words(mining: &Mining) -> Value {
    mining.dictionary.as_ref().map_or(json!({}), |learnt| json!({"dictionary": learnt.entries()}))
}

/// For a result that has a `save` of its own. The functions give its headline, its summary and any records.
macro_rules! outcome {
    ($kind:ty, $headline:expr, $summary:expr $(, $records:expr)?) => {
        impl Outcome for $kind {
            fn headline(&self) -> String {
                ($headline as fn(&$kind) -> String)(self)
            }

            fn summary(&self) -> Value {
                ($summary as fn(&$kind) -> Value)(self)
            }

            fn save(&self, output: &Output) -> Result<()> {
                <$kind>::save(self, output)
            }

            $(fn records(&self) -> Value {
                ($records as fn(&$kind) -> Value)(self)
            })?
        }
    };
}

outcome!(Clustering, |it| format!("Topics: {}", it.topics.len()), clustering_json);
outcome!(Classification, |it| format!("Labels: {}", it.labels.join(", ")), |it| json!(it));
outcome!(
    Selection,
    |it| format!("Comparability: {:.3} before, {:.3} after", it.before.comparability, it.after.comparability),
    |it| json!(it),
    |it| json!(it.documents.as_ref().map(|side| side.iter().map(|one| &one.document).collect::<Vec<_>>()))
);
outcome!(DocumentAlignment, |it| cut_line("Document", it.cut), alignment_json);
outcome!(Mining, |it| cut_line("Sentence", it.summary.cut), |it| json!(it.summary), learnt_words);
outcome!(
    Fragments,
    |it| format!("Fragments: {}, from {}", it.fragments.len(), counted(it.pairs, "pair")),
    |it| json!({"inputs": it.inputs, "pairs": it.pairs, "fragments": it.fragments.len()})
);
outcome!(Glossary, |it| format!("Terms: {}", it.entries.len()), |it| json_without(it, &["induced"]));
outcome!(FieldTerms, |it| format!("{} terms: {}", it.language.name(), it.terms.len()), |it| json!(it));
outcome!(
    Paraphrases,
    |it| format!("Paraphrases: {} of {}", it.accepted, counted(it.scored, "pair")),
    |it| json!(it)
);

/// A comparison, with any matrices and the α that mixes them.
pub struct Compared {
    pub comparison: Comparison,
    pub matrices: Option<ThreeModeModel>,
    pub alpha: f32,
}

impl Outcome for Compared {
    fn headline(&self) -> String {
        scores_line(&self.comparison.scores)
    }

    fn summary(&self) -> Value {
        json!(self.comparison)
    }

    fn save(&self, output: &Output) -> Result<()> {
        self.matrices.iter().try_for_each(|matrices| matrices.save(self.alpha, output))?;
        self.comparison.save(output)
    }

    fn save_tables(&self, _: &Output) -> Result<()> {
        Ok(())
    }

    fn matrix(&self, side: Option<Side>) -> Result<Option<Matrix>> {
        let matrix = |model: &ThreeModeModel| {
            side.map_or_else(|| Ok(model.comparability().clone()), |side| model.mixed(side, self.alpha))
        };
        self.matrices.as_ref().map(matrix).transpose()
    }
}

impl Outcome for BitextAlignment {
    fn headline(&self) -> String {
        format!("Pairs: {}; rows marked as doubtful: {}", self.summary.pairs, self.summary.doubtful)
    }

    fn summary(&self) -> Value {
        json!(self.summary)
    }

    fn save(&self, output: &Output) -> Result<()> {
        Project::save_bitext(self, output).map(drop)
    }

    fn save_tables(&self, output: &Output) -> Result<()> {
        BitextAlignment::save(self, output)
    }
}

/// The documents that a saved model labelled.
impl Outcome for Both<Vec<LabelledDocument>> {
    fn headline(&self) -> String {
        format!("Labelled documents: {}", self.source.len() + self.target.len())
    }

    fn summary(&self) -> Value {
        json!({"labelled": self.as_ref().map(|side| new_labels(side))})
    }

    fn save(&self, output: &Output) -> Result<()> {
        save_labels(self.as_ref().map(Vec::as_slice), output)
    }
}

/// A paraphrase model that was trained and not applied.
impl Outcome for Training {
    fn headline(&self) -> String {
        format!("Model: learnt from {} pairs; accuracy {:.3} by cross-validation", self.pairs, self.accuracy)
    }

    fn summary(&self) -> Value {
        json!(self)
    }

    fn save(&self, _: &Output) -> Result<()> {
        Ok(())
    }
}

/// A concordance, and the characters to show on each side of its terms.
pub struct Cited(pub Concordance, pub u8);

impl Outcome for Cited {
    fn headline(&self) -> String {
        concordance_text(&self.0, self.1.into())
    }

    fn summary(&self) -> Value {
        json!(self.0)
    }

    fn save(&self, _: &Output) -> Result<()> {
        Ok(())
    }

    fn records(&self) -> Value {
        let terms = [(Side::Source, &self.0.source)]
            .into_iter()
            .chain(self.0.translations.iter().map(|term| (Side::Target, term)));
        let lines = terms.flat_map(|(side, term)| {
            term.lines.iter().map(move |line| {
                json!({"side": side, "id": line.document, "before": line.before, "term": line.term, "after": line.after})
            })
        });
        json!({"lines": lines.collect::<Vec<_>>()})
    }
}
