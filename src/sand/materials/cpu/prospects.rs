//! What may come of meeting each material, as bytes that a vector can look up.

use super::super::table::{MAX_HEAT, Table, traits};
use super::lookup::Lookup;

/// Each pair that may react has one *hub*, which has one of this many bits, and the other has that bit among its
/// *partners*. Hubs share bits, which costs only time.
const HUB_BITS: u32 = 13;
/// It may change at the temperature of the room.
pub(super) const UNSTEADY: u16 = 1 << 13;
/// It may change whatever it meets. This bit is among its partners too.
const LIVELY: u16 = 1 << 14;
pub(super) const BREAKABLE: u16 = 1 << 15;

#[derive(Clone)]
pub(super) struct Prospects {
    /// Two bytes of a material's own bits, two of its partners', its density and its friction.
    pub meeting: Lookup<6>,
    /// Two bytes each of the lowest and the highest temperature, and of the lowest and the highest heat at which
    /// it stays what it is, and then its conductivity.
    pub thermal: Lookup<9>,
    /// Whether each material may change among pixels of its own kind.
    is_restive: [bool; 256],
    /// A lower pressure breaks nothing.
    pub least_strength: i32,
}

impl Prospects {
    pub fn new(table: &Table) -> Self {
        let is_lively = |code: u8| {
            let row = table.row(code);
            row.decays.iter().any(|decay| decay.chance > 0)
                || row.delay > 0
                || row.has(traits::SOURCE | traits::PUMP | traits::THERMOSTAT | traits::SENSOR)
                || row.has(traits::CREATURE | traits::ENTRANCE | traits::EXIT)
        };
        let may_spark = |taker: u8, giver: u8| {
            let (takes, giver_row) = (table.row(taker).takes, table.row(giver));
            (if taker == giver { takes } else { takes & giver_row.gives }) != 0
                && giver_row.has(traits::ALWAYS_LIVE | traits::GATE)
        };
        let may_react = |first: u8, second: u8| {
            let one_way =
                |first, second| may_spark(first, second) || !table.outcomes([first, second]).is_empty();
            one_way(first, second) || one_way(second, first)
        };
        let calm = || (0..=u8::MAX).filter(|&code| !is_lively(code));
        let mut reagents: Vec<(u8, Vec<u8>)> =
            calm().map(|code| (code, calm().filter(|&other| may_react(code, other)).collect())).collect();
        reagents.sort_by_key(|(_, others)| std::cmp::Reverse(others.len()));
        let (mut own, mut partners) = ([0; 256], [0; 256]);
        for (hub, mut others) in reagents {
            others.retain(|&other| own[usize::from(other)] == 0);
            if !others.is_empty() {
                own[usize::from(hub)] = least_confusing_bit(hub, &others, &own, &partners);
            }
            for other in others {
                partners[usize::from(other)] |= own[usize::from(hub)];
            }
        }

        let meeting = |code: u8| {
            let (row, lively) = (table.row(code), if is_lively(code) { LIVELY } else { 0 });
            let is_steady = row.temperature(0) == 0 && row.when_cold.limit < 0 && row.when_hot.limit > 0;
            let flags = if is_steady { 0 } else { UNSTEADY } | if row.strength > 0 { BREAKABLE } else { 0 };
            let [own, partners] =
                [own[usize::from(code)] | flags | lively, partners[usize::from(code)] | lively];
            let ([own_low, own_high], [low, high]) = (own.to_le_bytes(), partners.to_le_bytes());
            [own_low, own_high, low, high, row.density as u8, row.friction as u8]
        };
        let thermal = |code: u8| {
            let (row, mut bytes) = (table.row(code), [table.row(code).conductivity as u8; 9]);
            let bounds = [
                row.when_cold.plateau,
                row.when_hot.plateau,
                row.when_cold.limit + 1,
                row.when_hot.limit - 1,
            ];
            for (bytes, bound) in bytes.as_chunks_mut().0.iter_mut().zip(bounds) {
                *bytes = (bound.clamp(-MAX_HEAT - 1, MAX_HEAT) as i16).to_le_bytes();
            }
            bytes
        };
        let strengths = table.rows.iter().map(|row| row.strength).filter(|&strength| strength > 0);
        Self {
            meeting: Lookup::new(meeting),
            thermal: Lookup::new(thermal),
            is_restive: std::array::from_fn(|code| {
                is_lively(code as u8) || may_react(code as u8, code as u8)
            }),
            least_strength: strengths.min().unwrap_or(i32::MAX),
        }
    }

    /// Whether nothing can happen among pixels that are all of one material and one heat, and have no spark.
    #[inline(always)]
    pub fn is_inert(&self, table: &Table, code: u8, heat: i32, is_pressed: bool) -> bool {
        let row = table.row(code);
        !self.is_restive[usize::from(code)]
            && row.when_cold.limit < heat
            && heat < row.when_hot.limit
            && !(is_pressed && row.strength > 0)
    }
}

/// The bit for a hub that makes the fewest pairs look as if they might react. Lower codes are commoner materials.
fn least_confusing_bit(hub: u8, others: &[u8], own: &[u16; 256], partners: &[u16; 256]) -> u16 {
    let weight = |code: usize| (1 << 20) / (code as u64 + 4).pow(2);
    let weight_with = |bits: &[u16; 256], bit: u16| -> u64 {
        (0..256).filter(|&code| bits[code] & bit != 0).map(weight).sum()
    };
    let of_others: u64 = others.iter().map(|&other| weight(other.into())).sum();
    let confusion =
        |&bit: &u16| weight(hub.into()) * weight_with(partners, bit) + of_others * weight_with(own, bit);
    (0..HUB_BITS).map(|place| 1 << place).min_by_key(confusion).unwrap_or(1)
}
