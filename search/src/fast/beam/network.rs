//! The learned weights of the evaluation function.
//!
//! A score is the negative log-odds that a board leads to a beam's solution. The files in `weights`
//! hold 16-bit little-endian integers, and are written by `bench-suite/examples/train`.

use std::sync::OnceLock;

use slidewise_core::Metric;

use super::board::BeamBoard;
use super::features;
use super::tuples::{self, ENTRIES};

/// A stored weight, and a score, are whole numbers of these fractions of one.
pub(crate) const WEIGHT_UNITS: f32 = 1024.0;
pub(crate) const SCORE_UNITS: f32 = 32.0;
/// On a larger board a beam is so narrow that speed matters most.
const SMALL_CELLS: usize = 100;

/// The boards that one network was trained on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Family {
    /// Full rectangles of up to [`SMALL_CELLS`]. Only these have their inverse scored too.
    Small,
    Large,
    Lines,
    /// Boards with walls, free tiles or several blanks.
    Irregular,
}

impl Family {
    pub(crate) fn of(board: &BeamBoard, metric: Metric) -> Self {
        match (metric, board.graph) {
            (Metric::Line, _) => Self::Lines,
            (_, Some(_)) => Self::Irregular,
            _ if board.size.area() > SMALL_CELLS => Self::Large,
            _ => Self::Small,
        }
    }

    pub(crate) fn network(self) -> &'static Network {
        static NETWORKS: [OnceLock<Network>; 4] = [const { OnceLock::new() }; _];
        let bytes: &[u8] = match self {
            Self::Small => include_bytes!("weights/small.bin"),
            Self::Large => include_bytes!("weights/large.bin"),
            Self::Lines => include_bytes!("weights/lines.bin"),
            Self::Irregular => include_bytes!("weights/irregular.bin"),
        };
        let weights = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        NETWORKS[self as usize].get_or_init(|| Network::new(weights.collect()))
    }
}

pub(crate) struct Network {
    weights: Vec<i16>,
    /// The score of each tuple.
    pub(crate) tuples: Box<[i8; ENTRIES]>,
}

impl Network {
    pub(crate) fn new(weights: Vec<i16>) -> Self {
        assert_eq!(weights.len(), features::WEIGHTS, "the networks must be trained again");
        let sum = |entry| tuples::weights(entry).map(|number| f32::from(weights[number])).sum();
        let entries = (0..ENTRIES).map(|entry| rounded(sum(entry)).clamp(-127, 127) as i8);
        let tuples = Vec::from_iter(entries).try_into().expect("there is one for each entry");
        Self { weights, tuples }
    }

    /// The score of the features that a function visits.
    pub(crate) fn score(&self, features: impl FnOnce(&mut dyn FnMut(usize, f32))) -> i32 {
        let mut sum = 0.0;
        features(&mut |weight, value| sum += f32::from(self.weights[weight]) * value);
        rounded(sum)
    }
}

/// The score that is nearest to a sum of weights.
fn rounded(sum: f32) -> i32 {
    (sum * (SCORE_UNITS / WEIGHT_UNITS) + 0.5_f32.copysign(sum)) as i32
}
