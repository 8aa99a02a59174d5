//! The steps of a job, and which of them can run now.

use bicorp_base::{Error, Result, Side};
use bicorp_mining::shards::{Margins, Shortlist};
use serde::{Deserialize, Serialize};

use super::Steps;
use super::analysis::Totals;
use super::parts::PartSummary;

/// One task. Shards are numbered on each side, and sweeps from 0.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(tag = "step", rename_all = "kebab-case")]
pub enum ShardStep {
    /// Reads the dictionaries, so that a faulty one is found first, and FreeDict's is fetched once.
    Check,
    /// Cuts an input into shards, and analyses each.
    Analyse {
        side: Side,
        input: usize,
    },
    /// Numbers the items, and counts the words.
    Count,
    /// Finds the repeated sentences among some hashes.
    Filter {
        filter: usize,
    },
    /// Makes a sweep's lexicon, from the user's model, or the one that was `trained` before, or none.
    Lexicon {
        sweep: usize,
        trained: Option<Round>,
    },
    /// Sends a shard's items to the partitions.
    Route {
        sweep: usize,
        side: Side,
        shard: usize,
    },
    Search {
        sweep: usize,
        partition: usize,
    },
    /// Keeps the best pairs of a source shard's items.
    Rank {
        sweep: usize,
        shard: usize,
    },
    /// Finds the matches of a target shard's items.
    Match {
        sweep: usize,
        shard: usize,
    },
    /// Asks the shards for the text of a target shard's shortlisted matches.
    Ask {
        round: Round,
        shard: usize,
    },
    /// Sends a shard's passages to the parts.
    Excerpt {
        round: Round,
        side: Side,
        shard: usize,
    },
    /// Mines a part. The first trains the model that the others apply, unless the user gave one.
    Mine {
        round: Round,
        part: usize,
    },
}

/// One shortlist of a sweep, or else the whole corpora, where they are small.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Round {
    pub(super) sweep: usize,
    pub(super) shortlist: Option<Shortlist>,
}

impl Round {
    pub(super) fn parts(self) -> usize {
        self.shortlist.map_or(1, |shortlist| shortlist.parts)
    }

    pub(super) fn name(self) -> String {
        format!("{}-{}", self.sweep, self.shortlist.map_or(0, |shortlist| shortlist.matches))
    }
}

pub(super) fn lexicon_file(sweep: usize) -> String {
    format!("lexicon-{sweep}")
}

impl ShardStep {
    /// The file that it writes last.
    pub(super) fn file(self) -> String {
        match self {
            ShardStep::Check => "checked".into(),
            ShardStep::Analyse { side, input } => format!("analysed-{side}-{input}"),
            ShardStep::Count => "counted".into(),
            ShardStep::Filter { filter } => format!("filtered-{filter}"),
            ShardStep::Lexicon { sweep, .. } => lexicon_file(sweep),
            ShardStep::Route { sweep, side, shard } => format!("routed-{sweep}-{side}-{shard}"),
            ShardStep::Search { sweep, partition } => format!("searched-{sweep}-{partition}"),
            ShardStep::Rank { sweep, shard } => format!("ranked-{sweep}-{shard}"),
            ShardStep::Match { sweep, shard } => format!("matched-{sweep}-{shard}"),
            ShardStep::Ask { round, shard } => format!("asked-{}-{shard}", round.name()),
            ShardStep::Excerpt { round, side, shard } => format!("excerpted-{}-{side}-{shard}", round.name()),
            ShardStep::Mine { round, part } => format!("mined-{}-{part}", round.name()),
        }
    }

    /// What progress shows.
    pub(super) fn stage(self) -> String {
        match self {
            ShardStep::Check | ShardStep::Analyse { .. } => "Reading and analysing the text".into(),
            ShardStep::Count | ShardStep::Filter { .. } => "Counting words and repeats".into(),
            ShardStep::Lexicon { sweep, .. } | ShardStep::Route { sweep, .. } => {
                format!("Indexing for sweep {}", sweep + 1)
            }
            ShardStep::Search { sweep, .. } => format!("Searching, sweep {}", sweep + 1),
            ShardStep::Rank { .. } | ShardStep::Match { .. } => "Matching".into(),
            ShardStep::Ask { .. } | ShardStep::Excerpt { .. } => "Collecting the shortlist".into(),
            ShardStep::Mine { .. } => "Mining the shortlist".into(),
        }
    }
}

/// Why the plan cannot be followed further yet.
enum Halt {
    Pending(Vec<ShardStep>),
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

type Followed<T> = std::result::Result<T, Halt>;

impl Steps<'_> {
    /// The steps that can run now, in any order and at once. There are none when the result can be gathered.
    pub fn pending(self) -> Result<Vec<ShardStep>> {
        match self.follow() {
            Ok(_) => Ok(Vec::new()),
            Err(Halt::Pending(steps)) => Ok(steps),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    /// The round whose parts hold the result.
    pub(super) fn last_round(self) -> Result<Round> {
        self.follow().map_err(|halt| match halt {
            Halt::Pending(steps) => {
                Error::read(self.folder.path(&steps[0].file()), std::io::ErrorKind::NotFound.into())
            }
            Halt::Failed(error) => error,
        })
    }

    pub fn run(self, step: ShardStep) -> Result<()> {
        let file = &step.file();
        match step {
            ShardStep::Check => self.job.dictionaries().and_then(|_| self.folder.write(file, &())),
            ShardStep::Analyse { side, input } => self.analyse(side, input, file),
            ShardStep::Count => self.count(file),
            ShardStep::Filter { filter } => self.filter(filter, file),
            ShardStep::Lexicon { trained, .. } => self.lexicon(trained, file),
            ShardStep::Route { sweep, side, shard } => self.route(sweep, side, shard, file),
            ShardStep::Search { sweep, partition } => self.search(sweep, partition, file),
            ShardStep::Rank { sweep, shard } => self.rank(sweep, shard, file),
            ShardStep::Match { sweep, shard } => self.match_shard(sweep, shard, file),
            ShardStep::Ask { round, shard } => self.ask(round, shard, file),
            ShardStep::Excerpt { round, side, shard } => self.excerpt(round, side, shard, file),
            ShardStep::Mine { round, part } => self.mine(round, part, file),
        }
    }

    /// Goes through the plan from its start, as far as its steps are done.
    fn follow(self) -> Followed<Round> {
        self.require([ShardStep::Check])?;
        let inputs = |side: Side| {
            (0..self.job.task.inputs[side].len()).map(move |input| ShardStep::Analyse { side, input })
        };
        self.require(Side::BOTH.into_iter().flat_map(inputs))?;
        self.require([ShardStep::Count])?;
        let totals = self.totals()?;
        self.require((0..totals.filters()).map(|filter| ShardStep::Filter { filter }))?;
        let Some(part_size) = totals.part_size(&self.job.task) else {
            let whole = Round { sweep: 0, shortlist: None };
            return self.mine_first_part(whole, &totals).map(|_| whole);
        };
        let (mut sweep, mut size, mut trained) = (0, part_size, None);
        loop {
            let margins = self.sweep(sweep, trained, &totals)?;
            let shortlist = margins.shortlist(size, part_size);
            let round = Round { sweep, shortlist: Some(shortlist) };
            let first = self.mine_first_part(round, &totals)?;
            let larger = shortlist.larger_size(first.accepted);
            // A second sweep doubles the time. It pays where the dictionary is poor, or many pairs have taught the model.
            let has_learnt = self.job.mine.model.is_none() && (first.has_words_to_learn || larger.is_some());
            match larger {
                _ if has_learnt && trained.is_none() => (sweep, trained) = (sweep + 1, Some(round)),
                Some(larger) => size = larger,
                None => {
                    return self
                        .require((1..shortlist.parts).map(|part| ShardStep::Mine { round, part }))
                        .map(|()| round);
                }
            }
        }
    }

    /// Gives the margins of the sweep's matches.
    fn sweep(self, sweep: usize, trained: Option<Round>, totals: &Totals) -> Followed<Margins> {
        let routes = || totals.all_shards().map(|(side, shard)| ShardStep::Route { sweep, side, shard });
        let searches = || (0..totals.partitions).map(|partition| ShardStep::Search { sweep, partition });
        let ranks = || totals.shards(Side::Source).map(|shard| ShardStep::Rank { sweep, shard });
        self.require([ShardStep::Lexicon { sweep, trained }])?;
        self.require(routes())?;
        self.require(searches())?;
        self.discard(routes())?;
        self.require(ranks())?;
        self.discard(searches())?;
        self.require(totals.shards(Side::Target).map(|shard| ShardStep::Match { sweep, shard }))?;
        self.discard(ranks())?;
        Ok(self.margins(sweep, totals)?)
    }

    fn mine_first_part(self, round: Round, totals: &Totals) -> Followed<PartSummary> {
        if round.shortlist.is_some() {
            self.require(totals.shards(Side::Target).map(|shard| ShardStep::Ask { round, shard }))?;
        }
        self.require(totals.all_shards().map(|(side, shard)| ShardStep::Excerpt { round, side, shard }))?;
        let first = ShardStep::Mine { round, part: 0 };
        self.require([first])?;
        Ok(self.folder.read(&first.file())?)
    }

    fn require(self, steps: impl IntoIterator<Item = ShardStep>) -> Followed<()> {
        let pending: Vec<_> = steps.into_iter().filter(|step| !self.folder.has(&step.file())).collect();
        if pending.is_empty() { Ok(()) } else { Err(Halt::Pending(pending)) }
    }

    fn discard(self, mut steps: impl Iterator<Item = ShardStep>) -> Result<()> {
        steps.try_for_each(|step| self.folder.empty(&step.file()))
    }
}
