//! The choice of bot, the pause menu and the result.

use egui::{Color32, Key, Painter, Rect, Stroke, StrokeKind, Ui, vec2};

use super::{Layout, bot_title, paint_blocks, signed};
use crate::games::bingo::rules::{Bot, Game, Outcome, Phase};
use crate::ui::paint::{self, centred};
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, MUD_LIGHT, OASIS_LIGHT, body, display};
use crate::ui::{self, Menu};

pub(in crate::games::bingo) const RESULT_FADE_TICKS: u32 = 30;

const BLURBS: [&str; 3] = [
    "Two thin blocks. A good place to learn the sand.",
    "Two tall blocks, and more Mud than you have sand.",
    "A third block lands right on your mean. Bait it.",
];

#[derive(Clone, Copy)]
pub(in crate::games::bingo) enum Choice {
    Start(Bot),
    Pause,
    Resume,
    ChooseBot,
    Back,
    Title,
}

pub(in crate::games::bingo) fn choose_bot(ui: &Ui, menu: &mut Menu) -> Option<Choice> {
    let (painter, screen) = (ui.painter(), ui.ctx().content_rect());
    let width = if ui::is_wide(screen) { 256.0 } else { 204.0 };
    let card = |across: f32| {
        Rect::from_center_size(screen.center() + vec2(across * (width + 18.0), -10.0), vec2(width, 330.0))
    };
    let back = Rect::from_center_size(screen.center() + vec2(0.0, 220.0), vec2(180.0, 46.0));
    let places = [card(-1.0), card(0.0), card(1.0), back];
    let chosen = menu.choose(ui, &places);

    paint::shadowed(
        painter,
        screen.center() - vec2(0.0, 245.0),
        "Choose your opponent",
        display(52.0),
        CREAM,
    );
    for (index, bot) in Bot::ALL.into_iter().enumerate() {
        bot_card(painter, places[index], bot, BLURBS[index], menu.selected == index);
    }
    ui::button_face(painter, back, "Back", menu.selected == Bot::ALL.len());
    let choice = chosen.map(|index| Bot::ALL.get(index).map_or(Choice::Back, |&bot| Choice::Start(bot)));
    choice.or(ui::pressed(ui, &[Key::Escape]).then_some(Choice::Back))
}

fn bot_card(painter: &Painter, card: Rect, bot: Bot, blurb: &str, selected: bool) {
    let card = card.translate(vec2(0.0, if selected { -8.0 } else { 0.0 }));
    paint::panel(painter, card, 18.0);
    if selected {
        painter.rect_stroke(card, 18.0, Stroke::new(3.0, BRASS), StrokeKind::Inside);
    }
    let at = |down: f32| card.center_top() + vec2(0.0, down);
    centred(painter, at(44.0), bot_title(bot), display(38.0), if selected { BRASS } else { CREAM });
    painter.rect_filled(Rect::from_center_size(at(124.0), vec2(card.width() - 32.0, 92.0)), 10.0, INK);
    paint_blocks(painter, at(152.0), bot, 2.1);
    paint::paragraph(painter, at(186.0), card.width() - 40.0, blurb, body(16.0), CREAM);
    centred(painter, at(272.0), format!("{} grains a turn", bot.grains()), body(15.0), MUD_LIGHT);
    centred(painter, at(296.0), format!("Lead by {} to win", bot.target), body(15.0), OASIS_LIGHT);
}

pub(in crate::games::bingo) fn pause(ui: &Ui, layout: &Layout, menu: &mut Menu, bot: Bot) -> Option<Choice> {
    let items = [
        ("Resume", Choice::Resume),
        ("Restart", Choice::Start(bot)),
        ("Change opponent", Choice::ChooseBot),
        ("Title screen", Choice::Title),
    ];
    let notes = "Aim with the mouse, the arrows or WASD.\nHold the button or Space to pour.";
    let choice = dialog(ui, layout, menu, ("Paused", CREAM), notes, &items);
    choice.or(ui::pressed(ui, &[Key::Escape, Key::P]).then_some(Choice::Resume))
}

pub(in crate::games::bingo) fn result(
    ui: &Ui,
    layout: &Layout,
    menu: &mut Menu,
    game: &Game,
    ticks_shown: u32,
) -> Option<Choice> {
    let Phase::Over { outcome, board_full } = game.phase else { return None };
    let heading = match outcome {
        Outcome::Victory => ("Victory!", OASIS_LIGHT),
        Outcome::Defeat => ("Defeat", MUD_LIGHT),
        Outcome::Draw => ("A draw", CREAM),
    };
    let notes = format!(
        "{} {} in round {}.\nYou made {} points and the bot {}.",
        if board_full { "The board filled up at" } else { "The score reached" },
        signed(game.net_score()),
        game.round,
        game.oasis_points,
        game.mud_points,
    );
    let next = Bot::ALL
        .into_iter()
        .skip_while(|&bot| bot != game.bot)
        .nth(1)
        .filter(|_| outcome == Outcome::Victory);
    let next_label = next.map(|bot| format!("Take on {}", bot_title(bot)));
    let mut items = vec![
        ("Play again", Choice::Start(game.bot)),
        ("Change opponent", Choice::ChooseBot),
        ("Title screen", Choice::Title),
    ];
    if let Some((label, bot)) = next_label.as_deref().zip(next) {
        items.insert(0, (label, Choice::Start(bot)));
    }

    let mut fading = ui::fields::child(ui, "result", ui.ctx().content_rect());
    menu.ignores_space = true;
    fading.set_opacity((ticks_shown as f32 / RESULT_FADE_TICKS as f32).min(1.0));
    let choice = dialog(&fading, layout, menu, heading, &notes, &items);
    choice
        .or(ui::pressed(ui, &[Key::Escape]).then_some(Choice::Title))
        .filter(|_| ticks_shown >= RESULT_FADE_TICKS)
}

fn dialog(
    ui: &Ui,
    layout: &Layout,
    menu: &mut Menu,
    (heading, colour): (&str, Color32),
    notes: &str,
    items: &[(&str, Choice)],
) -> Option<Choice> {
    let painter = ui.painter();
    let place = paint::dialog_panel(
        painter,
        layout.board.rect,
        vec2(380.0, 196.0 + Menu::column_height(items.len())),
    );
    paint::shadowed(painter, place.center_top() + vec2(0.0, 56.0), heading, display(56.0), colour);
    paint::paragraph(painter, place.center_top() + vec2(0.0, 100.0), 350.0, notes, body(16.0), FAINT);
    menu.column(ui, place.center_top() + vec2(0.0, 162.0), items)
}
