//! The points that an alignment may pass through. Their number grows only as the texts' length does.

use std::ops::Range;

use bicorp_base::Both;

use super::parameters::CORRIDOR;

pub(super) struct Corridor {
    sentences: Both<Range<usize>>,
    /// For each place in the source, the places in the target.
    targets: Vec<Range<usize>>,
    /// The points before each such row, and then their number.
    starts: Vec<usize>,
}

impl Corridor {
    /// The points of two texts near some anchors, which ascend on both sides. A row reaches to the anchors a few
    /// before and after it, so a wrong one does no harm. Where those are far apart, it keeps near the line
    /// between its neighbours.
    pub fn new(sentences: &Both<Range<usize>>, anchors: &[Both<usize>]) -> Corridor {
        let (first, last) =
            (sentences.as_ref().map(|range| range.start), sentences.as_ref().map(|range| range.end));
        let anchors = [&[first], anchors, &[last]].concat();
        let (slack, margin) = (CORRIDOR.slack_anchors, CORRIDOR.margin);
        let reach = (CORRIDOR.points / (2 * sentences.source.len().max(sentences.target.len()) + 1))
            .clamp(CORRIDOR.min_reach, CORRIDOR.max_reach);
        let row = |source: usize| {
            let next = anchors.partition_point(|anchor| anchor.source <= source).min(anchors.len() - 1);
            let (before, after) = (anchors[next - 1], anchors[next]);
            let (run, rise) = ((after.source - before.source).max(1), after.target - before.target);
            let (middle, reach) =
                (before.target + (source - before.source) * rise / run, reach.max(reach * rise / run));
            let low = anchors[(next - 1).saturating_sub(slack)].target.saturating_sub(margin);
            let high = anchors[(next + slack).min(anchors.len() - 1)].target + margin;
            low.max(middle.saturating_sub(reach)).max(first.target)
                ..high.min(middle + reach).min(last.target) + 1
        };
        let mut targets: Vec<Range<usize>> = (first.source..=last.source).map(row).collect();
        targets[0].start = first.target;
        // Neither edge may turn back, or some points would lead nowhere.
        (1..targets.len()).for_each(|at| targets[at].end = targets[at].end.max(targets[at - 1].end));
        (1..targets.len())
            .rev()
            .for_each(|at| targets[at - 1].start = targets[at - 1].start.min(targets[at].start));
        let mut starts = vec![0];
        targets.iter().for_each(|row| starts.push(starts[starts.len() - 1] + row.len()));
        Corridor { sentences: sentences.clone(), targets, starts }
    }

    pub fn len(&self) -> usize {
        self.starts[self.rows()]
    }

    pub fn rows(&self) -> usize {
        self.targets.len()
    }

    pub fn start(&self) -> Both<usize> {
        self.sentences.as_ref().map(|range| range.start)
    }

    pub fn sizes(&self) -> Both<usize> {
        self.sentences.as_ref().map(Range::len)
    }

    /// Whether so little is known of the path that only a rough search can be afforded.
    pub fn is_wide(&self) -> bool {
        self.len() > CORRIDOR.wide * self.sizes().source.max(self.sizes().target)
    }

    /// The points of some rows, in order.
    pub fn points(&self, rows: Range<usize>) -> impl DoubleEndedIterator<Item = Both<usize>> + use<'_> {
        rows.flat_map(move |row| {
            self.targets[row].clone().map(move |to| Both::new(self.sentences.source.start + row, to))
        })
    }

    /// A point's place in that order.
    pub fn position(&self, point: Both<usize>) -> usize {
        let row = point.source - self.sentences.source.start;
        self.starts[row] + point.target - self.targets[row].start
    }

    /// The position of the point some sentences further on, if it is in the corridor.
    pub fn after(&self, point: Both<usize>, (sources, targets): (usize, usize)) -> Option<usize> {
        let end = Both::new(point.source + sources, point.target + targets);
        let row = self.targets.get(end.source - self.sentences.source.start)?;
        row.contains(&end.target).then(|| self.position(end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_size_is_linear_and_it_spans_a_missing_chapter() {
        let corridor = |size: usize| {
            let anchor = |at: usize| Both::new(at, if at < size / 2 { at } else { at + 1000 });
            Corridor::new(
                &Both::new(0..size, 0..size + 1000),
                &(0..size).step_by(5).map(anchor).collect::<Vec<_>>(),
            )
        };
        assert!(corridor(100_000).len() <= 10 * corridor(10_000).len());
        assert!(corridor(10_000).after(Both::new(4998, 4998), (0, 1000)).is_some());
        let late_start = Corridor::new(&Both::new(0..9, 0..1009), &[Both::new(0, 1000)]);
        assert!(late_start.after(Both::new(0, 0), (0, 0)).is_some());
    }
}
