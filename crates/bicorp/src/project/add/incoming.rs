//! The documents that are given, set against those that the project has: which are new, and which stored ones leave.

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::{Corpus, CorpusIndex, Document, PairOptions, skip_warnings};
use bicorp_text::{Analyzer, Language};
use foldhash::{HashMap, HashSet};

use super::AddOptions;
use super::addition::AddedDocuments;
use super::language::check_language;
use crate::project::Project;
use crate::project::sql::{all, name_of};

pub(super) struct Incoming {
    pub sides: Both<IncomingSide>,
    /// How the project reads text.
    pub options: PairOptions,
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub(super) struct IncomingSide {
    /// The documents to store, if there are any.
    pub new: Option<CorpusIndex>,
    /// The stored documents that are removed or replaced, with their keys.
    pub leaving: Vec<(i64, Document)>,
    /// How many of those, from the first, are removed.
    removed: usize,
    unchanged: usize,
    stored: usize,
}

impl Incoming {
    pub fn new(
        project: &Project,
        mut documents: Both<Option<Corpus>>,
        asked: &AddOptions,
    ) -> Result<Incoming> {
        let (options, mut warnings) = (project.pair_options()?, Vec::new());
        let mut sort_out = |side: Side| {
            let mut incoming = IncomingSide::removing(project, side, &asked.remove[side])?;
            if let Some(mut corpus) = documents[side].take() {
                warnings.extend(reading_warnings(&corpus));
                if !asked.replace_numbered && is_only_numbered(&corpus) {
                    warnings.extend(incoming.renumber(project, side, &mut corpus)?);
                }
                incoming.take(project, side, corpus, &options)?;
            }
            incoming.new.iter().try_for_each(|index| check_language(project, side, index))?;
            if incoming.counts().total == 0 {
                let problem =
                    format!("that would leave no {side} document; a project needs some on both sides");
                return Err(Error::malformed(project.folder(), problem));
            }
            Ok(incoming)
        };
        let sides = Both::from_fn(&mut sort_out).transpose()?;
        Ok(Incoming { sides, options, warnings })
    }

    pub fn changes_anything(&self) -> bool {
        Side::BOTH.iter().any(|&side| self.sides[side].new.is_some() || !self.sides[side].leaving.is_empty())
    }

    /// The keys of the documents that leave either side.
    pub fn leaving_keys(&self) -> HashSet<i64> {
        Side::BOTH.iter().flat_map(|&side| &self.sides[side].leaving).map(|(key, _)| *key).collect()
    }

    /// Those of them that nothing replaces.
    pub fn removed_keys(&self) -> HashSet<i64> {
        let removed = |side: Side| &self.sides[side].leaving[..self.sides[side].removed];
        Side::BOTH.into_iter().flat_map(removed).map(|(key, _)| *key).collect()
    }

    /// The analyzer of a side, which may have no new documents.
    pub fn analyzer(&self, side: Side) -> Analyzer {
        let PairOptions { languages, analysis, stop_words, lemmas, adaptations, .. } = &self.options;
        let language = languages.as_ref().map_or_else(Language::unknown, |languages| languages[side].clone());
        let adaptation = adaptations.as_ref().map(|both| both[side].clone()).unwrap_or_default();
        let analyzer = Analyzer::new(language, *analysis).with_stop_words(stop_words[side].as_deref());
        analyzer.with_adaptation(adaptation).with_lemma_table(&lemmas[side])
    }

    /// The documents that leave a side, analysed.
    pub fn analyse_leaving(&self, side: Side) -> Option<CorpusIndex> {
        self.analyse(side, self.sides[side].leaving.iter().map(|(_, document)| document.clone()).collect())
    }

    /// Some documents as the project reads them; none if they have no content word.
    pub fn analyse(&self, side: Side, documents: Vec<Document>) -> Option<CorpusIndex> {
        self.options.analyse(Corpus::new("", documents), side).ok()
    }
}

impl IncomingSide {
    fn removing(project: &Project, side: Side, ids: &[String]) -> Result<IncomingSide> {
        let (mut seen, mut leaving) = (HashSet::default(), Vec::new());
        for id in ids.iter().filter(|&id| seen.insert(id)) {
            let absent = || {
                let problem = format!(
                    "has no {side} document `{id}` to remove; clusters.tsv lists the ids of both sides"
                );
                Error::malformed(project.folder(), problem)
            };
            leaving
                .push(project.document_key(side, id)?.zip(project.document(side, id)?).ok_or_else(absent)?);
        }
        let query = "SELECT count(*) FROM documents WHERE side = ?";
        let stored =
            project.read(|connection| connection.query_row(query, [name_of(side)], |row| row.get(0)))?;
        Ok(IncomingSide { removed: leaving.len(), leaving, stored, ..IncomingSide::default() })
    }

    /// Takes the documents that differ from those that the project has.
    fn take(
        &mut self,
        project: &Project,
        side: Side,
        mut corpus: Corpus,
        options: &PairOptions,
    ) -> Result<()> {
        let removed: HashSet<String> = self.leaving_ids().into_iter().collect();
        for document in std::mem::take(&mut corpus.documents) {
            if removed.contains(&document.id) {
                let problem =
                    format!("`{}` is also to be removed; to replace a document, only give it", document.id);
                return Err(Error::malformed(corpus.name(), problem));
            }
            match project.document_key(side, &document.id)?.zip(project.document(side, &document.id)?) {
                Some((_, stored)) if is_same(&stored, &document) => self.unchanged += 1,
                stored => {
                    self.leaving.extend(stored);
                    corpus.documents.push(document);
                }
            }
        }
        if !corpus.documents.is_empty() {
            self.new = Some(options.analyse(corpus, side)?);
        }
        Ok(())
    }

    /// Numbers name no document. So if any is taken by another text, the documents that the project has under any number
    /// are dropped, and the others get free numbers. Gives a warning if any did.
    fn renumber(&mut self, project: &Project, side: Side, corpus: &mut Corpus) -> Result<Option<String>> {
        let mut clashes = false;
        for document in corpus.documents() {
            clashes = clashes
                || project.document(side, &document.id)?.is_some_and(|stored| stored.text != document.text);
        }
        if !clashes {
            return Ok(None);
        }
        let query =
            "SELECT name, headline, characters FROM documents WHERE side = ? AND name NOT GLOB '*[^0-9]*'";
        let numbered: Vec<(String, String, usize)> =
            project.read(|connection| all(connection, query, [name_of(side)], |row| row.try_into()))?;
        let mut by_outline: HashMap<_, Vec<&str>> = HashMap::default();
        numbered.iter().for_each(|(id, headline, length)| {
            by_outline.entry((&**headline, *length)).or_default().push(id)
        });
        let first = numbered
            .iter()
            .filter_map(|stored| stored.0.parse::<u64>().ok())
            .max()
            .unwrap_or(0)
            .saturating_add(1);
        for document in std::mem::take(&mut corpus.documents) {
            let (headline, mut is_known) = (document.headline(), false);
            for id in by_outline.get(&(&*headline, document.text.chars().count())).into_iter().flatten() {
                is_known =
                    is_known || project.document(side, id)?.is_some_and(|stored| is_same(&stored, &document));
            }
            if is_known {
                self.unchanged += 1;
            } else {
                let number = u128::from(first) + corpus.documents.len() as u128;
                corpus.documents.push(document.with_id(number.to_string()));
            }
        }
        Ok((!corpus.documents.is_empty()).then(|| {
            format!(
                "{}: its documents are only numbered, and the project has others with those numbers, so the new ones are \
                 numbered from {first}; to replace the others instead, give --replace-numbered",
                corpus.name()
            )
        }))
    }

    pub fn new_documents(&self) -> &[Document] {
        self.new.as_ref().map_or(&[], CorpusIndex::documents)
    }

    pub fn leaving_ids(&self) -> Vec<String> {
        self.leaving.iter().map(|(_, document)| document.id.clone()).collect()
    }

    /// The ids that no document will have any more.
    pub fn removed_ids(&self) -> HashSet<&str> {
        self.leaving[..self.removed].iter().map(|(_, document)| &*document.id).collect()
    }

    pub fn counts(&self) -> AddedDocuments {
        let (removed, replaced) = (self.removed, self.leaving.len() - self.removed);
        let added = self.new_documents().len() - replaced;
        AddedDocuments {
            added,
            replaced,
            unchanged: self.unchanged,
            removed,
            total: self.stored + added - removed,
        }
    }
}

/// Whether two documents are alike in all that the store keeps, but for their ids.
fn is_same(one: &Document, other: &Document) -> bool {
    (&one.text, &one.title, &one.label, &one.metadata)
        == (&other.text, &other.title, &other.label, &other.metadata)
}

/// Whether its ids are such as a reader gives to records that have none: the numbers of their lines or rows.
fn is_only_numbered(corpus: &Corpus) -> bool {
    let numbers: Option<Vec<usize>> =
        corpus.documents().iter().map(|document| document.id.parse().ok()).collect();
    // Blank lines and unreadable records have numbers too.
    let most = 2 * (corpus.documents().len() + corpus.skipped().len());
    numbers.is_some_and(|numbers| {
        numbers.is_sorted() && numbers.iter().all(|number| (1..=most).contains(number))
    })
}

fn reading_warnings(corpus: &Corpus) -> Vec<String> {
    let repeated = corpus.renamed.first().map(|first| {
        let (name, count) = (corpus.name(), corpus.renamed.len());
        format!("{name}: documents that repeat an id were given a suffix, as in `{first}` ({count} in all)")
    });
    skip_warnings(corpus.name(), corpus.skipped()).into_iter().chain(repeated).collect()
}
