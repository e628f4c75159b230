//! The three stages: their hazards and their parapets.

use super::hammer::Hammer;
use super::road::{SPAN, SPANS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::sisyphus) enum DebrisKind {
    /// Lands far ahead, and rolls down.
    Rock,
    /// Falls just ahead, and bursts.
    Ice,
}

pub(in crate::games::sisyphus) struct Stage {
    pub hammers: &'static [Hammer],
    /// What falls, and the seconds between two falls at the foot and at the top.
    pub(super) debris: Option<(DebrisKind, [f32; 2])>,
    /// The grip of feet on the road, up to 1.
    pub(super) footing: f32,
    /// One character per span from z = 0: a parapet on both sides (#), on the left (L), on the right (R), or
    /// none.
    parapets: &'static str,
}

pub(in crate::games::sisyphus) const STAGES: [Stage; 3] = [
    Stage {
        hammers: &[
            Hammer::upright(28.0, 7.0, 0.3),
            Hammer::level(48.0, 1.0, 5.0),
            Hammer::upright(78.0, -6.5, 0.0),
            Hammer::level(96.0, -1.0, -4.5),
            Hammer::level(108.0, 1.0, 4.5),
            Hammer::upright(138.0, 6.0, 0.6),
            Hammer::upright(153.0, -6.0, 0.1),
            Hammer::level(168.0, -1.0, -4.0),
            Hammer::level(192.0, 1.0, 3.6),
            Hammer::level(204.0, -1.0, -3.6),
            Hammer::upright(222.0, 5.5, 0.8),
            Hammer::upright(256.0, -5.2, 0.0),
            Hammer::upright(270.0, 5.2, 0.03),
            Hammer::upright(284.0, -5.2, 0.06),
        ],
        debris: None,
        footing: 1.0,
        parapets: "######L####..#####.##...#",
    },
    Stage {
        hammers: &[],
        debris: Some((DebrisKind::Rock, [3.0, 1.5])),
        footing: 1.0,
        parapets: "#######LR##L.R##..L##R..#",
    },
    Stage {
        hammers: &[],
        debris: Some((DebrisKind::Ice, [2.4, 1.1])),
        footing: 0.4,
        parapets: "####L#R..##..L.#R...#...#",
    },
];

impl Stage {
    /// Every parapet, as its span and the sign of its x. There is none where a level hammer turns.
    pub fn parapets(&self) -> impl Iterator<Item = (i32, f32)> {
        SPANS.flat_map(|span| [(span, 1.0), (span, -1.0)]).filter(|&(span, side)| {
            let definition = usize::try_from(span).ok().and_then(|span| self.parapets.as_bytes().get(span));
            let middle = (span as f32 + 0.5) * SPAN;
            let is_swept =
                self.hammers.iter().any(|hammer| hammer.side == side && (hammer.z - middle).abs() < SPAN);
            !is_swept
                && matches!(
                    (definition, side > 0.0),
                    (None | Some(b'#'), _) | (Some(b'L'), true) | (Some(b'R'), false)
                )
        })
    }
}
