//! Stochastic gradient descent on a pairwise logistic loss, with RMSProp.

use crate::beam::features::WEIGHTS;
use crate::beam::network::WEIGHT_UNITS;
use crate::examples::Example;

/// The share of its past that RMSProp's mean of squared gradients keeps at each step.
const MEMORY: f32 = 0.99;

/// Weights that are being fitted.
pub(crate) struct Learner {
    weights: Vec<f32>,
    gradient: Vec<f32>,
    mean_squares: Vec<f32>,
    steps: i32,
}

impl Learner {
    pub(crate) fn new(weights: Vec<f32>) -> Self {
        Self { weights, gradient: vec![0.0; WEIGHTS], mean_squares: vec![0.0; WEIGHTS], steps: 0 }
    }

    /// Adds an example to the gradient, and returns its loss.
    pub(crate) fn learn(&mut self, example: &Example) -> f32 {
        let margin: f32 = example.iter().map(|&(weight, value)| self.weights[weight] * value).sum();
        let error = 1.0 / (1.0 + margin.exp());
        example.iter().for_each(|&(weight, value)| self.gradient[weight] -= error * value);
        -(1.0 - error).max(1e-6).ln()
    }

    pub(crate) fn step(&mut self, rate: f32) {
        self.steps += 1;
        let seen = 1.0 - MEMORY.powi(self.steps);
        for ((weight, gradient), mean) in
            self.weights.iter_mut().zip(&mut self.gradient).zip(&mut self.mean_squares)
        {
            *mean = MEMORY * *mean + (1.0 - MEMORY) * *gradient * *gradient;
            // The 1 keeps the steps of rare features small.
            *weight -= rate * std::mem::take(gradient) / ((*mean / seen).sqrt() + 1.0);
        }
    }

    pub(crate) fn rounded(&self) -> Vec<i16> {
        self.weights.iter().map(|weight| (weight * WEIGHT_UNITS).round() as i16).collect()
    }
}
