//! Shows the pending notices one under another at the top of the window, each for long enough to read it.

use std::collections::{HashMap, HashSet};

use egui::{Align2, Painter, Rect, Stroke, StrokeKind, vec2};

use crate::ui::theme::{ALARM, CREAM, PANEL, body};
use crate::ui::{self, paint};

/// Further notices wait for their turn.
const MAX_SHOWN: usize = 3;
const PADDING: f32 = 12.0;
const LETTERS_READ_PER_SECOND: f64 = 25.0;

#[derive(Default)]
pub(super) struct Notices {
    /// The time on egui's clock at which each notice on the screen goes.
    deadlines: HashMap<String, f64>,
}

impl Notices {
    /// Removes repeated and expired notices from `pending`, and paints the first few under the `sign`, which
    /// does not expire. Returns their places.
    pub fn show(&mut self, painter: &Painter, sign: Option<String>, pending: &mut Vec<String>) -> Vec<Rect> {
        let context = painter.ctx();
        let (now, screen) = (context.input(|input| input.time), context.content_rect());
        let mut seen = HashSet::new();
        pending.retain(|text| {
            self.deadlines.get(text).is_none_or(|&end| now < end) && seen.insert(text.clone())
        });
        self.deadlines.retain(|text, _| pending.contains(text));

        // A screen with a toolbar at the top stores the toolbar's lower edge in each frame.
        let below = context.data_mut(|data| data.remove_temp::<f32>(egui::Id::unique("notices-top")));
        let mut top = egui::pos2(screen.center().x, below.unwrap_or(screen.top()) + PADDING);
        let mut show = |text: &str| {
            let words =
                painter.layout(ui::capitalised(text), body(16.0), CREAM, (screen.width() - 80.0).min(720.0));
            let place = Align2::CENTER_TOP.anchor_size(top + vec2(0.0, PADDING), words.size());
            let panel = place.expand(PADDING);
            // Opaque, since there may be other text behind it.
            painter.rect_filled(panel, 12.0, PANEL);
            paint::panel(painter, panel, 12.0);
            painter.galley(place.min, words, CREAM);
            top.y = panel.bottom() + 8.0;
            panel
        };
        let mut places = Vec::new();
        if let Some(sign) = sign {
            let panel = show(&sign);
            painter.rect_stroke(panel, 12.0, Stroke::new(2.5, ALARM), StrokeKind::Inside);
            places.push(panel);
        }
        for text in pending.iter().take(MAX_SHOWN) {
            let reading_time = 2.0 + text.chars().count() as f64 / LETTERS_READ_PER_SECOND;
            let deadline = *self.deadlines.entry(text.clone()).or_insert(now + reading_time);
            context.request_repaint_after_secs((deadline - now) as f32);
            places.push(show(text));
        }
        places
    }
}

#[test]
fn notices_never_overlap_or_repeat_and_each_gets_its_time() {
    let (context, mut notices) = (ui::theme::new_context(), Notices::default());
    let long = "A long one. ".repeat(20);
    let mut pending = ["One", &long, "One", "Two", "Three"].map(str::to_owned).to_vec();
    let mut at = |time| {
        let mut places = Vec::new();
        let input = egui::RawInput { time: Some(time), ..Default::default() };
        context
            .run_ui(input, |ui| places = notices.show(ui.painter(), None, &mut pending))
            .textures_delta
            .clear();
        assert!(places.is_sorted_by(|upper, lower| upper.bottom() < lower.top()));
        (places.len(), pending.clone())
    };
    assert_eq!(at(0.0), (3, ["One", &long, "Two", "Three"].map(str::to_owned).to_vec()));
    assert_eq!(at(3.0), (2, vec![long.clone(), "Three".into()]));
    assert_eq!(at(6.0), (1, vec![long.clone()]));
    assert_eq!(at(12.0), (0, vec![]));
}

#[test]
fn notices_keep_below_a_toolbar_only_while_it_is_there() {
    let (context, mut notices) = (ui::theme::new_context(), Notices::default());
    context.data_mut(|data| _ = data.insert_temp(egui::Id::unique("notices-top"), 58.0_f32));
    let (mut pending, mut tops) = (vec!["One".to_owned()], Vec::new());
    for _ in 0..2 {
        let show =
            |ui: &mut egui::Ui| tops.push(notices.show(ui.painter(), None, &mut pending)[0].top().round());
        context.run_ui(egui::RawInput::default(), show).textures_delta.clear();
    }
    assert_eq!(tops, [58.0 + PADDING, PADDING]);
}
