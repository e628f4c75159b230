//! Colours and fonts.

use std::sync::Arc;

use egui::{Color32, FontData, FontDefinitions, FontFamily, FontId};

use crate::base::wgsl;

const fn of_the_sand(name: &str) -> Color32 {
    let [red, green, blue] = wgsl::colour(include_str!("../../shaders/shared/palette.wgsl"), name);
    Color32::from_rgb(red, green, blue)
}

pub(crate) const OASIS: Color32 = of_the_sand("OASIS");
pub(crate) const OASIS_LIGHT: Color32 = of_the_sand("OASIS_LIGHT");
pub(crate) const MUD: Color32 = of_the_sand("MUD");
pub(crate) const MUD_LIGHT: Color32 = of_the_sand("MUD_LIGHT");
pub(crate) const STONE: Color32 = of_the_sand("STONE");

pub(crate) const INK: Color32 = Color32::from_rgb(22, 16, 38);
pub(crate) const CREAM: Color32 = Color32::from_rgb(255, 244, 224);
pub(crate) const FAINT: Color32 = Color32::from_rgb(196, 180, 204);
pub(crate) const BRASS: Color32 = Color32::from_rgb(240, 190, 104);
pub(crate) const DARK_BRASS: Color32 = Color32::from_rgb(150, 104, 52);
pub(crate) const ALARM: Color32 = Color32::from_rgb(255, 128, 112);
pub(crate) const PANEL: Color32 = Color32::from_rgb(34, 24, 54);
pub(crate) const RAISED: Color32 = Color32::from_rgb(62, 44, 84);

const DISPLAY: &str = "display";

/// Sizes come from layouts, which a tiny window turns inside out, and egui panics unless they are positive.
const SMALLEST_FONT: f32 = 1.0;

pub(crate) fn body(size: f32) -> FontId {
    FontId::proportional(size.max(SMALLEST_FONT))
}

/// For headings and large numbers.
pub(crate) fn display(size: f32) -> FontId {
    FontId::new(size.max(SMALLEST_FONT), FontFamily::Name(DISPLAY.into()))
}

pub(crate) fn new_context() -> egui::Context {
    let context = egui::Context::default();
    apply(&context);
    context
}

pub(crate) fn apply(context: &egui::Context) {
    let mut fonts = FontDefinitions::empty();
    let files: [(&str, &[u8]); 3] = [
        // For Hangul, Greek, and whatever accents the other two lack.
        ("wide", include_bytes!("../../assets/fonts/Pretendard-SemiBold.otf")),
        ("body", include_bytes!("../../assets/fonts/Fredoka-Medium.ttf")),
        (DISPLAY, include_bytes!("../../assets/fonts/LilitaOne-Regular.ttf")),
    ];
    fonts
        .font_data
        .extend(files.map(|(name, bytes)| (name.to_owned(), Arc::new(FontData::from_static(bytes)))));
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, ["body", "wide"].map(str::to_owned).into());
    }
    fonts
        .families
        .insert(FontFamily::Name(DISPLAY.into()), [DISPLAY, "body", "wide"].map(str::to_owned).into());

    context.set_fonts(fonts);
    context.add_font_provider(Arc::new(super::system_fonts::find));
    context.all_styles_mut(|style| {
        style.visuals.selection.bg_fill = DARK_BRASS;
        style.visuals.selection.stroke.color = CREAM;
        style.visuals.text_cursor.stroke.color = BRASS;
    });
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A second pass would run a frame's ticks twice.
        options.max_passes = std::num::NonZeroUsize::MIN;
        // Nothing has a long press, so a slow click is still a click.
        options.input_options.max_click_duration = f64::INFINITY;
    });
}

#[test]
fn a_slow_click_is_a_click() {
    use egui_kittest::kittest::Queryable;

    let frame = |ui: &mut egui::Ui, clicks: &mut u32| *clicks += u32::from(ui.button("Stamps").clicked());
    let builder = egui_kittest::Harness::builder().with_step_dt(0.5).with_context_setup(apply);
    let mut harness = builder.build_ui_state(frame, 0);
    let pos = harness.get_by_label("Stamps").rect().center();
    harness.event(egui::Event::PointerMoved(pos));
    for pressed in [true, false] {
        let (button, modifiers) = (egui::PointerButton::Primary, egui::Modifiers::NONE);
        harness.event(egui::Event::PointerButton { pos, button, pressed, modifiers });
        harness.run_steps(4);
    }
    assert_eq!(*harness.state(), 1);
}

#[test]
fn a_layout_with_no_room_still_gives_a_font_that_can_be_drawn() {
    for size in [0.0, -0.25, f32::NAN] {
        assert_eq!([body(size).size, display(size).size], [1.0; 2]);
    }
}
