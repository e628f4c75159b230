//! A colour of sand as hue, lightness and saturation, in just enough steps to name all 1,000.

/// Sand has red, green and blue from 0 to this.
const TOP: u8 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shade {
    /// From red, through green and blue.
    pub hue: u8,
    /// From black to white.
    pub lightness: u8,
    /// From grey to vivid.
    pub saturation: u8,
}

impl Shade {
    /// The number of steps of each.
    pub const HUES: u8 = 6 * TOP;
    pub const LIGHTNESSES: u8 = 2 * TOP + 1;
    pub const SATURATIONS: u8 = TOP + 1;

    fn all() -> impl Iterator<Item = Self> {
        (0..Self::SATURATIONS).rev().flat_map(|saturation| {
            (0..Self::LIGHTNESSES).flat_map(move |lightness| {
                (0..Self::HUES).map(move |hue| Self { hue, lightness, saturation })
            })
        })
    }

    /// The nearest to `colour`, and of those the most vivid.
    pub fn of(colour: [u8; 3]) -> Self {
        let distance = |shade: &Self| {
            shade
                .colour()
                .iter()
                .zip(colour)
                .map(|(own, wanted)| u32::from(own.abs_diff(wanted)))
                .sum::<u32>()
        };
        Self::all().min_by_key(distance).unwrap_or(Self { hue: 0, lightness: 0, saturation: 0 })
    }

    /// Red, green and blue, exactly as a grain has them.
    pub fn colour(self) -> [u8; 3] {
        let (top, middle) = (f32::from(TOP), f32::from(self.lightness) / 2.0);
        let reach = middle.min(top - middle) * f32::from(self.saturation) / top;
        let [low, high] = [middle - reach, middle + reach].map(f32::round);
        [0.0, 4.0, 2.0].map(|sextant| {
            let share = ((f32::from(self.hue) / top + sextant) % 6.0 - 3.0).abs() - 1.0;
            ((low + (high - low) * share.clamp(0.0, 1.0)).round() * 255.0 / top).round() as u8
        })
    }
}

#[test]
fn the_shades_are_exactly_the_thousand_colours_of_sand() {
    use crate::sand::materials::Cell;
    let colours: std::collections::HashSet<_> = Shade::all().map(Shade::colour).collect();
    assert_eq!(colours.len(), 1000);
    assert!(colours.iter().all(|&colour| Cell::sand(colour).colour() == Some(colour)));
    assert_eq!(Shade::of([0, 255, 0]), Shade { hue: 18, lightness: 9, saturation: 9 });
}
