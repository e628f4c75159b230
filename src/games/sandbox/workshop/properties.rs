//! The tabs for a material's look, motion and heat.

use std::rc::Rc;

use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use toml_edit::{InlineTable, Value};

use super::super::colour_picker::colour32;
use super::super::packs::draft::Section;
use super::editor::Editor;
use super::effect::{Effect, Line, Target, button, line, picker_line, write_text};
use crate::base::colour::hex;
use crate::sand::materials::{Gait, Holding, Machine, MaterialProperties, Phase, Spark, StateChange, Style};
use crate::ui::form::{Control, Gesture};
use crate::ui::i18n::tr;

/// What a change of phase gives new values.
const KEYS_OF_A_PHASE: [&str; 5] = ["density", "gravity", "drag", "friction", "jitter"];
const CELSIUS: [i32; 35] = [
    -270, -200, -150, -100, -50, -20, -10, 0, 10, 20, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300, 400,
    500, 600, 700, 800, 900, 1000, 1200, 1400, 1600, 1800, 2000, 2500, 3000,
];
const COLOUR_STOPS: usize = 36;
/// The value in a picker that takes a change away.
pub(super) const NEVER: &str = "";

pub(super) fn never() -> Vec<(String, String)> {
    vec![(NEVER.to_owned(), tr!("workshop-never"))]
}

pub(super) fn look(name: &str, material: &MaterialProperties, label: String) -> Vec<Line> {
    let target = Target::Material(name.to_owned());
    let renamed = target.clone();
    let rename = move |label: &str| {
        let label = label.to_owned();
        renamed.edit(move |section| section.set("label", &label))
    };
    let ask = Effect::AskForName { now: label.clone(), then: Rc::new(rename) };
    let mut lines = vec![button("workshop-name", Control::Value(label, None), ask)];
    let parts = ["workshop-hue", "workshop-saturation", "workshop-brightness"];
    lines.extend((0..).zip(parts).map(|(part, text)| colour_line(&target, text, material.colour, part)));
    lines.extend([
        target.dial("style", Style::NAMED, &material.style, write_text),
        target.number("grain", material.grain, (0..=40).step_by(2)),
        button("workshop-remove", Control::Button, Effect::Remove(name.to_owned())),
    ]);
    lines
}

/// A slider for the hue, the saturation or the brightness.
fn colour_line(target: &Target, text: &str, colour: [u8; 3], part: usize) -> Line {
    // In gamma space, where equal steps look about equal.
    let (hue, saturation, brightness) = hsv_from_rgb(colour.map(|channel| f32::from(channel) / 255.0));
    let last = (COLOUR_STOPS - 1) as f32;
    let at_stop = move |stop: usize| {
        // A grey has no hue to turn, and black has nothing at all.
        let mixed = rgb_from_hsv(match part {
            0 => (stop as f32 / COLOUR_STOPS as f32, saturation.max(0.3), brightness.max(0.3)),
            1 => (hue, (stop as f32 / last).max(0.01), brightness.max(0.3)),
            _ => (hue, saturation, stop as f32 / last),
        });
        mixed.map(|channel| (255.0 * channel).round() as u8)
    };
    let place = [hue * COLOUR_STOPS as f32 / last, saturation, brightness][part].min(1.0);
    let shown = if part == 0 { format!("{:.0}°", 360.0 * hue) } else { format!("{:.0}%", 100.0 * place) };
    let target = target.clone();
    line(
        text,
        Control::Slider(place, shown, (0..COLOUR_STOPS).map(at_stop).map(colour32).collect()),
        move |gesture| {
            if gesture == Gesture::Press {
                return Effect::Nothing;
            }
            let colour = at_stop(gesture.along(Gesture::Slide(place).along(0, COLOUR_STOPS), COLOUR_STOPS));
            let written = hex(colour);
            target.edit(move |section| section.set("colour", &written))
        },
    )
}

pub(super) fn motion(name: &str, material: &MaterialProperties) -> Vec<Line> {
    let target = Target::Material(name.to_owned());
    let write_phase = |section: &mut Section, key: &str, phase: &str| {
        KEYS_OF_A_PHASE.iter().for_each(|key| section.remove(key));
        section.set(key, phase);
    };
    let mut lines = vec![target.dial("phase", Phase::NAMED, &material.phase, write_phase)];
    if material.is_loose() {
        let gravities =
            [-64, -48, -32, -24, -16, -12, -8, -4, -2, 0, 1, 2, 4, 6, 8, 12, 16, 20, 24, 32, 48, 64];
        let may_rise = material.phase == Phase::Gas;
        lines.extend([
            target.number("density", material.density, (0..10).chain((10..=250).step_by(10))),
            target.number(
                "gravity",
                material.gravity,
                gravities.into_iter().filter(|&stop| may_rise || stop > 0),
            ),
            target.number("friction", material.friction, [0, 1, 2, 3, 4, 6, 8, 12, 16, 20, 24, 32, 48, 64]),
            target.number(
                "drag",
                material.drag,
                [0, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512],
            ),
            target.number("jitter", material.jitter, [0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32]),
            target.dial("moves", Gait::NAMED, &material.moves, write_text),
        ]);
    } else {
        lines.extend([
            target.dial("spark", Spark::NAMED, &material.spark, write_text),
            target.dial("machine", Machine::NAMED, &material.machine, write_text),
            target.number("blow", material.blow, (-60..=60).step_by(4)),
        ]);
    }
    let has_pace = match material.is_loose() {
        true => material.moves != Gait::None,
        false => matches!(material.machine, Machine::Pump | Machine::Auger | Machine::Cloner),
    };
    let puffs = [-1000, -500, -200, -100, -50, -12, -4, 0, 4, 12, 50, 100, 200, 500, 1000];
    lines.extend(
        has_pace.then(|| target.number("pace", material.pace, [1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 127])),
    );
    lines.push(target.number("puff", material.puff, puffs));
    lines.push(target.number("lift", material.lift, (-30..=30).step_by(2)));
    lines
}

pub(super) fn heat(editor: &Editor, name: &str, material: &MaterialProperties) -> Vec<Line> {
    let target = Target::Material(name.to_owned());
    let write = |section: &mut Section, value| section.set("temperature", i64::from(value));
    let coolings = [0, 2, 4, 8, 12, 16, 24, 32, 64, 128, 256, 512, 1024, 2048];
    let mut lines = vec![
        target.slider("workshop-temperature", in_celsius(material.temperature), CELSIUS.into(), write),
        target.dial("holds_temperature", Holding::NAMED, &material.holds_temperature, write_text),
        target.number(
            "conductivity",
            material.conductivity,
            [0, 1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128],
        ),
        target.number("cooling", material.cooling, coolings),
    ];
    // It must freeze below where it melts.
    let [cold, hot] = [material.when_cold, material.when_hot].map(|change| change.map(|change| change.at));
    let above = CELSIUS.into_iter().filter(|&stop| cold.is_none_or(|cold| stop > cold));
    let below = CELSIUS.into_iter().filter(|&stop| hot.is_none_or(|hot| stop < hot));
    let usual_hot = above.clone().find(|&stop| stop >= material.temperature + 80).unwrap_or(3000);
    let usual_cold = below.clone().rfind(|&stop| stop <= material.temperature - 20).unwrap_or(-273);
    lines.extend(change_lines(editor, &target, "hot", material.when_hot, usual_hot, above.collect()));
    lines.extend(change_lines(editor, &target, "cold", material.when_cold, usual_cold, below.collect()));
    lines
}

fn in_celsius(degrees: i32) -> (i32, String) {
    (degrees, format!("{degrees} °C"))
}

/// What it turns into when it is `side`, and at what temperature.
fn change_lines(
    editor: &Editor,
    target: &Target,
    side: &'static str,
    now: Option<StateChange>,
    usual: i32,
    stops: Vec<i32>,
) -> Vec<Line> {
    let latent = now.map_or(0, |now| now.latent);
    let write = move |section: &mut Section, at: i32, into: &str, leaves: Option<&str>| {
        let mut table = InlineTable::from_iter([("at", Value::from(i64::from(at)))]);
        table.extend((latent > 0).then(|| ("latent", Value::from(i64::from(latent)))));
        table.extend([("into", into)].into_iter().chain(leaves.map(|leaves| ("leaves", leaves))));
        section.set(&format!("when_{side}"), if into == NEVER { Value::from(false) } else { table.into() });
    };
    let (picked, at) = (target.clone(), now.map_or(usual, |now| now.at));
    let into = now.map_or(NEVER, |now| editor.name_of(now.into)).to_owned();
    let leaves = now.and_then(|now| now.leaves).map(|leaves| editor.name_of(leaves).to_owned());
    let mut lines =
        vec![picker_line(editor, &format!("workshop-when-{side}"), &into, never(), move |into| {
            let into = into.to_owned();
            picked.edit(move |section| write(section, at, &into, None))
        })];
    if now.is_some() && stops.len() > 1 {
        let write = move |section: &mut Section, at| write(section, at, &into, leaves.as_deref());
        lines.push(target.slider(&format!("workshop-{side}-at"), in_celsius(at), stops, write));
    }
    lines
}
