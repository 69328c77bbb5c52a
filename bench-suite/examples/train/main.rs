//! Trains the networks of the beam's evaluation function, and writes them into the library's source:
//! `cargo run --release -p slidewise-bench --example train`.
//!
//! It runs narrow beams on seeded random boards, and learns to rank the board that led to the
//! solution above the others of its layer. The next beams use the new weights.

#[path = "../../../search/src/fast/beam/mod.rs"]
#[expect(dead_code, reason = "the library uses the rest")]
mod beam;
mod boards;
mod examples;
mod learner;

use std::path::Path;

use slidewise_core::Random;

use beam::features::{AXIS, CONFLICT, FREE, PAIR, WEIGHTS};
use beam::network::{Family, Network, WEIGHT_UNITS};
use boards::Problem;
use learner::Learner;

/// A step of gradient descent follows so many examples.
const BATCH: usize = 3000;

/// A part of the training, in which the learning rate falls from `rate` to zero.
struct Phase {
    family: Family,
    steps: usize,
    width: u64,
    rate: f32,
}

impl Phase {
    /// Goes on from some weights, and prints its progress.
    fn run(&self, weights: Vec<f32>) -> Vec<i16> {
        let (mut learner, mut random) = (Learner::new(weights), Random::new(self.steps as u64));
        let (mut moves, mut gained, mut loss, mut count) = (0, 0, 0.0, 0);
        for step in 1..=self.steps {
            let (network, enough) = (Network::new(learner.rounded()), count + BATCH);
            while count < enough {
                let (problem, metric) = Problem::random(self.family, &mut random);
                let board = (&problem, metric, self.family);
                let episode = examples::run(board, &network, self.width, &mut random, |example| {
                    (loss, count) = (loss + f64::from(learner.learn(example)), count + 1);
                });
                let episode = episode.expect("a narrow beam meets no limit");
                (moves, gained) = (moves + episode.moves, gained + episode.gained);
            }
            learner.step(self.rate * (1.0 - step as f32 / self.steps as f32));
            if step % self.steps.div_ceil(8) == 0 {
                let (family, ratio) = (self.family, moves as f64 / f64::from(gained));
                let mean = loss / count as f64;
                println!("{family:?}, step {step}: {ratio:.4} moves a step gained, loss {mean:.4}");
                (moves, gained, loss, count) = (0, 0, 0.0, 0);
            }
        }
        learner.rounded()
    }

    fn after(&self, weights: &[i16]) -> Vec<i16> {
        self.run(weights.iter().map(|&weight| f32::from(weight) / WEIGHT_UNITS).collect())
    }
}

/// The weights to begin with: distances, their squares and linear conflicts.
fn first_weights() -> Vec<f32> {
    let mut weights = vec![0.0; WEIGHTS];
    (weights[AXIS], weights[AXIS + 1], weights[CONFLICT], weights[FREE]) = (0.5, 1.0, 1.0, 2.0);
    weights
}

fn main() -> std::io::Result<()> {
    let phase = |family, steps, width, rate| Phase { family, steps, width, rate };
    let rough = phase(Family::Large, 500, 64, 0.012).run(first_weights());
    let large = phase(Family::Large, 3000, 128, 0.008).after(&rough);
    let lines = phase(Family::Lines, 600, 48, 0.03).after(&large);
    let irregular = phase(Family::Irregular, 600, 64, 0.015).after(&large);
    // With the inverse, each tuple and pair counts twice.
    let mut halved = large.clone();
    for range in [0..AXIS, PAIR..CONFLICT] {
        halved[range].iter_mut().for_each(|weight| *weight /= 2);
    }
    let small = phase(Family::Small, 1300, 160, 0.008).after(&halved);

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../search/src/fast/beam/weights");
    for (name, weights) in
        [("small", small), ("large", large), ("lines", lines), ("irregular", irregular)]
    {
        let bytes = Vec::from_iter(weights.into_iter().flat_map(i16::to_le_bytes));
        std::fs::write(folder.join(name).with_extension("bin"), bytes)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The moves that narrow beams take for each step that they gain, on the same boards each time.
    fn moves_per_gain(family: Family, network: &Network) -> f64 {
        let (mut random, mut moves, mut gained) = (Random::new(1), 0, 0);
        for _ in 0..20 {
            let (problem, metric) = Problem::random(family, &mut random);
            let board = (&problem, metric, family);
            let episode = examples::run(board, network, 24, &mut Random::new(2), |_| {}).unwrap();
            (moves, gained) = (moves + episode.moves, gained + episode.gained);
        }
        moves as f64 / f64::from(gained)
    }

    #[test]
    fn training_is_repeatable_and_shortens_solutions() {
        let phase = Phase { family: Family::Small, steps: 20, width: 16, rate: 0.03 };
        let trained = phase.run(first_weights());
        assert_eq!(trained, phase.run(first_weights()));
        let networks = [Learner::new(first_weights()).rounded(), trained].map(Network::new);
        let [first, trained] = networks.each_ref().map(|net| moves_per_gain(Family::Small, net));
        let stored = moves_per_gain(Family::Small, Family::Small.network());
        assert!(stored < trained && trained < first, "{stored} {trained} {first}");
    }
}
