//! What a screen asks the renderer to show.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use egui::{Pos2, Rect, pos2};
use glam::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec3, vec4};

use super::Camera;
use crate::render::Mesh;
use crate::sky::Sky;

#[derive(Clone, PartialEq)]
pub(crate) struct RenderScene {
    pub camera: Camera,
    /// Whether the camera moves. Scenery can then hide actors, only actors cast shadows, and there are
    /// no signs.
    pub camera_moves: bool,
    pub sky: Sky,
    /// How far the sky is turned about the scene's y axis, in degrees.
    pub heading: f32,
    /// The length of a unit in metres, which sets the depth of the fog.
    pub metres_per_unit: f32,
    pub lamp: Lamp,
    /// The centre and the radius of the sphere in which shadows fall.
    pub shadow_sphere: (Vec3, f32),
    /// A rectangle, in normalised coordinates, that the screen's own pass will cover.
    pub hidden: Rect,
    /// What stands still. It is drawn in this order, so nearest first is fastest.
    pub scenery: Vec<Item>,
    /// What moves, with anything see-through last. A fixed camera draws it in front of all scenery.
    pub actors: Vec<Item>,
    pub signs: Vec<WorldPanel>,
}

impl RenderScene {
    /// Whether `item` casts shadows under a fixed camera. Something as large as the ground does not.
    pub(super) fn is_in_shadow_sphere(&self, item: &Item) -> bool {
        let ((centre, radius), (middle, reach)) = (self.shadow_sphere, item.bounding_sphere());
        middle.distance(centre) < radius && reach < 2.0 * radius
    }
}

/// A point light that casts no shadows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Lamp {
    pub at: Vec3,
    pub colour: Vec3,
    /// The distance at which it has half its strength.
    pub reach: f32,
}

/// One use of a mesh. Neighbours in a list that share a mesh are drawn in one call.
#[derive(Clone)]
pub(crate) struct Item {
    pub mesh: Rc<Mesh>,
    pub transform: Mat4,
    /// Multiplies the colours, in linear light. `w` is the opacity; at zero only the shadow shows.
    pub tint: Vec4,
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.mesh, &other.mesh) && (self.transform, self.tint) == (other.transform, other.tint)
    }
}

impl Item {
    pub fn new(mesh: Rc<Mesh>, at: Vec3) -> Self {
        Self { mesh, transform: Mat4::from_translation(at), tint: Vec4::ONE }
    }

    /// `turned` and `stretched` work about the item's own origin, in its own axes.
    pub fn turned(self, by: Quat) -> Self {
        Self { transform: self.transform * Mat4::from_quat(by), ..self }
    }

    pub fn stretched(self, by: Vec3) -> Self {
        Self { transform: self.transform * Mat4::from_scale(by), ..self }
    }

    pub fn tinted(self, colour: Vec3, opacity: f32) -> Self {
        Self { tint: colour.extend(opacity), ..self }
    }

    pub(super) fn is_see_through(&self) -> bool {
        self.tint.w > 0.0 && self.tint.w < 1.0
    }

    pub(super) fn bounding_sphere(&self) -> (Vec3, f32) {
        let [low, high] = self.mesh.bounds.map(|corner| self.transform.transform_point3(corner));
        (low.midpoint(high), low.distance(high) / 2.0)
    }

    /// The distance from `point` to its bounding sphere, which is negative inside.
    pub(super) fn distance_from(&self, point: Vec3) -> f32 {
        let (middle, reach) = self.bounding_sphere();
        middle.distance(point) - reach
    }

    /// Like [`Self::bounds`], but with the item cut across its longest side, into as many pieces as its
    /// bounds are long when scaled by `pieces_per_screen`.
    pub(super) fn bounds_in_pieces(&self, camera: Camera, pieces_per_screen: egui::Vec2) -> Vec<Rect> {
        let (whole, [low, high]) = (self.bounds(camera), self.mesh.bounds);
        if !whole.is_finite() {
            return vec![whole];
        }
        let count = (whole.size() * pieces_per_screen).length().ceil().clamp(1.0, 8.0);
        let sides = Vec3::from([0, 1, 2].map(|axis| self.transform.col(axis).length())) * (high - low);
        let step = Vec3::AXES[sides.max_position()] * (high - low) / count;
        let piece = |index: f32| {
            camera.bounds(self.transform, [low + step * index, high - step * (count - 1.0 - index)])
        };
        (0..count as u32).map(|index| piece(index as f32)).collect()
    }

    /// The rectangle that it may cover, in normalised coordinates.
    pub(super) fn bounds(&self, camera: Camera) -> Rect {
        if self.tint.w > 0.0 { camera.bounds(self.transform, self.mesh.bounds) } else { Rect::NOTHING }
    }

    pub(super) fn instance(&self) -> Instance {
        Instance::new(self.transform, self.tint)
    }
}

/// A panel's picture on a unit quad in the plane z = 0.
#[derive(Clone, PartialEq)]
pub(crate) struct WorldPanel {
    pub picture: wgpu::TextureView,
    /// Changes when the picture does.
    pub revision: u32,
    pub transform: Mat4,
    pub opacity: f32,
    pub curvature: f32,
    pub scan_lines: f32,
}

impl WorldPanel {
    /// The texture coordinates at which the camera's ray through `at` hits the picture.
    /// Twin of shaders/world/sign.wgsl.
    pub fn hit(&self, camera: Camera, at: Pos2) -> Option<Pos2> {
        let to_quad = self.transform.inverse();
        let (eye, ray) = (to_quad.transform_point3(camera.eye), to_quad.transform_vector3(camera.ray(at)));
        let on_quad = 2.0 * (eye - ray * eye.z / ray.z).xy();
        let curved = on_quad * (Vec2::ONE + self.curvature * Vec2::new(on_quad.y, on_quad.x).powf(2.0));
        let is_on_its_face = eye.z > 0.0 && ray.z < 0.0 && curved.abs().max_element() <= 1.0;
        is_on_its_face.then(|| pos2(0.5 + 0.5 * curved.x, 0.5 - 0.5 * curved.y))
    }

    pub(super) fn bounds(&self, camera: Camera) -> Rect {
        camera.bounds(self.transform, [vec3(-0.5, -0.5, 0.0), vec3(0.5, 0.5, 0.0)])
    }

    pub(super) fn instance(&self) -> Instance {
        Instance::new(self.transform, vec4(self.opacity, self.curvature, self.scan_lines, 0.0))
    }
}

/// Mirrors `Instance` in shaders/world/view.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    row_x: Vec4,
    row_y: Vec4,
    row_z: Vec4,
    tint: Vec4,
}

pub(super) const INSTANCES: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4],
};

impl Instance {
    fn new(transform: Mat4, tint: Vec4) -> Self {
        Self { row_x: transform.row(0), row_y: transform.row(1), row_z: transform.row(2), tint }
    }
}

#[test]
fn an_instance_has_the_same_layout_in_rust_and_wgsl() {
    use crate::gpu::shaders;
    shaders::tests::assert_mirrors!(shaders::MESH, Instance { row_x, row_y, row_z, tint });
}
