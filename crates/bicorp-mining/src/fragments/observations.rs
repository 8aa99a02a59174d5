//! What is observed of each token: its kind, and how it is linked.

use bicorp_base::{Both, Side};
use foldhash::HashMap;
use rayon::prelude::*;
use strum::EnumCount;

use crate::links::LinkedText;
use crate::words::linked_words;

/// Tokens of different kinds find a partner at different rates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount)]
pub(super) enum TokenKind {
    /// A word that the dictionary has.
    Known,
    Unknown,
    /// A word with a capital, or a number. Both are mostly copied.
    Name,
    Stop,
    Mark,
}

pub(super) const KINDS: usize = TokenKind::COUNT;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumCount)]
pub(super) enum LinkStatus {
    None,
    /// The aligner found a link, but only in this pair.
    Guessed,
    /// The dictionary, their spelling or another pair supports the link.
    Attested,
}

pub(super) const STATUSES: usize = LinkStatus::COUNT;

#[derive(Clone, Copy, Debug)]
pub(super) struct Observation {
    pub kind: TokenKind,
    pub status: LinkStatus,
}

impl Observation {
    /// Whether it is a content word with an attested link, which unrelated texts seldom have.
    pub fn is_anchor(self) -> bool {
        self.status == LinkStatus::Attested && self.is_content()
    }

    pub fn is_content(self) -> bool {
        !matches!(self.kind, TokenKind::Stop | TokenKind::Mark)
    }
}

pub(super) fn observe(text: &LinkedText) -> Vec<Both<Vec<Observation>>> {
    let counts: HashMap<Both<u32>, u32> =
        linked_words(&text.ids, &text.links).iter().map(|linked| (linked.words, linked.links)).collect();
    let observe_pair = |at: usize| {
        let (ids, links) = (&text.ids[at], &text.links[at]);
        let mut observed = Both::from_fn(|side| {
            let unlinked =
                |token: usize| Observation { kind: kind(text, side, at, token), status: LinkStatus::None };
            (0..ids[side].len()).map(unlinked).collect::<Vec<_>>()
        });
        let words = |link: &Both<usize>| Both::from_fn(|side| ids[side][link[side]]);
        for link in links {
            let here = links.iter().filter(|other| words(other) == words(link)).count();
            let is_attested = text.is_seed_link(words(link)) || counts[&words(link)] as usize > here;
            let status = if is_attested { LinkStatus::Attested } else { LinkStatus::Guessed };
            for side in Side::BOTH {
                let observed = &mut observed[side][link[side]];
                observed.status = observed.status.max(status);
            }
        }
        observed
    };
    (0..text.ids.len()).into_par_iter().map(observe_pair).collect()
}

fn kind(text: &LinkedText, side: Side, pair: usize, token: usize) -> TokenKind {
    let (index, id) = (&text.corpora.sides[side], text.ids[pair][side][token] as usize);
    let written = &index.documents()[pair].text[text.spans[side][pair][token].clone()];
    match index.vocabulary().terms.get(id) {
        None => TokenKind::Mark,
        Some(term) if term.is_stop => TokenKind::Stop,
        _ if written.starts_with(|c: char| c.is_numeric() || (token > 0 && c.is_uppercase())) => {
            TokenKind::Name
        }
        _ if text.corpora.translations[side].fanout[id] > 0 => TokenKind::Known,
        _ => TokenKind::Unknown,
    }
}
