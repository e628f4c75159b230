//! The scenes and the stamps do what their captions say. tests/cases/gallery.txt has the claims.

use super::lab::Lab;
use crate::sand::Area;
use crate::sand::materials::{Cell, Drawing, Material, MaterialField, MaterialScene, stamp_names};

/// Half the size that a software adapter gets, which is a quarter of the work.
const SCENE_SIZE: [u32; 2] = [336, 216];
/// A stamp is put down in a room of this size, this far from its left side.
const ROOM: [u32; 2] = [320, 200];
const STAMP_LEFT: u32 = 100;
/// How often a claim is looked at.
const GLANCE_SECONDS: f32 = 0.25;

/// The files are read from the disk, so a scene and its claims can be tuned without a build.
fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

struct Trial {
    lab: Lab,
    start: MaterialField,
    /// Pixels to a unit of the claims, and the column at which those begin.
    scale: f32,
    left: u32,
}

impl Trial {
    fn new(kind: &str, name: &str) -> Self {
        let drawing = Drawing::parse(name, &read(&format!("assets/{kind}s/{name}.scene"))).unwrap();
        let (start, scale, left) = if kind == "scene" {
            (drawing.build(SCENE_SIZE, 1).unwrap(), SCENE_SIZE[0] as f32 / drawing.size()[0] as f32, 0)
        } else {
            let stamp = drawing.build(drawing.size(), 1).unwrap();
            let cell_at = |x: u32, y: u32| match x.checked_sub(STAMP_LEFT) {
                Some(x) if x < stamp.width() && y < stamp.height() => stamp.get(x, y),
                _ => Cell::EMPTY,
            };
            (MaterialField::from_fn(ROOM[0], ROOM[1], cell_at).unwrap(), 1.0, STAMP_LEFT)
        };
        Self { lab: Lab::new(start.clone(), 1), start, scale, left }
    }

    fn area(&self, text: &str) -> Area {
        if text == "anywhere" {
            return self.start.area();
        }
        let edges: Vec<_> =
            text.split(',').map(|edge| (edge.parse::<f32>().unwrap() * self.scale) as u32).collect();
        Area { left: self.left + edges[0], bottom: edges[1], right: self.left + edges[2], top: edges[3] }
    }

    /// `Err` has the count that was seen last.
    fn glance(&self, claim: &[&str]) -> Result<(), i64> {
        let &[what, place, comparison, bound] = claim else { panic!("{claim:?} is no claim") };
        let count = |field: &MaterialField| {
            let (area, is_lit) = (self.area(place), |&(x, y): &(u32, u32)| {
                field.get(x, y).material() == Material::Lamp && field.particle(x as i32, y as i32).power() > 0
            });
            match what {
                "lit" => area.points().filter(is_lit).count() as i64,
                _ => field.counts(area).of(Material::named(what).unwrap()).into(),
            }
        };
        let (now, bound) = (count(&self.lab.field), bound.parse::<i64>().unwrap());
        let is_so = match comparison {
            "over" => now > bound,
            "under" => now < bound,
            "gains" => now - count(&self.start) > bound,
            "loses" => count(&self.start) - now > bound,
            _ => panic!("{comparison} is no comparison"),
        };
        is_so.then_some(()).ok_or(now)
    }

    /// Runs until a glance at `claim` gives `wanted`, or else for so many seconds.
    fn run_until(&mut self, wanted: bool, seconds: &str, claim: &[&str]) -> Result<(), i64> {
        for _ in 0..(seconds.parse::<f32>().unwrap() / GLANCE_SECONDS) as u32 {
            if self.glance(claim).is_ok() == wanted {
                break;
            }
            self.lab.run(GLANCE_SECONDS);
        }
        self.glance(claim)
    }

    fn follow(&mut self, words: &[&str]) -> Result<(), i64> {
        match words {
            ["wait", seconds] => self.lab.run(seconds.parse().unwrap()),
            ["paint", material, place] => {
                self.lab.paint(self.area(place), Material::named(material).unwrap().into())
            }
            ["now", claim @ ..] => self.glance(claim)?,
            ["within", seconds, claim @ ..] => self.run_until(true, seconds, claim)?,
            ["for", seconds, claim @ ..] => self.run_until(false, seconds, claim)?,
            _ => panic!("{words:?} is no step"),
        }
        Ok(())
    }
}

/// Follows the steps of each scene or of each stamp, and returns their names.
fn try_all(kind: &str) -> Vec<String> {
    let (mut trial, mut names, mut failures) = (None, Vec::new(), Vec::new());
    for (number, line) in (1..).zip(read("tests/cases/gallery.txt").lines()) {
        let words: Vec<_> = line.split_whitespace().take_while(|&word| word != "#").collect();
        match (&words[..], &mut trial) {
            (&[heading @ ("scene" | "stamp"), name], _) => {
                trial = (heading == kind).then(|| Trial::new(kind, name));
                names.extend(trial.is_some().then(|| name.to_owned()));
            }
            ([], _) | (_, None) => {}
            (_, Some(trial)) => {
                failures.extend(
                    trial.follow(&words).err().map(|seen| format!("line {number}: {line}; saw {seen}")),
                );
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
    names
}

#[test]
fn each_scene_does_what_its_caption_says() {
    assert_eq!(try_all("scene"), MaterialScene::gallery().collect::<Vec<_>>());
}

#[test]
fn each_machine_works() {
    let tried = try_all("stamp");
    let untried: Vec<_> = stamp_names().filter(|&name| !tried.iter().any(|tried| tried == name)).collect();
    assert_eq!(untried, ["pine", "oak", "house", "bowl"]);
}

#[test]
fn only_a_vent_a_tap_and_the_mortars_have_sources() {
    let has_source = |name: &&str| {
        format!("{name}:672x432").parse::<MaterialScene>().unwrap().build(1).unwrap().count(Material::Source)
            > 0
    };
    assert_eq!(
        MaterialScene::gallery().filter(has_source).collect::<Vec<_>>(),
        ["volcano", "fireworks", "glacier"]
    );
}

#[test]
fn both_engines_hear_blasts_boiling_and_sparks() {
    let gpu = crate::gpu::for_tests();
    let mut engines = super::engines(&gpu);
    // The last two are the CPU engine and the shader.
    for (name, engine) in engines.iter_mut().rev().take(2) {
        let mut hear = |shapes: &str| {
            let drawing = Drawing::parse("test", &format!("page 0,0 32,32\n{shapes}")).unwrap();
            engine.load(&drawing.build([32; 2], 1).unwrap(), &[], 1).unwrap();
            engine.step(6);
            engine.wait().unwrap();
            let heard = engine.activity();
            [heard.blast, heard.boiling, heard.sparks, heard.lightning].map(|rows| rows > 0.0)
        };
        assert_eq!(hear("box sand 0,20 32,32"), [false; 4], "{name}");
        assert_eq!(hear("box blast 0,0 32,32"), [true, false, false, false], "{name}");
        assert_eq!(hear("box water/steam 0,0 32,32 celsius=100"), [false, true, false, false], "{name}");
        assert_eq!(hear("box wire 0,0 32,32\nbox battery 0,0 2,32"), [false, false, true, false], "{name}");
        assert_eq!(hear("box lightning 0,0 32,32"), [false, false, false, true], "{name}");
    }
}
