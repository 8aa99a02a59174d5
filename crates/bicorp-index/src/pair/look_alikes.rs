//! The terms of the two corpora that are spelt alike, which several stages need.

use bicorp_base::Both;
use bicorp_text::look_alikes;

use super::CorpusPair;

/// Pairs of terms, each with a weight from 0 to 1 for how alike they are.
pub(super) type LookAlikes = Vec<(Both<u32>, f32)>;

impl CorpusPair {
    /// As [`look_alikes`] of its vocabularies, found at first use.
    #[doc(hidden)]
    pub fn look_alikes(&self) -> &[(Both<u32>, f32)] {
        // Search outside the cell: a thread that waits for parallel work may take up a task that asks for it too.
        self.look_alikes.get().unwrap_or_else(|| {
            let found = look_alikes(self.sides.as_ref().map(|side| side.vocabulary()));
            self.look_alikes.get_or_init(|| found)
        })
    }
}
