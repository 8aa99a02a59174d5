//! The matrices of Marteau and Ke's model, as files.

use bicorp_base::{Result, Side};
use bicorp_output::Output;

use super::model::ThreeModeModel;

impl ThreeModeModel {
    /// Writes `comparability.tsv`, `mixed-source.tsv` and `mixed-target.tsv`.
    ///
    /// # Errors
    /// If `alpha` is outside 0 to 1, or they cannot be written.
    pub fn save(&self, alpha: f32, output: &Output) -> Result<()> {
        for side in Side::BOTH {
            output.matrix(&format!("mixed-{side}.tsv"), &self.mixed(side, alpha)?)?;
        }
        output.matrix("comparability.tsv", self.comparability())
    }
}
