//! How much each round searches in large corpora. Searching again pays only where the model has learnt much, and
//! the number of accepted pairs that it was trained on shows that.

use super::rounds::MIN_ROUNDS;
use crate::sentences::parameters::{SHORTLIST, TRAINING_SET};

#[derive(Default)]
pub(super) struct Schedule {
    sweeps: usize,
    last_sweep: usize,
    /// The pairs that were accepted before the last sweep, and before the last renewal.
    accepted_at_sweep: usize,
    accepted_at_renewal: usize,
    has_focused: bool,
}

/// What one round does.
pub(super) struct Plan {
    /// The size of its shortlist.
    pub size: usize,
    /// The share of the usual postings that its queries read.
    pub postings_share: f32,
    /// Whether it ranks the sweeps' pairs anew, and all the shortlist searches again.
    pub renews: bool,
    /// The number of its sweep from 0, if it has one.
    pub sweep: Option<usize>,
    /// Whether the most promising sentences search in depth. They do so once, by what both sweeps have found.
    pub focuses: bool,
}

impl Schedule {
    /// The plan of a round that follows one which accepted so many pairs.
    pub fn plan(&mut self, round: usize, accepted: usize) -> Plan {
        // From few pairs the model learns by the tentative ones, however many are accepted.
        let are_few = accepted < TRAINING_SET.few_pairs;
        let renews = are_few || accepted as f32 > SHORTLIST.growth_to_renew * self.accepted_at_renewal as f32;
        if renews {
            self.accepted_at_renewal = accepted;
        }
        let is_due = match self.sweeps {
            0 => true,
            1 => !are_few || round >= SHORTLIST.latest_second_sweep,
            _ => {
                round >= self.last_sweep + SHORTLIST.sweep_gap
                    && accepted > SHORTLIST.growth_to_sweep_again * self.accepted_at_sweep
            }
        };
        let focuses = self.sweeps >= 2 && !are_few && !self.has_focused;
        self.has_focused |= focuses;
        let sweep = is_due.then_some(self.sweeps);
        if is_due {
            (self.sweeps, self.last_sweep, self.accepted_at_sweep) = (self.sweeps + 1, round, accepted);
        }
        let (size, postings_share) = match round {
            0 => (SHORTLIST.first_pairs, SHORTLIST.postings_shares.0),
            _ => (shortlist_size(accepted), SHORTLIST.postings_shares.1),
        };
        Plan { size, postings_share, renews, sweep, focuses }
    }
}

pub(super) fn shortlist_size(accepted: usize) -> usize {
    SHORTLIST.min_pairs.max(SHORTLIST.per_accepted * accepted)
}

/// The least number of rounds, if the last of them accepts so many pairs. A slow start needs its second sweep, and a
/// model that is trained on what that found.
pub(super) fn min_rounds(accepted: usize) -> usize {
    if accepted < TRAINING_SET.few_pairs { SHORTLIST.latest_second_sweep + 2 } else { MIN_ROUNDS }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rounds that sweep and those that renew, given the pairs that were accepted before each.
    fn rounds(accepted: &[usize]) -> (Vec<usize>, Vec<usize>) {
        let mut schedule = Schedule::default();
        let plans: Vec<Plan> =
            accepted.iter().enumerate().map(|(round, &pairs)| schedule.plan(round, pairs)).collect();
        let those = |does: fn(&Plan) -> bool| (0..plans.len()).filter(|&round| does(&plans[round])).collect();
        (those(|plan| plan.sweep.is_some()), those(|plan| plan.renews))
    }

    #[test]
    fn a_model_that_has_settled_searches_no_more() {
        assert_eq!(rounds(&[0, 400, 440, 450, 450]), (vec![0, 1], vec![0, 1]));
    }

    #[test]
    fn a_model_that_has_learnt_much_searches_again() {
        assert_eq!(rounds(&[0, 400, 900, 1000, 1200]), (vec![0, 1, 3], vec![0, 1, 2, 4]));
    }

    #[test]
    fn the_search_in_depth_comes_once_after_both_sweeps() {
        let mut schedule = Schedule::default();
        let plans = (0..).zip([0, 400, 440, 900, 900]).map(|(round, pairs)| schedule.plan(round, pairs));
        assert_eq!(plans.map(|plan| plan.focuses).collect::<Vec<_>>(), [false, false, true, false, false]);
    }

    #[test]
    fn a_slow_start_puts_off_the_second_sweep_and_the_end() {
        assert_eq!(rounds(&[0, 0, 20, 30, 30]), (vec![0, 3], vec![0, 1, 2, 3, 4]));
        assert_eq!([30, 400].map(min_rounds), [5, 3]);
    }
}
