//! The files of `mine`.

use bicorp_base::{Result, Side};
use bicorp_index::{Bitext, TextPair};
use bicorp_output::{Cell, Output, TableFiles};

use super::Mining;
use super::evidence::MinedPair;
use crate::groups::{GROUP_COLUMNS, group_fields};

const COLUMNS: [&str; 10] = [
    "source_id",
    "target_id",
    "score",
    "source_text",
    "target_text",
    "source_start",
    "source_end",
    "target_start",
    "target_end",
    "links",
];

impl Mining {
    /// The pairs accepted, with their scores and documents as properties.
    pub fn bitext(&self) -> Bitext {
        let unit = |(row, pair): (usize, &MinedPair)| {
            TextPair::new(row, pair.sides.as_ref().map(|excerpt| &excerpt.text))
                .with("x-score", format!("{:.4}", pair.score))
                .with("x-source-id", &pair.sides.source.id)
                .with("x-target-id", &pair.sides.target.id)
        };
        Bitext::new("the mined pairs", (1..).zip(self.pairs()).map(unit).collect())
            .in_languages(self.summary.languages.clone())
    }

    /// Writes the pairs accepted as `sentences.tsv`, `.csv`, `.xlsx`, `.tmx`, `.jsonl` and Moses files, the words
    /// learnt as `dictionary.tsv`, and all that a new cut needs as `mining.json`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let (tables, (texts, stored)) = rayon::join(
            || self.save_tables(output),
            || rayon::join(|| self.save_texts(output), || self.store(output)),
        );
        tables.and(texts).and(stored)
    }

    fn save_tables(&self, output: &Output) -> Result<()> {
        let header = [&COLUMNS[..], &GROUP_COLUMNS, &["added"]].concat();
        let mut table = TableFiles::open(output, "sentences", &header)?;
        self.pairs().iter().try_for_each(|pair| table.append(row(pair)))?;
        table.finish()
    }

    fn save_texts(&self, output: &Output) -> Result<()> {
        output.file("sentences.jsonl", |file| {
            self.pairs().iter().try_for_each(|pair| writeln!(file, "{}", serde_json::to_string(pair)?))
        })?;
        let bitext = self.bitext();
        bitext.save_tmx(output, "sentences.tmx")?;
        bitext.save_moses(output, "sentences")?;
        self.dictionary.iter().try_for_each(|dictionary| dictionary.save(output, "dictionary.tsv"))
    }
}

fn row(MinedPair { score, sides, links, groups, added }: &MinedPair) -> Vec<Cell> {
    let [source, target] = Side::BOTH.map(|side| &sides[side]);
    let links: Vec<String> = links.iter().map(|link| format!("{}={}", link.source, link.target)).collect();
    let cells: [Cell; COLUMNS.len()] = [
        source.id.as_str().into(),
        target.id.as_str().into(),
        Cell::Score(*score),
        source.text.as_str().into(),
        target.text.as_str().into(),
        Cell::Count(source.span.start),
        Cell::Count(source.span.end),
        Cell::Count(target.span.start),
        Cell::Count(target.span.end),
        Cell::Text(links.join(" ")),
    ];
    cells
        .into_iter()
        .chain(group_fields(groups).map(Cell::from))
        .chain([Cell::Count(*added as usize)])
        .collect()
}
