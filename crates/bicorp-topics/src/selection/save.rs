//! The files of `select`.

use bicorp_base::{Result, Side};
use bicorp_output::{Cell, Output, Plot, Series, Sheet};

use super::extent::Extent;
use super::select::{SelectedDocument, Selection};

impl Selection {
    /// The name of the file that holds a side's documents.
    pub(crate) fn file_name(side: Side) -> String {
        format!("{side}.jsonl")
    }

    /// Writes `source.jsonl`, `target.jsonl`, `selection.tsv`, `selection.json` and `selection.svg`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        for side in Side::BOTH {
            output.file(&Selection::file_name(side), |file| {
                self.documents[side].iter().try_for_each(|picked| {
                    serde_json::to_writer(&mut *file, &picked.document)?;
                    writeln!(file)
                })
            })?;
        }
        let row = |side: Side, SelectedDocument { document, score, group, from_pool }: &SelectedDocument| {
            let (id, group) = (document.id.as_str().into(), group.clone().map_or(Cell::Empty, Cell::Text));
            vec![Cell::Text(side.to_string()), id, Cell::Score(*score), group, (*from_pool).into()]
        };
        let rows = Side::BOTH
            .into_iter()
            .flat_map(|side| self.documents[side].iter().map(move |one| row(side, one)));
        Sheet { header: &["side", "id", "score", "group", "from_pool"], rows: rows.collect() }
            .save_tsv(output, "selection.tsv")?;
        output.json("selection.json", self)?;
        output.plots("selection.svg", &self.plots())
    }

    fn plots(&self) -> [Plot; 2] {
        let line = |name: &str, extents: &[Extent], value: fn(&Extent) -> f64| {
            let words = |extent: &Extent| (extent.words.source + extent.words.target) as f64 / 1000.0;
            Series::new(name, extents.iter().map(|extent| (words(extent), value(extent))))
        };
        let plot = |title: &str, y_label: String, series: Vec<Series>| Plot {
            title: title.into(),
            x_label: "Words in both languages (thousands)".into(),
            y_label,
            series,
        };
        let comparability = vec![
            line(&format!("ranked by {}", self.method), &self.curve, |extent| extent.comparability),
            line("random documents", &self.curve, |extent| extent.random_comparability),
            line("the selection", &[self.after], |extent| extent.comparability),
            line("the whole corpora", &[self.before], |extent| extent.comparability),
        ];
        let vocabulary = vec![
            line("source", &self.curve, |extent| extent.vocabulary.source),
            line("target", &self.curve, |extent| extent.vocabulary.target),
        ];
        [
            plot("Comparability against size", self.measure.to_string().to_uppercase(), comparability),
            plot("Vocabulary kept", "Share of distinct terms".into(), vocabulary),
        ]
    }
}
