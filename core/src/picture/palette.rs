//! The colours.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(u32);

pub(super) const TRAY: Colour = Colour(0x2b3148);
pub(super) const WELL: Colour = Colour(0x151927);
pub(super) const INK: Colour = Colour(0x1b1f30);
pub(super) const PAPER: Colour = Colour(0xf4f1ea);
/// For what has to reach the goal, and nothing else.
pub(super) const GOAL_PIECE: Colour = Colour(0xff6b5e);
pub(super) const PLAIN: Colour = Colour(0x8fb3e8);
/// For a tile that the goal says nothing about.
pub(super) const UNNAMED: Colour = Colour(0x8e97b3);
pub(super) const GOLD: Colour = Colour(0xffd166);

const PIECES: [u32; 8] =
    [0x6cb8f5, 0xffd166, 0x6fdcb0, 0xb5a0fa, 0xe9e2d0, 0x5fd3e0, 0xbfe072, 0xe3b5e8];
const SPECTRUM: [u32; 6] = [0xff7b6b, 0xffa85c, 0xffd966, 0x7fdfae, 0x66bdf5, 0xb09cfa];

/// A drawing with a white floor and a grey tray, which take less ink.
pub(super) fn for_paper(drawing: &str) -> String {
    let (white, target) = (Colour(0xffffff), |floor: Colour| floor.mix(GOAL_PIECE, 24));
    let swaps = [(TRAY, UNNAMED), (WELL, white), (target(WELL), target(white))];
    swaps.iter().fold(drawing.into(), |text, (a, b)| text.replace(&a.to_string(), &b.to_string()))
}

impl Colour {
    /// The colour of the nth kind of piece.
    pub(super) fn of_kind(kind: usize) -> Self {
        Self(PIECES[kind % PIECES.len()])
    }

    /// A place in a spectrum from 0 to `last`, so that a solved board is one smooth sweep.
    pub(super) fn in_spectrum(place: usize, last: usize) -> Self {
        let position = (place * 100 * (SPECTRUM.len() - 1) / last.max(1)) as u32;
        let stop = (position as usize / 100).min(SPECTRUM.len() - 2);
        Self(SPECTRUM[stop]).mix(Self(SPECTRUM[stop + 1]), position - 100 * stop as u32)
    }

    pub(super) fn mix(self, other: Self, percent: u32) -> Self {
        let channel = |shift: u32| {
            let [from, to] = [self.0, other.0].map(|rgb| rgb >> shift & 0xff);
            ((from * (100 - percent) + to * percent) / 100) << shift
        };
        Self(channel(16) | channel(8) | channel(0))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}
