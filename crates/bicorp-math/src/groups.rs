//! Partitions, given as the group number of each item.

/// The highest group number plus 1.
pub fn group_count(groups: &[usize]) -> usize {
    groups.iter().max().map_or(0, |last| last + 1)
}

/// The items of each of `count` groups, given each item's group.
pub fn members(groups: &[usize], count: usize) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); count];
    for (item, &group) in groups.iter().enumerate() {
        members[group].push(item);
    }
    members
}
