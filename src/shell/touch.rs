//! Turns fingers into the pointer's events: one draws and pours, and two pinch and pan.

use std::time::Duration;

use egui::{Event, Modifiers, PointerButton, Pos2, TouchId, TouchPhase};

use crate::ui::i18n;

/// A first finger presses nothing for so long, since a second may be on its way.
const WAIT_FOR_SECOND: Duration = Duration::from_millis(90);

/// A finger slips further during a tap than a mouse does during a click, and misses a small button more easily.
pub(super) fn allow_for_fingers(context: &egui::Context) {
    i18n::speak_of_touch(true);
    context.options_mut(|options| options.input_options.max_click_dist = 18.0);
    context.all_styles_mut(|style| style.interaction.interact_radius = 10.0);
}

#[derive(Default)]
pub(super) struct Fingers {
    down: Vec<(TouchId, Pos2)>,
    gesture: Gesture,
}

#[derive(Default)]
enum Gesture {
    #[default]
    None,
    /// Since when, and where the finger has been.
    Undecided(Duration, Vec<Pos2>),
    Pressing,
    /// It lasts until every finger is up, and is the middle button's drag while two are down.
    Pinching,
}

fn button(button: PointerButton, pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

impl Fingers {
    /// Replaces the touches, and the mouse's events that egui-winit puts after them. Returns when to call again.
    pub fn translate(&mut self, events: &mut Vec<Event>, now: Duration) -> Option<Duration> {
        let mut follows_touch = false;
        for event in std::mem::take(events) {
            match event {
                Event::Touch { id, phase, pos, .. } => {
                    self.read(id, phase, pos, now, events);
                    follows_touch = true;
                }
                Event::PointerMoved(_) | Event::PointerButton { .. } | Event::PointerGone
                    if follows_touch => {}
                other => {
                    events.push(other);
                    follows_touch = false;
                }
            }
        }
        let Gesture::Undecided(since, _) = self.gesture else { return None };
        let wait = (since + WAIT_FOR_SECOND).checked_sub(now).filter(|wait| !wait.is_zero());
        if wait.is_none() {
            self.press(events);
        }
        wait
    }

    fn press(&mut self, events: &mut Vec<Event>) {
        if let Gesture::Undecided(_, path) = &self.gesture {
            events.extend([Event::PointerMoved(path[0]), button(PointerButton::Primary, path[0], true)]);
            events.extend(path[1..].iter().copied().map(Event::PointerMoved));
            self.gesture = Gesture::Pressing;
        }
    }

    /// The middle of the first two fingers, and their distance.
    fn pair(&self) -> Option<(Pos2, f32)> {
        let &[(_, first), (_, second)] = self.down.first_chunk()?;
        Some((first.lerp(second, 0.5), first.distance(second).max(1.0)))
    }

    fn read(&mut self, id: TouchId, phase: TouchPhase, pos: Pos2, now: Duration, events: &mut Vec<Event>) {
        let (before, first) = (self.pair(), self.down.first().map(|&(_, at)| at));
        match (phase, self.down.iter().position(|&(known, _)| known == id)) {
            (TouchPhase::Start, None) => self.down.push((id, pos)),
            (TouchPhase::Start | TouchPhase::Move, Some(index)) => self.down[index].1 = pos,
            (TouchPhase::End | TouchPhase::Cancel, Some(index)) => drop(self.down.remove(index)),
            (_, None) => return,
        }
        match (before, self.pair()) {
            (None, Some((middle, _))) => {
                if matches!(std::mem::replace(&mut self.gesture, Gesture::Pinching), Gesture::Pressing) {
                    events.push(button(PointerButton::Primary, first.unwrap_or(pos), false));
                }
                events.extend([Event::PointerMoved(middle), button(PointerButton::Middle, middle, true)]);
            }
            (Some((_, from)), Some((middle, to))) => {
                events.extend([Event::PointerMoved(middle), Event::Zoom(to / from)])
            }
            (Some((middle, _)), None) => events.push(button(PointerButton::Middle, middle, false)),
            (None, None) if self.down.is_empty() => {
                if phase == TouchPhase::End {
                    self.press(events);
                }
                if matches!(std::mem::take(&mut self.gesture), Gesture::Pressing) {
                    events.push(button(PointerButton::Primary, pos, false));
                }
                events.push(Event::PointerGone);
            }
            (None, None) => match &mut self.gesture {
                Gesture::None => self.gesture = Gesture::Undecided(now, vec![pos]),
                Gesture::Undecided(_, path) => path.push(pos),
                Gesture::Pressing => events.push(Event::PointerMoved(pos)),
                Gesture::Pinching => {}
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::TouchPhase::{End, Move, Start};
    use egui::{TouchDeviceId, pos2};

    use super::*;

    /// Each touch is its time in milliseconds, its finger, its phase and its `x`.
    fn translated(touches: &[(u64, u64, TouchPhase, f32)]) -> Vec<Event> {
        let mut fingers = Fingers::default();
        let frame = |&(time, id, phase, x): &(u64, u64, TouchPhase, f32)| {
            let touch = Event::Touch {
                device_id: TouchDeviceId(0),
                id: TouchId(id),
                phase,
                pos: pos2(x, 0.0),
                force: None,
            };
            let mut events = vec![touch, button(PointerButton::Primary, Pos2::ZERO, true)];
            fingers.translate(&mut events, Duration::from_millis(time));
            events
        };
        touches.iter().flat_map(frame).collect()
    }

    fn moved(x: f32) -> Event {
        Event::PointerMoved(pos2(x, 0.0))
    }

    fn primary(x: f32, pressed: bool) -> Event {
        button(PointerButton::Primary, pos2(x, 0.0), pressed)
    }

    #[test]
    fn a_tap_clicks_and_a_stroke_loses_none_of_its_start() {
        let tap = translated(&[(0, 1, Start, 5.0), (30, 1, End, 5.0)]);
        assert_eq!(tap, [moved(5.0), primary(5.0, true), primary(5.0, false), Event::PointerGone]);
        let stroke =
            translated(&[(0, 1, Start, 5.0), (40, 1, Move, 6.0), (100, 1, Move, 7.0), (120, 1, Move, 8.0)]);
        assert_eq!(stroke, [moved(5.0), primary(5.0, true), moved(6.0), moved(7.0), moved(8.0)]);
    }

    #[test]
    fn a_pinch_zooms_and_pans_and_draws_nothing_until_both_fingers_are_up() {
        let touches = [
            (0, 1, Start, 10.0),
            (40, 2, Start, 20.0),
            (200, 2, Move, 30.0),
            (300, 1, End, 10.0),
            (400, 2, Move, 50.0),
            (500, 2, End, 50.0),
        ];
        let middle = |x: f32, pressed| button(PointerButton::Middle, pos2(x, 0.0), pressed);
        let expected = [
            moved(15.0),
            middle(15.0, true),
            moved(20.0),
            Event::Zoom(2.0),
            middle(20.0, false),
            Event::PointerGone,
        ];
        assert_eq!(translated(&touches), expected);
    }
}
