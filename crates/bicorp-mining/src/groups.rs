//! Near-copies and templates, as results show them.

use bicorp_base::{Both, Side};
use bicorp_index::NearCopies;
use serde::{Deserialize, Serialize};

/// The texts of its own corpus that a sentence or a document repeats. A group is named after its first member:
/// a document by its id, and a sentence by its document's id and its offset, as in `news-12:340`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// The group of texts that say the same, if it has any near-copies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copies: Option<String>,
    /// The wider group of texts that share most of their words, if it has siblings that differ in a name, a
    /// number or a word.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template: Option<String>,
}

/// How much of one corpus repeats itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GroupCounts {
    /// The groups of two or more near-copies, exact ones included.
    pub copy_groups: usize,
    /// The texts in them.
    pub copies: usize,
    /// The templates that have siblings.
    pub templates: usize,
    /// The texts that fill them.
    pub templated: usize,
}

pub(crate) const GROUP_COLUMNS: [&str; 4] =
    ["source_group", "target_group", "source_template", "target_template"];

/// The values of [`GROUP_COLUMNS`].
pub(crate) fn group_fields(groups: &Both<Group>) -> [&str; 4] {
    let Both { source, target } = groups;
    [&source.copies, &target.copies, &source.template, &target.template]
        .map(|name| name.as_deref().unwrap_or(""))
}

pub(crate) fn has_no_groups(groups: &Both<Group>) -> bool {
    Side::BOTH.iter().all(|&side| groups[side] == Group::default())
}

/// The size of every group of one corpus, by its first member.
pub(crate) struct GroupSizes<'a> {
    groups: &'a NearCopies,
    copies: Vec<u32>,
    templates: Vec<u32>,
}

impl<'a> GroupSizes<'a> {
    pub fn new(groups: &'a NearCopies) -> GroupSizes<'a> {
        let sizes = |firsts: &[u32]| {
            let mut sizes = vec![0; firsts.len()];
            firsts.iter().for_each(|&first| sizes[first as usize] += 1);
            sizes
        };
        let (copies, mut templates) = (sizes(&groups.copies), sizes(&groups.templates));
        // A template of copies alone has no siblings.
        templates.iter_mut().zip(&copies).filter(|(all, copies)| all == copies).for_each(|(all, _)| *all = 0);
        GroupSizes { groups, copies, templates }
    }

    pub fn has_siblings(&self, item: usize) -> bool {
        self.templates[self.groups.templates[item] as usize] > 1
    }

    /// The groups of an item, where `name` names an item.
    pub fn group(&self, item: usize, name: impl Fn(usize) -> String) -> Group {
        let named = |first: u32, sizes: &[u32]| (sizes[first as usize] > 1).then(|| name(first as usize));
        Group {
            copies: named(self.groups.copies[item], &self.copies),
            template: named(self.groups.templates[item], &self.templates),
        }
    }

    pub fn counts(&self) -> GroupCounts {
        let count = |sizes: &[u32]| {
            let groups = sizes.iter().filter(|&&size| size > 1);
            (groups.clone().count(), groups.map(|&size| size as usize).sum())
        };
        let ((copy_groups, copies), (templates, templated)) = (count(&self.copies), count(&self.templates));
        GroupCounts { copy_groups, copies, templates, templated }
    }
}
