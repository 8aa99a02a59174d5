//! What the classifier is told of a pair.

use bicorp_base::{Both, Side};
use bicorp_math::ratio;
use rayon::prelude::*;

use super::model::{Linker, Model, Worth, place};
use super::store::{KINDS, Kind, Passage};

/// The first is the model's own score, which needs no training.
pub(super) type Features = [f32; 27];
/// The place of the pair's log-likelihood ratio.
pub(super) const NATS: usize = 1;

/// No one word counts for more nats than this, since related sentences share rare words too.
const MOST_NATS: f32 = 7.0;
/// A clash all but settles that a pair is wrong, and must keep it from teaching before a judge has learnt that.
const CLASH_NATS: f32 = 20.0;
/// Support that ends a run of unexplained words.
const FIRM_SUPPORT: f32 = 3.0;

/// What one side's words say. A word's *loss* is its penalty, as far as nothing explains it.
#[derive(Default)]
struct Account {
    /// The log-likelihood ratio, and the part that function words and marks give.
    nats: f32,
    grammar_nats: f32,
    /// By kind: the losses, and the number of unexplained words.
    losses: [f32; KINDS],
    unexplained: [f32; KINDS],
    /// What all words would lose.
    penalties: f32,
    /// The losses of the words that carry meaning: the largest, the sum of squares, and the sum if each
    /// partner could explain one word only. These tell a translation from a near miss.
    worst_loss: f32,
    squared_losses: f32,
    strict_losses: f32,
    /// The losses of the current run of unexplained words, and of the worst.
    gap: f32,
    worst_gap: f32,
    explained: f32,
    rarity: f32,
    explained_rarity: f32,
}

impl Account {
    #[inline]
    fn add(&mut self, worth: Worth, support: f32, is_mutual: bool) {
        let explained = worth.explained(support);
        let nats =
            if support > 0.0 { (support + worth.unexplained).ln().min(MOST_NATS) } else { -worth.penalty };
        let loss = (1.0 - explained) * worth.penalty;
        self.nats += nats;
        self.losses[worth.kind as usize] += loss;
        self.unexplained[worth.kind as usize] += 1.0 - explained;
        self.penalties += worth.penalty;
        if matches!(worth.kind, Kind::Function | Kind::Mark) {
            self.grammar_nats += nats;
        } else {
            self.worst_loss = self.worst_loss.max(loss);
            self.squared_losses += loss * loss;
            self.strict_losses += if is_mutual { loss } else { worth.penalty };
        }
        self.gap = if support > FIRM_SUPPORT { 0.0 } else { self.gap + loss };
        self.worst_gap = self.worst_gap.max(self.gap);
        self.explained += explained;
        self.rarity += worth.rarity;
        self.explained_rarity += explained * worth.rarity;
    }
}

/// How the one-to-one links lie.
struct Layout {
    /// The links, each counted as far as it beats chance.
    links: f32,
    /// Their mean distance from the diagonal.
    displacement: f32,
    /// Those that continue the one before.
    runs: f32,
}

impl Layout {
    /// The mean distance of two random places, which stands in for one link.
    const CHANCE_DISPLACEMENT: f32 = 1.0 / 3.0;

    fn of(linker: &Linker, pair: Both<Passage>) -> Layout {
        let (mut links, mut moved, mut runs) = (0.0, Layout::CHANCE_DISPLACEMENT, 0.0);
        let mut previous: Option<Both<usize>> = None;
        for (at, lift) in linker.mutual() {
            let weight = lift / (lift + FIRM_SUPPORT * mean_words(pair));
            let places = Both::from_fn(|side| place(at[side], pair[side].words.len()));
            links += weight;
            moved += weight * (places.source - places.target).abs();
            let follows =
                |last: Both<usize>| Side::BOTH.iter().all(|&side| at[side].abs_diff(last[side]) <= 2);
            runs += f32::from(previous.replace(at).is_some_and(follows));
        }
        Layout { links, displacement: moved / (links + 1.0), runs }
    }
}

pub(super) fn mean_words(pair: Both<Passage>) -> f32 {
    (pair.source.words.len() + pair.target.words.len()) as f32 / 2.0
}

impl Model<'_> {
    /// The features of each pair. `has_taught` tells by its position whether it taught the model.
    pub fn describe(
        &self,
        pairs: &[Both<Passage>],
        has_taught: impl Fn(usize) -> bool + Sync,
    ) -> Vec<Features> {
        let describe = |linker: &mut Linker, (at, &pair): (usize, &Both<Passage>)| {
            linker.set_source(pair.source.words);
            self.features(linker, pair, has_taught(at))
        };
        pairs.par_iter().enumerate().map_init(|| self.linker(), describe).collect()
    }

    /// The features of a pair whose source `linker` holds. `held_out` says that the pair taught the model.
    pub fn features(&self, linker: &mut Linker, pair: Both<Passage>, held_out: bool) -> Features {
        linker.link(pair.target.words, held_out);
        let Both { source, target } = Both::from_fn(|side| {
            let mut account = Account::default();
            for (at, &word) in pair[side].words.iter().enumerate() {
                account.add(
                    self.worth[side][word as usize],
                    linker.support(side, at),
                    linker.is_mutual(side, at),
                );
            }
            account
        });
        let (layout, length_loss) = (Layout::of(linker, pair), self.lengths.loss(pair));
        let clash = f32::from(self.has_clash(linker, pair));
        let nats = (source.nats + target.nats) / 2.0 - length_loss - CLASH_NATS * clash;
        // Chance evidence grows as the root of the length, so this puts short and long pairs on one scale.
        let (words, root) = (mean_words(pair), mean_words(pair).sqrt());
        let losses = |kind: Kind| (source.losses[kind as usize] + target.losses[kind as usize]) / root;
        let unexplained =
            |kind: Kind| (source.unexplained[kind as usize] + target.unexplained[kind as usize]).sqrt();
        let covered = [&source, &target].map(|side| ratio(side.explained_rarity, side.rarity));
        [
            nats / root,
            nats,
            nats / words,
            (source.grammar_nats + target.grammar_nats) / root,
            losses(Kind::Content),
            losses(Kind::Name),
            losses(Kind::Number),
            losses(Kind::Function),
            losses(Kind::Mark),
            unexplained(Kind::Content),
            unexplained(Kind::Name),
            unexplained(Kind::Number),
            covered[0].min(covered[1]),
            covered[0].max(covered[1]),
            (source.explained + target.explained) / words,
            (source.penalties + target.penalties) / words,
            source.worst_gap.max(target.worst_gap) / root,
            source.worst_loss + target.worst_loss,
            source.worst_loss.min(target.worst_loss),
            (source.squared_losses + target.squared_losses).sqrt(),
            (source.strict_losses + target.strict_losses).sqrt(),
            layout.links.sqrt(),
            layout.displacement,
            layout.runs / words,
            length_loss,
            words.ln(),
            clash,
        ]
    }

    /// Whether two words clash that have no partner but each other.
    fn has_clash(&self, linker: &Linker, pair: Both<Passage>) -> bool {
        pair.source.words.iter().enumerate().any(|(source, &word)| {
            let (clashes, partner) =
                (self.clashes.row(word as usize), || linker.partner(Side::Source, source));
            let is_clash = |target: usize| clashes.get(pair.target.words[target]) > 0.0;
            let is_free = |&target: &usize| !linker.is_mutual(Side::Target, target);
            !clashes.is_empty()
                && partner()
                    .map_or_else(|| (0..pair.target.words.len()).filter(is_free).any(is_clash), is_clash)
        })
    }
}
