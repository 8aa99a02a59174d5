//! Searching a project that has no documents. Its sentences are indexed for the one search, in memory.

use bicorp_base::{Both, Result, Side};
use bicorp_index::{Corpus, DecisionKind, Document, PairOptions};
use bicorp_mining::{Excerpt, MinedPair};
use bicorp_output::on_one_line;
use bicorp_text::{Analysis, Segmentation};
use foldhash::{HashMap, HashSet};

use crate::project::index::Indexed;
use crate::project::{Project, ProjectKind, Search, SearchOptions};

/// What is known of one side's documents: some of their sentences, a line each.
#[derive(Default)]
struct Remains {
    documents: Vec<Document>,
    /// Each document's position and its length in characters, by its id.
    places: HashMap<String, (usize, usize)>,
    texts: HashSet<String>,
}

impl Remains {
    /// Adds a sentence, and gives its excerpt.
    fn add(&mut self, id: &str, text: &str) -> Excerpt {
        let (text, documents) = (on_one_line(text.trim()), &mut self.documents);
        let (at, length) = self.places.entry(id.into()).or_insert_with(|| {
            documents.push(Document::new(id, ""));
            (documents.len() - 1, 0)
        });
        let span = *length..*length + text.chars().count();
        *length = span.end + 1;
        documents[*at].text.extend([&text, "\n"]);
        self.texts.insert(text.clone());
        Excerpt::new(id.into(), false, span, 1, text)
    }
}

impl Project {
    pub(crate) fn search_pairs_alone(&self, query: &str, options: &SearchOptions) -> Result<Search> {
        let (languages, glossary) = (self.languages()?, self.glossary()?);
        let (mut sides, mut pairs) = (Both::<Remains>::default(), Vec::new());
        for pair in self.mining()?.iter().flat_map(|mining| mining.pairs()) {
            let mut own = pair.clone();
            own.sides = Both::from_fn(|side| sides[side].add(&pair.sides[side].id, &pair.sides[side].text));
            pairs.push(own);
        }
        let bitext = self.bitext()?.filter(|bitext| bitext.summary.languages == languages);
        for row in bitext.iter().flat_map(|bitext| &bitext.rows) {
            let excerpts = Both::from_fn(|side| sides[side].add(&row.ids[side], &row.texts[side]));
            pairs.extend(row.is_paired().then(|| MinedPair::of_excerpts(excerpts, row.score)));
        }
        for entry in glossary.iter().flat_map(|glossary| &glossary.entries) {
            let targets = entry.candidates.iter().map(|candidate| (Side::Target, &candidate.target));
            for (side, usage) in targets.chain([(Side::Source, &entry.source)]) {
                if let Some(example) =
                    usage.example.as_ref().filter(|it| !sides[side].texts.contains(&it.sentence()))
                {
                    sides[side].add(&example.document, &example.sentence());
                }
            }
        }

        let (indexed, analysing) =
            (Project::in_memory(&self.folder)?, PairOptions::of(Some(languages.clone()), Analysis::Standard));
        indexed.write(|change| {
            change.start_over(ProjectKind::Run, &languages, 0)?;
            for side in Side::BOTH {
                let corpus = Corpus::new("", std::mem::take(&mut sides[side].documents));
                // The analysis fails only for want of words, and then there are none to index.
                if let Ok(index) = analysing.analyse(corpus, side) {
                    change.add_documents(
                        side,
                        &Indexed::new(&index, &Vec::from_iter(0..index.len()), Segmentation::Lines),
                    )?;
                }
            }
            change.add_sentence_pairs(&pairs, true)?;
            glossary.iter().try_for_each(|glossary| change.set_glossary(glossary))?;
            let mut decisions = self.decisions()?;
            decisions.retain(|decision| decision.kind == DecisionKind::Term);
            indexed.import_decisions(&decisions)
        })?;
        let mut search = indexed.search(query, options)?;
        search.uses.iter_mut().for_each(|found| found.start = 0);
        search.reason = search
            .reason
            .map(|_| format!("`{}` is in none of the sentences that this folder holds", search.query));
        Ok(search)
    }
}
