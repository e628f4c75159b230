//! Lays out and paints the palette: its tabs, a page of materials, the card, and the colours of sand.

use egui::{Align2, Rect, Ui, Vec2, pos2, vec2};

use super::action::Action;
use super::buttons::{Button, Chip, Face};
use super::card::{self, HEADING_HEIGHT, MaterialCard, PADDING};
use super::catalogue::{self, DIGIT_MATERIALS};
use super::colour_picker::Part;
use super::icons::Icons;
use super::palette::{Palette, Tab};
use crate::app::toolbox::Toolbox;
use crate::sand::materials::{Cell, Material};
use crate::ui::i18n::tr;
use crate::ui::theme::{BRASS, CREAM, FAINT, body, display};
use crate::ui::{fields, paint};

const TABS_A_ROW: usize = 7;
const TAB_PITCH: f32 = 33.0;
const HEADING: f32 = 30.0;
const CHIP_PITCH: f32 = 31.0;
const CHIP_COLUMNS: usize = 2;
const SPACING: f32 = 3.0;
/// The height of the tabs and the heading, and that of the list with the most rows.
const ABOVE_CHIPS: f32 = 2.0 * TAB_PITCH + HEADING + 2.0 * SPACING;
pub(super) const LIST_HEIGHT: f32 = ABOVE_CHIPS + 7.0 * CHIP_PITCH;
/// Of the buttons that turn pages, and of the star.
const SMALL_BUTTON: f32 = 26.0;
const PICKER_HEIGHT: f32 = 59.0;

pub(super) struct Panel {
    /// The name of the tab, or the search field.
    heading: Rect,
    chips: Rect,
    is_empty: bool,
    /// Where its number goes if there are several, and that number.
    page: Option<(Rect, String)>,
    card: Rect,
    /// The part of the card that the picker leaves.
    card_text: Rect,
}

impl Panel {
    /// The tabs and the materials go in `list`. The chosen material's button is the first chosen one.
    pub fn new(
        list: Rect,
        card: Rect,
        palette: &Palette,
        toolbox: &Toolbox,
        buttons: &mut Vec<Button>,
    ) -> Self {
        let chips = list.with_min_y(list.top() + ABOVE_CHIPS);
        let heading =
            Rect::from_min_size(chips.min - vec2(0.0, HEADING + SPACING), vec2(list.width(), HEADING));
        let mut panel = Self { heading, chips, is_empty: false, page: None, card, card_text: card };
        panel.lay_out_chips(palette, toolbox, buttons);
        let pitch = vec2((list.width() + SPACING) / TABS_A_ROW as f32, TAB_PITCH);
        for (index, tab) in Tab::all().enumerate() {
            let (icon, colour) = match tab {
                Tab::Favourites => ("favourite", BRASS),
                Tab::Group(group) => catalogue::emblem(group),
                Tab::Search => ("search", CREAM),
            };
            let bounds = in_grid(list, pitch, TABS_A_ROW, index);
            let button = Button::new(bounds, Face::Tab(icon, colour), tab.message(), Action::Tab(tab));
            buttons.push(Button { is_chosen: tab == palette.tab, ..button });
        }
        if palette.tab == Tab::Search {
            buttons.push(Button::new(panel.heading, Face::Bare, "palette-search", Action::Tab(Tab::Search)));
        }
        if toolbox.tool.draws() {
            panel.lay_out_card(palette, toolbox, buttons);
        }
        panel
    }

    fn lay_out_chips(&mut self, palette: &Palette, toolbox: &Toolbox, buttons: &mut Vec<Button>) {
        let (set, list) = (toolbox.materials(), palette.list(toolbox.materials()));
        let per_page = CHIP_COLUMNS * (((self.chips.height() + SPACING) / CHIP_PITCH) as usize).max(1);
        let pages = list.len().div_ceil(per_page).max(1);
        let page = (palette.anchor / per_page).min(pages - 1);
        let pitch = vec2((self.chips.width() + SPACING) / CHIP_COLUMNS as f32, CHIP_PITCH);
        for (index, &material) in list.iter().skip(page * per_page).take(per_page).enumerate() {
            let chip = Chip {
                icon: catalogue::icon(set, material),
                colour: catalogue::colour(set, cell_of(material, toolbox)),
                label: catalogue::label(set, material),
                digit: DIGIT_MATERIALS
                    .iter()
                    .position(|&other| other == material)
                    .map(|place| (place + 1) % 10),
            };
            let bounds = in_grid(self.chips, pitch, CHIP_COLUMNS, index);
            let button = Button::new(bounds, Face::Chip(chip), "", Action::Material(material));
            buttons.push(Button { is_chosen: material == toolbox.material, ..button });
        }
        self.is_empty = list.is_empty();
        if pages > 1 {
            let pager = self.heading.with_min_x(self.heading.right() - 2.0 * SMALL_BUTTON - 34.0);
            for (align, icon, page) in [
                (Align2::LEFT_CENTER, "previous", page + pages - 1),
                (Align2::RIGHT_CENTER, "next", page + 1),
            ] {
                let bounds = align.align_size_within_rect(Vec2::splat(SMALL_BUTTON), pager);
                let action = Action::ShowPageOf(page % pages * per_page);
                buttons.push(Button::new(bounds, Face::Icon(icon), "palette-page", action));
            }
            self.page = Some((pager.shrink2(vec2(SMALL_BUTTON + 1.0, 0.0)), format!("{}/{pages}", page + 1)));
            self.heading.max.x = pager.left() - SPACING;
        }
    }

    fn lay_out_card(&mut self, palette: &Palette, toolbox: &Toolbox, buttons: &mut Vec<Button>) {
        let inner = self.card.shrink(PADDING);
        let middle = inner.right_top() + vec2(-SMALL_BUTTON, HEADING_HEIGHT) / 2.0;
        let star = Rect::from_center_size(middle, Vec2::splat(SMALL_BUTTON));
        let is_favourite = palette.is_favourite(toolbox.materials(), toolbox.material);
        let face =
            if is_favourite { Face::Glyph("favourite", BRASS) } else { Face::Glyph("unstarred", FAINT) };
        buttons.push(Button::new(star, face, "palette-favourite", Action::ToggleFavourite));
        if palette.card_pages > 1 {
            let bounds = star.translate(vec2(-SMALL_BUTTON - SPACING, 0.0));
            buttons.push(Button::new(bounds, Face::Icon("more"), "palette-more", Action::MoreFacts));
        }
        if toolbox.cell().colour().is_none() {
            return;
        }
        let picker = inner.with_min_y(inner.bottom() - PICKER_HEIGHT);
        let rainbow = picker.with_min_x(picker.right() - 24.0);
        let shades = picker.with_max_x(rainbow.left() - 6.0);
        for (bounds, part, message) in [
            (shades.with_max_y(shades.bottom() - 17.0), Part::Hues, "sandbox-colour"),
            (shades.with_min_y(shades.bottom() - 12.0), Part::Saturations, "sandbox-saturation"),
        ] {
            buttons.push(Button::new(
                bounds,
                Face::Picker(part, toolbox.shade),
                message,
                Action::Colour(toolbox.shade),
            ));
        }
        let rainbow = Button::new(rainbow, Face::Rainbow, "sandbox-rainbow", Action::Rainbow);
        buttons.push(Button { is_chosen: toolbox.is_rainbow, ..rainbow });
        self.card_text.max.y = picker.top() - SPACING;
    }

    /// The card's own buttons are for the material in hand. Returns where they are while it is about something else.
    pub fn hidden_buttons(&self, subject: Option<&Button>, toolbox: &Toolbox) -> Option<Rect> {
        let is_own = |button: &Button| {
            self.card.contains_rect(button.bounds) || button.action == Action::Material(toolbox.material)
        };
        (!subject.is_none_or(is_own)).then_some(self.card)
    }

    /// Paints all but the buttons. The card is about `subject`, or else the material in hand.
    pub fn paint(
        &self,
        ui: &Ui,
        icons: &Icons,
        subject: Option<&Button>,
        palette: &mut Palette,
        toolbox: &Toolbox,
    ) {
        let (painter, message) = (ui.painter(), palette.tab.message());
        if palette.tab == Tab::Search {
            self.paint_search(ui, palette);
        } else {
            let heading = self.heading.shrink2(vec2(2.0, 0.0));
            paint::fitted_to(painter, heading, Align2::LEFT_CENTER, &tr!(message), display(19.0), BRASS);
        }
        if let Some((bounds, number)) = &self.page {
            paint::fitted(painter, *bounds, number, body(13.0), FAINT);
        }
        if self.is_empty {
            let text = match palette.tab {
                Tab::Search => tr!("palette-none-found"),
                _ => tr!(format!("{message}-about")),
            };
            let top = pos2(self.chips.center().x, self.chips.top() + 24.0);
            paint::paragraph(painter, top, self.chips.width() - 16.0, &text, body(14.0), FAINT);
        }

        card::paint_back(painter, self.card);
        let room = self.hidden_buttons(subject, toolbox).unwrap_or(self.card_text);
        let material = match subject.map(|button| (&button.action, &button.message)) {
            Some((&Action::Material(material), _)) => material,
            None | Some((Action::MoreFacts, _)) => toolbox.material,
            Some((_, message)) => return card::paint_help(painter, room, message),
        };
        let is_in_hand = material == toolbox.material;
        let card = MaterialCard {
            set: toolbox.materials(),
            cell: cell_of(material, toolbox),
            page: if is_in_hand { palette.card_page } else { 0 },
            buttons_width: (SMALL_BUTTON + SPACING) * if palette.card_pages > 1 { 2.0 } else { 1.0 },
        };
        let pages = card.paint(painter, icons, room);
        if is_in_hand && std::mem::replace(&mut palette.card_pages, pages) != pages {
            ui.ctx().request_repaint();
        }
    }

    /// The field is there only while it is typed in, so that egui never takes the keyboard otherwise.
    fn paint_search(&self, ui: &Ui, palette: &mut Palette) {
        let text = self.heading.shrink2(vec2(10.0, 0.0));
        if !palette.is_typing {
            card::paint_back(ui.painter(), self.heading);
            paint::fitted_to(ui.painter(), text, Align2::LEFT_CENTER, &palette.query, body(17.0), CREAM);
        } else if fields::text_field(ui, "search", self.heading, &mut palette.query, true) {
            palette.anchor = 0;
            ui.ctx().request_repaint();
        }
        if palette.query.is_empty() {
            let hint = tr!("palette-search");
            paint::fitted_to(
                ui.painter(),
                text,
                Align2::LEFT_CENTER,
                &hint,
                body(16.0),
                FAINT.gamma_multiply(0.5),
            );
        }
    }
}

/// Sand and photos have the colour that the player has picked.
fn cell_of(material: Material, toolbox: &Toolbox) -> Cell {
    match material {
        Material::Sand => Cell::sand(toolbox.shade.colour()),
        Material::Photo => Cell::photo(toolbox.shade.colour()),
        _ => material.into(),
    }
}

fn in_grid(area: Rect, pitch: Vec2, columns: usize, index: usize) -> Rect {
    let place = vec2((index % columns) as f32, (index / columns) as f32);
    Rect::from_min_size(area.min + pitch * place, pitch - Vec2::splat(SPACING))
}
