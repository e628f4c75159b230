//! The card under the palette: what a material does and turns into, or what a button is for.

use egui::text::LayoutJob;
use egui::{Align2, Color32, Painter, Rect, TextFormat, Vec2, pos2, vec2};

use super::catalogue;
use super::facts::{self, Cause, Fact, MANY};
use super::icons::Icons;
use crate::sand::materials::{Cell, Material, MaterialSet};
use crate::ui::i18n::{self, tr};
use crate::ui::paint;
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, RAISED, body, display};

pub(super) const PADDING: f32 = 8.0;
/// Of the icon and the name, and of the buttons beside them.
pub(super) const HEADING_HEIGHT: f32 = 30.0;
const FACT_SPACING: f32 = 2.5;
/// A longer list of materials ends in a count of the rest.
const MOST_NAMED: usize = 5;

pub(super) fn paint_back(painter: &Painter, bounds: Rect) {
    painter.rect_filled(bounds, 9.0, INK.gamma_multiply(0.75));
}

/// `message` is the id of a button's name.
pub(super) fn paint_help(painter: &Painter, bounds: Rect, message: &str) {
    let inner = bounds.shrink(PADDING);
    let heading = inner.with_max_y(inner.top() + HEADING_HEIGHT);
    paint::fitted_to(painter, heading, Align2::LEFT_CENTER, &tr!(message), display(20.0), CREAM);
    let about = painter.layout(tr!(format!("{message}-about")), body(14.0), FAINT, inner.width());
    painter.with_clip_rect(bounds).galley(heading.left_bottom() + vec2(0.0, 3.0), about, FAINT);
}

pub(super) struct MaterialCard<'a> {
    pub set: &'a MaterialSet,
    pub cell: Cell,
    pub page: usize,
    /// What the buttons beside the name take.
    pub buttons_width: f32,
}

impl MaterialCard<'_> {
    /// Returns how many pages its facts take.
    pub fn paint(&self, painter: &Painter, icons: &Icons, bounds: Rect) -> usize {
        let (set, material, inner) = (self.set, self.cell.material(), bounds.shrink(PADDING));
        let (painter, colour) = (&painter.with_clip_rect(bounds), catalogue::colour(set, self.cell));
        let tile = Rect::from_min_size(inner.min, Vec2::splat(HEADING_HEIGHT));
        painter.rect_filled(tile, 7.0, INK.lerp_to_gamma(colour, 0.2));
        icons.paint(painter, tile.center(), catalogue::icon(set, material), colour);
        let name =
            Rect::from_x_y_ranges(tile.right() + 8.0..=inner.right() - self.buttons_width, tile.y_range());
        paint::fitted_to(
            painter,
            name,
            Align2::LEFT_CENTER,
            &catalogue::label(set, material),
            display(20.0),
            CREAM,
        );

        let about = painter.layout(catalogue::about(set, material), body(13.5), CREAM, inner.width());
        let rule = tile.bottom() + 4.0 + about.size().y + 5.0;
        painter.galley(tile.left_bottom() + vec2(0.0, 4.0), about, CREAM);

        let room = inner.with_min_y(rule + 5.0).with_max_y(bounds.bottom() - 3.0);
        let (mut placed, mut page, mut top) = (Vec::new(), 0, room.top());
        for fact in facts::of(set, material) {
            let lines = painter.layout_job(wording(set, &fact, room.width()));
            if top > room.top() && top + lines.size().y > room.bottom() {
                page += 1;
                top = room.top();
            }
            let height = lines.size().y;
            placed.push((page, top, lines));
            top += height + FACT_SPACING;
        }
        if !placed.is_empty() {
            painter.hline(inner.x_range(), rule, (1.0, RAISED));
        }
        let pages = page + 1;
        for (_, top, lines) in placed.into_iter().filter(|&(page, ..)| page == self.page % pages) {
            painter.galley(pos2(room.left(), top), lines, FAINT);
        }
        pages
    }
}

/// Its cause, an arrow, and its products in their own colours.
fn wording(set: &MaterialSet, fact: &Fact, width: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    let mut add = |text: &str, colour: Color32| job.append(text, 0.0, TextFormat::simple(body(12.5), colour));
    add(&cause_text(set, &fact.cause), FAINT);
    add(" →\u{a0}", BRASS);
    if fact.products.is_empty() {
        add(&tr!("fact-nothing"), FAINT);
    }
    for (index, &product) in fact.products.iter().enumerate() {
        add(if index == 0 { "" } else { ", " }, FAINT);
        let colour = catalogue::colour(set, product.into()).lerp_to_gamma(Color32::WHITE, 0.3);
        add(&catalogue::label(set, product), colour);
    }
    job
}

fn cause_text(set: &MaterialSet, cause: &Cause) -> String {
    match cause {
        Cause::Temperature(message, degrees) => tr!(*message, degrees = *degrees),
        Cause::Pressure(pressure) => tr!("fact-pressure", pressure = *pressure),
        Cause::Time => tr!("fact-time"),
        Cause::Sparks => tr!("fact-sparks"),
        Cause::Touch(others) if others == &[Material::Empty] => tr!("fact-in-air"),
        Cause::Changes(others) if others == &[Material::Empty] => tr!("fact-gives-off"),
        Cause::Touch(others) => tr!("fact-with", others = list(set, others)),
        Cause::SparksChange(others) => tr!("fact-sparks-change", others = list(set, others)),
        Cause::Changes(others) => tr!("fact-changes", others = list(set, others)),
    }
}

fn list(set: &MaterialSet, materials: &[Material]) -> String {
    let has_tag = |material: Material, tag: &String| set.properties(material).tags.contains(tag);
    let is_all_of =
        |tag: &&String| set.iter().filter(|&other| has_tag(other, tag)).eq(materials.iter().copied());
    let tags = materials.first().into_iter().flat_map(|&first| &set.properties(first).tags);
    if let Some(name) = tags.filter(is_all_of).find_map(|tag| i18n::find(&format!("fact-any-{tag}"), None)) {
        return name;
    }
    let name = |&material: &Material| match material {
        Material::Empty => tr!("fact-air"),
        _ => catalogue::label(set, material),
    };
    let names = materials.iter().take(MOST_NAMED).map(name).collect::<Vec<_>>().join(", ");
    match materials.len() {
        ..=MOST_NAMED => names,
        count if count <= MANY => tr!("fact-and-more", names = names, count = count - MOST_NAMED),
        _ => tr!("fact-most-things"),
    }
}
