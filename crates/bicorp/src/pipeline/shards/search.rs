//! The steps of a sweep.

use bicorp_base::{Both, Result, Side};
use bicorp_mining::shards::{
    self, Lexicon, Margins, Part, RankedPair, Routed, SIZES, ShardText, Spellings, SweptPair,
};

use super::Steps;
use super::analysis::{SPELLINGS, ShardFile, Totals};
use super::exchange::sections;
use super::plan::{Round, ShardStep, lexicon_file};

impl Steps<'_> {
    pub(super) fn lexicon(self, trained: Option<Round>, file: &str) -> Result<()> {
        let totals = self.totals()?;
        // Some real text, which shows the dictionary's phrases that are in use and the lengths of words.
        let sample = |side: Side| {
            let shard = &totals.summaries[side][0];
            let text: ShardText = self.folder.read(&shard.file(ShardFile::Text))?;
            Ok(text.sample(totals.items_in(SIZES.part_sentences), 0))
        };
        let (_, mut corpora) = Part::new(0, 1, Both::from_fn(sample).transpose()?, self.job.names());
        let spellings: Both<Spellings> = self.folder.read(SPELLINGS)?;
        (corpora.source.whole, corpora.target.whole) = (spellings.source, spellings.target);
        let (pair, model) = self.analyse_for_model(corpora, trained)?;
        self.folder.write(file, &Lexicon::new(&pair, model.as_ref(), self.job.mine.training.as_ref())?)
    }

    fn read_lexicon(self, sweep: usize) -> Result<Lexicon> {
        self.folder.read(&lexicon_file(sweep))
    }

    pub(super) fn route(self, sweep: usize, side: Side, shard: usize, file: &str) -> Result<()> {
        let (folder, totals) = (self.folder, self.totals()?);
        let own = &totals.summaries[side][shard];
        let mut numbers: Vec<_> = (own.first..).take(own.items).map(Some).collect();
        let filters = (0..totals.filters()).map(|filter| ShardStep::Filter { filter }.file());
        for dropped in folder.collect::<u32>(filters, totals.section(side, shard))? {
            numbers[dropped as usize] = None;
        }
        let words =
            (&folder.read(&own.file(ShardFile::Items))?, &folder.read(&own.file(ShardFile::Spellings))?);
        let lexicon = self.read_lexicon(sweep)?;
        folder.write_sections(
            file,
            shards::route(words, &numbers, (side, self.job.task.unit), &lexicon, totals.partitions),
        )
    }

    pub(super) fn search(self, sweep: usize, partition: usize, file: &str) -> Result<()> {
        let (totals, mut routed) = (self.totals()?, Both::<Routed>::default());
        for (side, shard) in totals.all_shards() {
            routed[side].append(
                &self.folder.read_section(&ShardStep::Route { sweep, side, shard }.file(), partition)?,
            );
        }
        let found = shards::sweep(&routed, &self.read_lexicon(sweep)?, self.job.task.unit);
        drop(routed);
        let shard = |pair: &SweptPair| totals.shard_of(Side::Source, pair.items.source);
        self.folder.write_sections(file, sections(totals.shards(Side::Source).len(), found, shard))
    }

    pub(super) fn rank(self, sweep: usize, shard: usize, file: &str) -> Result<()> {
        let totals = self.totals()?;
        let searches = (0..totals.partitions).map(|partition| ShardStep::Search { sweep, partition }.file());
        let ranked = shards::rank_by_source(self.folder.collect(searches, shard)?);
        let shard = |ranked: &RankedPair| totals.shard_of(Side::Target, ranked.pair.items.target);
        self.folder.write_sections(file, sections(totals.shards(Side::Target).len(), ranked, shard))
    }

    pub(super) fn match_shard(self, sweep: usize, shard: usize, file: &str) -> Result<()> {
        let ranks = self.totals()?.shards(Side::Source).map(|shard| ShardStep::Rank { sweep, shard }.file());
        let matches = shards::matches(ranks.map(|name| self.folder.read_section(&name, shard)))?;
        self.folder.write(&format!("margins-{sweep}-{shard}"), &Margins::of(&matches))?;
        self.folder.write(file, &matches)
    }

    pub(super) fn margins(self, sweep: usize, totals: &Totals) -> Result<Margins> {
        let mut margins = Margins::default();
        for shard in totals.shards(Side::Target) {
            margins.add(self.folder.read(&format!("margins-{sweep}-{shard}"))?);
        }
        Ok(margins)
    }
}
