//! Medallions on the dunes: a trail of stages with their stars, a calendar, or the achievements.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Event, Key, Mesh, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};

use crate::base::random::Rng;
use crate::games::bingo::view::stars;
use crate::ui::theme::{
    BRASS, CREAM, DARK_BRASS, FAINT, INK, OASIS, OASIS_LIGHT, PANEL, RAISED, body, display,
};
use crate::ui::{self, paint};

const RADIUS: f32 = 17.0;
const HEADING: f32 = 56.0;
const FOOT: f32 = 172.0;
/// The dunes' colours from the far edge to the near one.
const DUNES: [Color32; 2] = [Color32::from_rgb(52, 36, 88), Color32::from_rgb(176, 108, 88)];

pub(super) struct Node<Action> {
    /// Its place as fractions of the map, from the top left. `None` makes it a button under the map.
    pub at: Option<Vec2>,
    /// The node that the trail comes from.
    pub follows: Option<usize>,
    /// What the medallion shows.
    pub badge: String,
    pub title: String,
    pub about: String,
    pub stars: u32,
    /// For an achievement, how much of it is done. It then has a star in place of its badge.
    pub share: Option<f32>,
    pub is_open: bool,
    pub choice: Action,
}

impl<Action> Node<Action> {
    pub fn button(title: String, about: String, choice: Action) -> Self {
        Self {
            at: None,
            follows: None,
            badge: String::new(),
            title,
            about,
            stars: 0,
            share: None,
            is_open: true,
            choice,
        }
    }
}

/// The stars of the stages among `nodes`, out of all that they offer.
pub(super) fn star_count<Action>(nodes: &[Node<Action>]) -> String {
    let stages = || nodes.iter().filter(|node| node.at.is_some());
    format!("{} / {}", stages().map(|node| node.stars).sum::<u32>(), 3 * stages().count())
}

pub(super) struct Map<Action> {
    pub heading: String,
    /// What stands beside the star at the right of the heading.
    pub count: String,
    pub nodes: Vec<Node<Action>>,
    /// Words on the map, each left-aligned at a place given as for a node.
    pub signs: Vec<(Vec2, String)>,
    pub selected: usize,
}

impl<Action: Clone> Map<Action> {
    /// Returns what is chosen in this frame.
    pub fn show(&mut self, ui: &Ui, area: Rect) -> Option<Action> {
        let painter = ui.painter();
        let panel = Rect::from_center_size(area.center(), vec2(area.width(), area.height().min(760.0)));
        let land = Rect::from_min_max(panel.min + vec2(12.0, HEADING), panel.max - vec2(12.0, FOOT));
        let places = self.places(panel, land);
        let mut chosen = self.read(ui, &places);
        paint::panel(painter, panel, 20.0);
        self.paint_heading(painter, panel.shrink2(vec2(22.0, 0.0)).with_max_y(land.top()));
        paint_land(&painter.with_clip_rect(land), land);
        for (at, text) in &self.signs {
            painter.text(land.lerp_inside(*at), Align2::LEFT_CENTER, text, body(14.0), CREAM);
        }
        for (node, place) in self.nodes.iter().zip(&places) {
            let Some(from) = node.follows.map(|index| places[index].center()) else { continue };
            let colour = if node.is_open { CREAM } else { INK.gamma_multiply(0.6) };
            paint::dashes(painter, &[from, place.center()], Stroke::new(2.5, colour));
        }
        for (index, (node, &place)) in self.nodes.iter().zip(&places).enumerate() {
            if ui::name(ui::sense(ui, place), &node.title).clicked() {
                self.selected = index;
                chosen = Some(index);
            }
            match node.at {
                Some(_) => medallion(painter, place.center(), node, index == self.selected),
                None => {
                    let mut painter = painter.clone();
                    painter.multiply_opacity(if node.is_open { 1.0 } else { 0.5 });
                    ui::button_face(&painter, place, &node.title, index == self.selected);
                }
            }
        }
        let node = &self.nodes[self.selected];
        let caption = panel.shrink(18.0).with_min_y(land.bottom() + 6.0);
        paint::fitted(painter, caption.with_max_y(caption.top() + 28.0), &node.title, display(22.0), BRASS);
        paint::paragraph(
            painter,
            caption.center_top() + vec2(0.0, 30.0),
            caption.width(),
            &node.about,
            body(15.0),
            FAINT,
        );
        let node = &self.nodes[chosen?];
        node.is_open.then(|| {
            ui::sounds::request(ui, true);
            node.choice.clone()
        })
    }

    fn places(&self, panel: Rect, land: Rect) -> Vec<Rect> {
        let buttons = self.nodes.iter().filter(|node| node.at.is_none()).count();
        let size = vec2((panel.width() - 28.0) / buttons as f32 - 8.0, 36.0);
        let mut corner = panel.left_bottom() + vec2(10.0 - size.x, -52.0);
        let place = |node: &Node<Action>| match node.at {
            Some(at) => Rect::from_center_size(land.lerp_inside(at), Vec2::splat(2.6 * RADIUS)),
            None => {
                corner.x += size.x + 8.0;
                Rect::from_min_size(corner, size)
            }
        };
        self.nodes.iter().map(place).collect()
    }

    /// Moves the selection. Returns the node that a key has chosen.
    fn read(&mut self, ui: &Ui, places: &[Rect]) -> Option<usize> {
        let before = self.selected;
        let count = places.len();
        let mut chosen = None;
        for event in ui.input(|input| input.events.clone()) {
            let here = self.selected;
            let toward = |way| nearest(places, here, way).unwrap_or(here);
            self.selected = match event {
                Event::PointerMoved(at) => places.iter().position(|place| place.contains(at)).unwrap_or(here),
                Event::Key { key, physical_key, pressed: true, repeat, modifiers } if chosen.is_none() => {
                    match physical_key.unwrap_or(key) {
                        Key::ArrowLeft | Key::A => toward(Vec2::LEFT),
                        Key::ArrowRight | Key::D => toward(Vec2::RIGHT),
                        Key::ArrowUp | Key::W => toward(Vec2::UP),
                        Key::ArrowDown | Key::S => toward(Vec2::DOWN),
                        Key::Tab => (here + if modifiers.shift { count - 1 } else { 1 }) % count,
                        Key::Home => 0,
                        Key::End => count - 1,
                        Key::Enter | Key::Space if !repeat => *chosen.insert(here),
                        _ => here,
                    }
                }
                _ => here,
            };
        }
        if self.selected != before {
            ui::sounds::request(ui, false);
        }
        chosen
    }

    fn paint_heading(&self, painter: &Painter, area: Rect) {
        paint::fitted_to(
            painter,
            area.with_max_x(area.right() - 110.0),
            Align2::LEFT_CENTER,
            &self.heading,
            display(34.0),
            CREAM,
        );
        let words = painter.text(area.right_center(), Align2::RIGHT_CENTER, &self.count, body(18.0), CREAM);
        stars::star(painter, words.left_center() - vec2(16.0, 0.0), 11.0, true);
    }
}

/// The place that an arrow key leads to from `here`. Straying sideways counts for more than distance.
fn nearest(places: &[Rect], here: usize, way: Vec2) -> Option<usize> {
    let offset = |index: usize| places[index].center() - places[here].center();
    let cost = |&index: &usize| (offset(index).dot(way) + 2.0 * offset(index).dot(way.rot90()).abs()) as u32;
    (0..places.len()).filter(|&index| offset(index).dot(way) > RADIUS).min_by_key(cost)
}

fn medallion<Action>(painter: &Painter, centre: Pos2, node: &Node<Action>, is_selected: bool) {
    let (face, edge, lettering) = match (is_selected, node.is_open, node.stars) {
        (_, true, _) if node.share.is_some() => (DARK_BRASS, if is_selected { CREAM } else { BRASS }, INK),
        (true, true, _) => (BRASS, CREAM, INK),
        (_, true, 0) => (CREAM, DARK_BRASS, INK),
        (_, true, _) => (OASIS, OASIS_LIGHT, INK),
        (_, false, _) => (PANEL, if is_selected { CREAM } else { RAISED }, FAINT.gamma_multiply(0.6)),
    };
    let radius = RADIUS + if is_selected { 3.0 } else { 0.0 };
    if is_selected {
        paint::glow(painter, centre, 2.4 * RADIUS, BRASS.gamma_multiply(0.6));
    }
    painter.circle_filled(centre + vec2(0.0, 3.0), radius + 1.0, INK.gamma_multiply(0.7));
    painter.circle(centre, radius, face, Stroke::new(2.0, edge));
    paint::centred(painter, centre, &node.badge, display(19.0), lettering);
    if let Some(share) = node.share {
        stars::star(painter, centre, 0.72 * radius, share >= 1.0);
        if share > 0.0 && share < 1.0 {
            let point = |step: u32| centre + radius * Vec2::angled(TAU * (share * step as f32 / 32.0 - 0.25));
            painter.line((0..=32).map(point).collect(), Stroke::new(3.0, OASIS_LIGHT));
        }
    }
    if node.stars > 0 {
        stars::row(painter, centre + vec2(0.0, RADIUS + 4.0), 7.5, node.stars as f32);
    }
}

/// Ridge behind ridge, darker with distance, and a few cacti.
fn paint_land(painter: &Painter, land: Rect) {
    const RIDGES: u32 = 9;
    const COLUMNS: u32 = 32;
    let mut rng = Rng::new(7);
    for ridge in 0..RIDGES {
        let nearness = ridge as f32 / (RIDGES - 1) as f32;
        let colour = DUNES[0].lerp_to_gamma(DUNES[1], nearness);
        let phase = rng.between(0.0, 6.0);
        let crest = |across: f32| {
            let wave = (across * 7.0 + phase).sin() + 0.4 * (across * 15.0 + 2.0 * phase).sin();
            land.lerp_inside(vec2(across, (ridge as f32 - 0.3) / RIDGES as f32 + 0.02 * wave))
        };
        let crests: Vec<Pos2> = (0..=COLUMNS).map(|column| crest(column as f32 / COLUMNS as f32)).collect();
        let mut mesh = Mesh::default();
        for (column, &top) in (0..).zip(&crests) {
            mesh.colored_vertex(top, colour);
            mesh.colored_vertex(pos2(top.x, top.y + 0.2 * land.height()), colour.lerp_to_gamma(INK, 0.4));
            if column > 0 {
                mesh.add_triangle(2 * column - 2, 2 * column - 1, 2 * column);
                mesh.add_triangle(2 * column - 1, 2 * column, 2 * column + 1);
            }
        }
        painter.add(mesh);
        painter.add(Shape::line(crests, Stroke::new(1.2, colour.lerp_to_gamma(BRASS, 0.2))));
        let foot = crest(rng.between(0.03, 0.97));
        let pen = Stroke::new(3.0, colour.lerp_to_gamma(INK, 0.45));
        for limb in [
            [(0.0, -2.0), (0.0, 9.0), (0.0, 19.0)],
            [(0.0, 7.0), (-5.5, 8.0), (-5.5, 14.0)],
            [(0.0, 9.0), (5.5, 10.0), (5.5, 16.0)],
        ] {
            painter.line(limb.map(|(x, y)| foot + vec2(x, -y)).into(), pen);
        }
    }
}
