//! Finds multi-word dictionary entries in running text.

use foldhash::HashMap;

use crate::text::Token;

/// A trie of term sequences. Node `t` is the sequence of term `t` alone; longer ones come after the terms.
pub(crate) struct Phrases {
    next: HashMap<(u32, Token), u32>,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// A bit for each term that can come next, modulo 64, which saves most look-ups.
    followers: u64,
    phrase: Option<u32>,
}

impl Phrases {
    pub fn new(terms: usize) -> Phrases {
        Phrases { next: HashMap::default(), nodes: vec![Node::default(); terms] }
    }

    /// Adds a sequence of two terms or more, under the number `phrase`.
    pub fn insert(&mut self, terms: &[Token], phrase: u32) {
        let mut node = terms[0].id() as u32;
        for &term in &terms[1..] {
            self.nodes[node as usize].followers |= 1 << (term.id() % 64);
            node = *self.next.entry((node, term)).or_insert_with(|| {
                self.nodes.push(Node::default());
                self.nodes.len() as u32 - 1
            });
        }
        self.nodes[node as usize].phrase = Some(phrase);
    }

    /// Calls `found` with the positions and number of every phrase in a text, overlapping ones too.
    pub fn find(&self, terms: &[Token], mut found: impl FnMut(std::ops::Range<usize>, u32)) {
        for (start, first) in terms.iter().enumerate() {
            let mut node = first.id() as u32;
            for (last, &term) in terms.iter().enumerate().skip(start + 1) {
                if self.nodes[node as usize].followers >> (term.id() % 64) & 1 == 0 {
                    break;
                }
                let Some(&longer) = self.next.get(&(node, term)) else { break };
                node = longer;
                if let Some(phrase) = self.nodes[node as usize].phrase {
                    found(start..last + 1, phrase);
                }
            }
        }
    }
}
