//! The CRT monitor: a live UI on a curved screen, which takes clicks from any angle.

use egui::{Color32, Event, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2};
use glam::{Mat4, Quat, Vec3, vec3};

use super::furniture::{BRASS, IRON, STEEL};
use crate::render::{Camera, Graphics, Item, Material, Model, Panel, WorldPanel};
use crate::ui::{self, paint, theme};
use crate::world::desert::plants;

const TEXELS: f32 = 1000.0;
const FACE: f32 = 2.62;
const FACE_HEIGHT: f32 = 1.88;
const FRONT: f32 = 1.0;
/// The shortest time between two redraws of the UI without input, in seconds.
const REFRESH_SECONDS: f64 = 0.2;

pub(crate) struct Crt {
    transform: Mat4,
    panel: Panel,
    /// Whether curvature and scan lines are on.
    pub has_effects: bool,
    is_pointed_at: bool,
    shown_at: f64,
}

impl Crt {
    pub const PHOSPHOR: Color32 = Color32::from_rgb(150, 255, 190);
    pub const AMBER: Color32 = Color32::from_rgb(255, 200, 110);
    pub const DIM: Color32 = Color32::from_rgb(44, 112, 84);
    pub const DARK: Color32 = Color32::from_rgb(8, 34, 28);

    /// A monitor that stands at `foot`, turned by `degrees`. Its UI is `size` points a side.
    pub fn new(graphics: &Graphics, foot: Vec3, degrees: f32, size: f32) -> Self {
        let transform = Mat4::from_rotation_translation(Quat::from_rotation_y(degrees.to_radians()), foot);
        Self::placed(graphics, transform, size)
    }

    /// A monitor with any transform. Its model has its foot at the origin.
    pub fn placed(graphics: &Graphics, transform: Mat4, size: f32) -> Self {
        let panel = Panel::new(graphics, theme::new_context(), Vec2::splat(size), TEXELS / size);
        Self { transform, panel, has_effects: true, is_pointed_at: false, shown_at: f64::MIN }
    }

    pub fn body(&self, graphics: &Graphics) -> [Item; 2] {
        let on_top =
            Mat4::from_scale_rotation_translation(Vec3::splat(0.75), Quat::IDENTITY, vec3(-0.85, 3.72, 0.4));
        [(graphics.mesh(housing), self.transform), (graphics.mesh(plants::cactus), self.transform * on_top)]
            .map(|(mesh, transform)| Item { transform, ..Item::new(mesh, Vec3::ZERO) })
    }

    pub fn sign(&self) -> WorldPanel {
        let face = Mat4::from_scale_rotation_translation(
            Vec3::splat(FACE),
            Quat::IDENTITY,
            vec3(0.0, FACE_HEIGHT, FRONT + 0.03),
        );
        let strength = f32::from(self.has_effects);
        WorldPanel {
            curvature: 0.035 * strength,
            scan_lines: 0.16 * strength,
            ..self.panel.sign(self.transform * face)
        }
    }

    /// Runs `contents` as the monitor's UI, with the window's pointer projected onto the screen.
    pub fn show(&mut self, graphics: &Graphics, ui: &Ui, camera: Camera, contents: impl FnMut(&mut Ui)) {
        let sign = self.sign();
        let screen = ui.ctx().content_rect().size();
        let on_panel =
            |at: Pos2| sign.hit(camera, (at.to_vec2() / screen).to_pos2()).map(|uv| self.panel.to_points(uv));
        let mut events = Vec::new();
        let now = ui.input(|input| input.time);
        for event in ui.input(|input| input.events.clone()) {
            let (Event::PointerMoved(at) | Event::PointerButton { pos: at, .. }) = event else { continue };
            let hit = on_panel(at);
            let was_pointed_at = std::mem::replace(&mut self.is_pointed_at, hit.is_some());
            let pos = hit.unwrap_or(Pos2::new(-1000.0, -1000.0));
            match event {
                Event::PointerButton { button, pressed, modifiers, .. } => {
                    events.push(Event::PointerButton { pos, button, pressed, modifiers })
                }
                _ if was_pointed_at || hit.is_some() => events.push(Event::PointerMoved(pos)),
                _ => {}
            }
        }
        if events.is_empty() && (0.0..REFRESH_SECONDS).contains(&(now - self.shown_at)) {
            // Without this request, a change just before the game goes idle would never be drawn.
            ui.ctx().request_repaint_after_secs((self.shown_at + REFRESH_SECONDS - now) as f32);
            return;
        }
        self.shown_at = now;
        let [r, g, b, a] = Self::DARK.to_array().map(|level| f64::from(level) / 255.0);
        self.panel.show(graphics, wgpu::Color { r, g, b, a }, events, contents);
    }

    /// A button in the monitor's colours. Returns whether it was clicked.
    pub fn button(ui: &Ui, bounds: Rect, label: &str, is_enabled: bool) -> bool {
        let response = ui::sense(ui, bounds);
        let ink = if is_enabled { Self::PHOSPHOR } else { Self::DIM };
        let (face, lettering) =
            if is_enabled && response.hovered() { (ink, Self::DARK) } else { (Color32::TRANSPARENT, ink) };
        ui.painter().rect(bounds, 6.0, face, Stroke::new(2.0, ink), StrokeKind::Inside);
        paint::fitted(ui.painter(), bounds.shrink(5.0), label, theme::body(19.0), lettering);
        is_enabled && response.clicked()
    }
}

fn housing(model: &mut Model) {
    let shell = Material::paint(0xDCCCAA);
    model.block(Material::paint(0x101414), [FACE + 0.1, FACE + 0.1, 0.1], 0.05).at(
        0.0,
        FACE_HEIGHT,
        FRONT - 0.03,
    );
    model.block(shell, [FACE + 0.36, 3.3, 0.9], 0.16).at(0.0, 1.75, FRONT - 0.45);
    model.block(Material::paint(0xB8523A), [FACE + 0.2, 3.05, 1.3], 0.3).at(0.0, 1.72, -0.2);
    model.block(IRON, [1.8, 1.8, 0.8], 0.3).at(0.0, 1.6, -1.0);
    for x in [-1.1, 1.1] {
        model.cylinder(IRON, 0.16, 0.14).at(x, 0.0, 0.6);
    }
    for x in [0.8, 1.15] {
        model.lathe(BRASS, 12, &[(0.12, 0.0), (0.1, 0.1), (0.0, 0.11)]).facing().at(x, 0.33, FRONT);
    }
    for slot in 0..9 {
        model.block(IRON, [0.04, 0.2, 0.03], 0.012).at(-0.85 + 0.11 * slot as f32, 0.33, FRONT);
    }
    model.ball(Material::glowing(0x60FF90, 0.6), 0.045).at(-1.15, 0.33, FRONT);
    model.ball(IRON, 0.2).at(0.35, 3.36, 0.4);
    for lean in [24.0, -17.0] {
        model.cylinder(STEEL, 0.016, 1.15).turned(Vec3::Z, lean).at(0.35, 3.45, 0.4);
        model.ball(BRASS, 0.05).at(0.0, 1.15, 0.0).turned(Vec3::Z, lean).at(0.35, 3.45, 0.4);
    }
    model
        .lathe(
            Material::matte(0xC0643C),
            12,
            &[(0.16, 0.0), (0.22, 0.26), (0.26, 0.26), (0.26, 0.35), (0.0, 0.33)],
        )
        .at(-0.85, 3.4, 0.4);
}

#[cfg(test)]
mod tests {
    use egui::{Modifiers, PointerButton, RawInput, pos2, vec2};

    use super::*;
    use crate::render::{Offscreen, Quality, WorldRenderer};
    use crate::sky::{Presets, Sky, SunClock};

    const SIZE: [u32; 2] = [480, 360];
    const SCREEN: Vec2 = vec2(480.0, 360.0);

    /// Four buttons of their own colours, in the corners. Returns the one clicked.
    fn click(graphics: &Graphics, crt: &mut Crt, camera: Camera, at: Pos2) -> Option<usize> {
        let window = theme::new_context();
        let mut clicked = None;
        for pressed in [false, false, true, false] {
            let events = vec![Event::PointerButton {
                pos: at,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            }];
            let input = RawInput {
                screen_rect: Some(Rect::from_min_size(Pos2::ZERO, SCREEN)),
                events,
                ..Default::default()
            };
            let mut output = window.run_ui(input, |ui| {
                crt.show(graphics, ui, camera, |ui| {
                    let panel = ui.ctx().content_rect();
                    for (index, (x, y)) in
                        [(0.1, 0.1), (0.9, 0.1), (0.1, 0.9), (0.9, 0.9)].into_iter().enumerate()
                    {
                        let bounds =
                            Rect::from_center_size(panel.lerp_inside(vec2(x, y)), panel.size() * 0.12);
                        ui.painter().rect_filled(bounds, 0.0, Color32::from_rgb(255, 70 * index as u8, 255));
                        clicked = clicked.or(crate::ui::sense(ui, bounds).clicked().then_some(index));
                    }
                });
            });
            output.textures_delta.clear();
        }
        clicked
    }

    #[test]
    fn a_click_reaches_the_button_drawn_under_it_from_any_angle_and_at_any_panel_size() {
        let gpu = crate::gpu::for_tests();
        let graphics = Graphics::new(gpu.clone(), Offscreen::FORMAT);
        let target = Offscreen::new(&gpu, SIZE);
        let mut world = WorldRenderer::new(Quality::Low);
        // By night, since the sky at dawn has the colour of a button.
        let sky = Sky::at(&SunClock::after(2200.0), &Presets::load(None).unwrap());
        for (eye, size, has_effects) in [
            (vec3(5.0, 4.0, 4.0), 250.0, true),
            (vec3(-3.0, 0.5, 5.5), 500.0, true),
            (vec3(0.0, 6.0, 5.0), 250.0, false),
        ] {
            let camera = Camera::looking_at(eye, vec3(0.0, FACE_HEIGHT, FRONT), 45.0, SCREEN.x / SCREEN.y);
            let mut crt = Crt { has_effects, ..Crt::new(&graphics, Vec3::ZERO, 10.0, size) };
            assert_eq!(click(&graphics, &mut crt, camera, pos2(2.0, 2.0)), None);
            assert_eq!(crate::gpu::texture_size(&crt.sign().picture), [1000, 1000]);
            let mut scene = super::super::scene(&graphics, camera, sky, Vec::new());
            scene.scenery = Vec::new();
            scene.signs = vec![WorldPanel { scan_lines: 0.0, ..crt.sign() }];
            target.draw_scene(&graphics, &mut world, scene);

            let pixels = target.read_rgb(&gpu).unwrap();
            for button in 0..4 {
                let is_button = |&at: &usize| {
                    let [red, green, blue] = pixels[at].map(f32::from);
                    red > 170.0
                        && (red - blue).abs() < 4.0
                        && (green / red * 255.0 / 70.0 - button as f32).abs() < 0.25
                };
                // A lone pixel of its colour is the edge of another button against the sky.
                let drawn: Vec<usize> =
                    (480..pixels.len()).filter(|&at| [at, at - 1, at - 480].iter().all(is_button)).collect();
                // Its first and last pixels are at its very edges.
                for at in [drawn[0], drawn[drawn.len() / 2], drawn[drawn.len() - 1]] {
                    let at = pos2((at % 480) as f32 + 0.5, (at / 480) as f32 + 0.5);
                    assert_eq!(click(&graphics, &mut crt, camera, at), Some(button), "{at} from {eye}");
                }
            }
            let face = camera.project(vec3(0.0, FACE_HEIGHT, FRONT));
            let behind =
                Camera::looking_at(eye * vec3(1.0, 1.0, -1.0), vec3(0.0, FACE_HEIGHT, FRONT), 45.0, 1.0);
            assert!(crt.sign().hit(camera, face).is_some() && crt.sign().hit(behind, face).is_none());
        }
    }
}
