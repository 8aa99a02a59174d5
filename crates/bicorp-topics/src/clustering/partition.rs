//! The assignment of documents to topics that each method returns.

use bicorp_base::Both;
use bicorp_math::{group_count, members};

/// What a method finds, before it is described.
pub(super) struct Partition {
    pub k: usize,
    pub alpha: f32,
    /// Each document's cluster in its own language.
    pub clusters: Both<Vec<usize>>,
    /// Each document's topic.
    pub topics: Both<Vec<usize>>,
}

impl Partition {
    /// Numbers the topics from the largest down, without gaps, and gives each one's documents.
    pub fn sort_topics(&mut self) -> Both<Vec<Vec<usize>>> {
        let all: Vec<usize> = [&self.topics.source[..], &self.topics.target].concat();
        let mut groups = members(&all, group_count(&all));
        groups.retain(|group| !group.is_empty());
        groups.sort_by_key(|group| (std::cmp::Reverse(group.len()), group[0]));
        let sources = self.topics.source.len();
        for (topic, group) in groups.iter().enumerate() {
            for &document in group {
                match document.checked_sub(sources) {
                    None => self.topics.source[document] = topic,
                    Some(document) => self.topics.target[document] = topic,
                }
            }
        }
        self.topics.as_ref().map(|topics| members(topics, groups.len()))
    }
}
