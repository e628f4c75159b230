//! The built-in scenes, named like `churn:4096x4096`.

use std::fmt;
use std::str::FromStr;

use super::field::{Field, Pixel};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::random::Rng;

/// A built-in scene and its size. Parse one from `NAME:WxH`, where the name is `churn`, `rain`,
/// `tower`, `trickle`, `funnels` or `empty`.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    kind: Kind,
    width: u32,
    height: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Churn,
    Rain,
    Tower,
    Trickle,
    Funnels,
    Empty,
}

const KINDS: [(&str, Kind); 6] = [
    ("churn", Kind::Churn),
    ("rain", Kind::Rain),
    ("tower", Kind::Tower),
    ("trickle", Kind::Trickle),
    ("funnels", Kind::Funnels),
    ("empty", Kind::Empty),
];
/// How many stripes of sand fit in a field's height.
const STRIPES: u32 = 24;

impl Scene {
    /// Whether `text` is meant as a built-in scene, rightly or wrongly spelt, and not as a path.
    pub(crate) fn is_meant_by(text: &str) -> bool {
        match text.split_once(':') {
            Some((name, _)) => name.len() > 1 && !text.contains(['/', '\\', '.']),
            None => kind_named(text).is_some(),
        }
    }

    pub(crate) fn names() -> [&'static str; KINDS.len()] {
        KINDS.map(|(name, _)| name)
    }

    pub(crate) fn name(self) -> &'static str {
        KINDS.iter().find(|(_, kind)| *kind == self.kind).map_or("", |(name, _)| name)
    }

    /// The scene's field, which depends on `seed` alone.
    ///
    /// # Errors
    /// If the field cannot be made.
    pub fn build(self, seed: u32) -> Result<Field> {
        let mut field = Field::new(self.width, self.height)?;
        let mut rng = Rng::new(seed);
        for (y, row) in (0..).zip(field.rows_mut()) {
            for (x, pixel) in (0..).zip(row) {
                *pixel = self.pixel_at(x, y, &mut rng);
            }
        }
        Ok(field)
    }

    fn pixel_at(self, x: u32, y: u32, rng: &mut Rng) -> Pixel {
        use Pixel::{Empty, Mud, Oasis, Wall};
        let Self { width, height, .. } = self;
        let in_middle = |columns: u32| {
            let left = width.saturating_sub(columns) / 2;
            (left..left + columns).contains(&x)
        };
        let stripe = [Oasis, Mud][(y / (height / STRIPES).max(1) % 2) as usize];
        match self.kind {
            Kind::Churn => match rng.roll(100) {
                0..50 => Empty,
                50..74 => Oasis,
                74..98 => Mud,
                _ => Wall,
            },
            Kind::Rain if y >= height / 2 => [Empty, Empty, Oasis, Mud][rng.roll(4) as usize],
            Kind::Tower if y < height * 3 / 4 && in_middle(width / 3) => stripe,
            Kind::Trickle if y < height / 4 => Mud,
            Kind::Trickle if in_middle(3) => Oasis,
            Kind::Funnels => funnels(x, y, width, height, stripe),
            _ => Empty,
        }
    }
}

/// Layers of sand in a row of funnels, over rows of pegs.
fn funnels(x: u32, y: u32, width: u32, height: u32, stripe: Pixel) -> Pixel {
    let pitch = (width / (2 * width / height).max(1)).max(2);
    let from_spout = (x % pitch).abs_diff(pitch / 2);
    let (spout_y, gap, thickness) = (height / 2, (height / 160).max(1), (height / 100).max(2));
    // Steeper than sand can lie, so the funnels run dry.
    let slope_y = spout_y + from_spout.saturating_sub(gap) * 5 / 4;
    if from_spout >= gap && (slope_y.saturating_sub(thickness)..slope_y).contains(&y) {
        return Pixel::Wall;
    }
    if y >= slope_y && (height * 7 / 10..height * 19 / 20).contains(&y) {
        return stripe;
    }
    let spacing = (height / 14).max(4);
    let row = y / spacing;
    // A whole number of pegs to a funnel, so that the pattern joins up.
    let pegs = (pitch / spacing).max(1);
    let across = ((from_spout * pegs + (row % 2 + 1) * pitch / 2) % pitch).abs_diff(pitch / 2) / pegs;
    let is_peg = (3..6).contains(&row) && across + (y % spacing).abs_diff(spacing / 2) < spacing / 5;
    if is_peg { Pixel::Wall } else { Pixel::Empty }
}

fn kind_named(name: &str) -> Option<Kind> {
    KINDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, kind)| kind)
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}x{}", self.name(), self.width, self.height)
    }
}

impl FromStr for Scene {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, size) = text.trim().split_once(':').unwrap_or((text, ""));
        let kind = kind_named(name).ok_or_else(|| {
            let names = Self::names().join(", ");
            Error::of_kind(
                ErrorKind::InvalidInput,
                format!("there is no built-in scene called '{name}'; choose from {names}"),
            )
        })?;
        let sides = size
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)));
        let (width, height) = sides.ok_or_else(|| {
            Error::of_kind(
                ErrorKind::InvalidInput,
                format!("the scene needs a width and a height, as in {name}:1024x768"),
            )
        })?;
        Field::check_size(width, height)?;
        Ok(Self { kind, width: width as u32, height: height as u32 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(name: &str, seed: u32) -> Field {
        name.parse::<Scene>().unwrap().build(seed).unwrap()
    }

    fn grains(field: &Field) -> usize {
        field.count(Pixel::Oasis) + field.count(Pixel::Mud)
    }

    #[test]
    fn churn_has_its_shares_and_follows_the_seed() {
        let field = build("churn:500x200", 1);
        for (pixel, share) in Pixel::ALL.into_iter().zip([50_000, 24_000, 2_000, 24_000]) {
            assert!(field.count(pixel).abs_diff(share) < 600, "{pixel:?}");
        }
        assert_eq!(field, build("CHURN:500X200", 1));
        assert_ne!(field, build("churn:500x200", 2));
    }

    #[test]
    fn the_other_scenes_have_their_shapes() {
        let rain = build("rain:200x200", 1);
        assert!(rain.rows().take(100).flatten().all(|&pixel| pixel == Pixel::Empty));
        assert!(grains(&rain).abs_diff(10_000) < 300);

        let tower = build("tower:300x200", 1);
        assert_eq!(grains(&tower), 100 * 150);
        assert!(tower.get(100, 0).is_grain() && tower.get(199, 149).is_grain());

        assert_eq!(grains(&build("trickle:101x100", 1)), 101 * 25 + 3 * 75);
        assert_eq!(grains(&build("trickle:1x1", 1)), 1);
    }

    #[test]
    fn bad_names_say_what_is_wrong() {
        for (text, cause) in [
            ("dune:4x4", "churn, rain, tower, trickle"),
            ("churn", "width and a height"),
            ("churn:4", "width and a height"),
            ("churn:-4x4", "width and a height"),
            ("churn:0x4", "1 to 16384"),
            ("churn:4x4294967297", "1 to 16384"),
        ] {
            assert!(Scene::is_meant_by(text), "{text}");
            assert!(text.parse::<Scene>().unwrap_err().to_string().contains(cause), "{text}");
        }
        assert!(!Scene::is_meant_by("C:board") && !Scene::is_meant_by("12:30.png"));
    }
}
