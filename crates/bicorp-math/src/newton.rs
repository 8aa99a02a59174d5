//! Newton's method with step halving, for the convex losses of the linear models.
//!
//! Each iteration tries x − t·H⁻¹g, where g is the gradient and H the Hessian at x. The step size t starts at
//! 1, and is halved whenever the loss does not fall.

use faer::linalg::solvers::Solve;
use faer::{Mat, Side};

/// A loss and its first two derivatives at one point.
pub(crate) struct Loss {
    pub value: f64,
    pub gradient: Vec<f64>,
    /// Row by row. Only the lower triangle is read.
    pub hessian: Vec<f64>,
}

impl Loss {
    pub fn zero(size: usize) -> Loss {
        Loss { value: 0.0, gradient: vec![0.0; size], hessian: vec![0.0; size * size] }
    }

    /// The L2 penalty Σ λᵢ·dᵢ² / 2, where dᵢ is a weight's offset from its prior.
    pub fn l2_penalty(offsets: &[f64], penalties: &[f64]) -> Loss {
        let size = offsets.len();
        let mut loss = Loss::zero(size);
        for (at, (offset, penalty)) in offsets.iter().zip(penalties).enumerate() {
            loss.value += penalty * offset * offset / 2.0;
            loss.gradient[at] = penalty * offset;
            loss.hessian[at * size + at] = *penalty;
        }
        loss
    }

    pub fn plus(mut self, other: &Loss) -> Loss {
        self.value += other.value;
        self.gradient.iter_mut().zip(&other.gradient).for_each(|(sum, value)| *sum += value);
        self.hessian.iter_mut().zip(&other.hessian).for_each(|(sum, value)| *sum += value);
        self
    }

    /// H⁻¹g by Cholesky factorisation; `None` unless H is positive definite.
    fn newton_step(&self) -> Option<Vec<f64>> {
        let size = self.gradient.len();
        let hessian = Mat::from_fn(size, size, |row, column| self.hessian[row * size + column]);
        let gradient = Mat::from_fn(size, 1, |row, _| self.gradient[row]);
        let step = hessian.llt(Side::Lower).ok()?.solve(gradient);
        Some(step.col(0).iter().copied().collect())
    }

    /// The squared Newton decrement gᵀH⁻¹g, which is twice the gain that the step predicts.
    fn decrement(&self, step: &[f64]) -> f64 {
        step.iter().zip(&self.gradient).map(|(step, slope)| step * slope).sum()
    }
}

/// A weight, in the precision at which its model evaluates the loss.
pub(crate) trait Weight: Copy {
    fn minus(self, step: f64) -> Self;
}

impl Weight for f64 {
    fn minus(self, step: f64) -> f64 {
        self - step
    }
}

impl Weight for f32 {
    fn minus(self, step: f64) -> f32 {
        self - step as f32
    }
}

/// When to stop.
pub(crate) enum Tolerance {
    /// After a step whose squared Newton decrement is below this. It needs the exact Hessian.
    Decrement(f64),
    /// After a trial that changes the loss by less than this, whether or not the step was taken.
    Change(f64),
}

pub(crate) struct Newton {
    /// Trials that halve the step count too.
    pub max_iterations: usize,
    pub tolerance: Tolerance,
}

impl Newton {
    /// The weights with the least loss, searched for from `weights`.
    pub fn minimise<W: Weight>(&self, mut weights: Vec<W>, loss_at: impl Fn(&[W]) -> Loss) -> Vec<W> {
        let (mut loss, mut step_size) = (loss_at(&weights), 1.0);
        for _ in 0..self.max_iterations {
            let Some(step) = loss.newton_step() else { break };
            let trial: Vec<W> =
                weights.iter().zip(&step).map(|(weight, step)| weight.minus(step_size * step)).collect();
            let trial_loss = loss_at(&trial);
            let (is_accepted, has_converged) = match self.tolerance {
                Tolerance::Decrement(tolerance) => {
                    let is_worse = trial_loss.value > loss.value;
                    (!is_worse, !is_worse && loss.decrement(&step) < tolerance)
                }
                Tolerance::Change(tolerance) => {
                    let gain = loss.value - trial_loss.value;
                    (gain > 0.0, gain.abs() < tolerance)
                }
            };
            if is_accepted {
                (weights, loss, step_size) = (trial, trial_loss, 1.0);
            } else {
                step_size /= 2.0;
            }
            if has_converged {
                break;
            }
        }
        weights
    }
}
