//! Meshes, and the few shapes that every model is made from.

use std::collections::HashMap;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, Vec2, Vec3, vec2, vec3};

use crate::gpu::{self, Gpu};

#[derive(Clone, Copy)]
pub(crate) struct Material {
    /// The base colour, as `0xRRGGBB`.
    pub colour: u32,
    /// Glow, gloss, metal, grain and ripples each run from 0 to 1.
    pub glow: f32,
    pub gloss: f32,
    pub metal: f32,
    pub grain: f32,
    pub ripples: f32,
    /// How often the noise texture repeats per unit, along x and across it.
    pub pattern: [f32; 2],
}

impl Material {
    pub const fn matte(colour: u32) -> Self {
        Self { colour, glow: 0.0, gloss: 0.0, metal: 0.0, grain: 0.12, ripples: 0.0, pattern: [0.3, 0.3] }
    }

    pub const fn paint(colour: u32) -> Self {
        Self { gloss: 0.55, ..Self::matte(colour) }
    }

    pub const fn metal(colour: u32) -> Self {
        Self { gloss: 0.8, metal: 1.0, ..Self::matte(colour) }
    }

    pub const fn wood(colour: u32) -> Self {
        Self { gloss: 0.2, grain: 0.75, pattern: [0.035, 0.55], ..Self::matte(colour) }
    }

    pub const fn glowing(colour: u32, glow: f32) -> Self {
        Self { glow, ..Self::paint(colour) }
    }
}

/// Mirrors `Vertex` in shaders/world/mesh.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: [f32; 3],
    colour: [u8; 4],
    normal: [f32; 3],
    finish: [u8; 4],
    pattern: [f32; 2],
}

pub(super) const VERTICES: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Uint32, 2 => Float32x3, 3 => Uint32, 4 => Float32x2],
};

/// A mesh builder. Each shape is added around the origin, with y up, and then moved with `at`, `turned` and so on.
#[derive(Default)]
pub(crate) struct Model {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    /// The first vertex and the first index of the latest shape.
    latest: usize,
    latest_index: usize,
}

impl Model {
    /// Adds a grid from rows of (position, normal). Seen from outside, a row runs to the right and the next lies above it.
    fn grid(&mut self, material: Material, rows: &[Vec<(Vec3, Vec3)>]) -> &mut Self {
        let byte = |value: f32| (value * 255.0).round() as u8;
        let [_, red, green, blue] = material.colour.to_be_bytes();
        let finish = [material.gloss, material.metal, material.grain, material.ripples].map(byte);
        self.latest = self.vertices.len();
        self.latest_index = self.indices.len();
        self.vertices.extend(rows.iter().flatten().map(|(place, normal)| Vertex {
            position: place.to_array(),
            colour: [red, green, blue, byte(material.glow)],
            normal: normal.normalize_or(Vec3::Y).to_array(),
            finish,
            pattern: material.pattern,
        }));
        let width = rows[0].len();
        for corner in (0..width * (rows.len() - 1)).filter(|corner| corner % width < width - 1) {
            let quad = [0, 1, width + 1, 0, width + 1, width].map(|offset| self.latest + corner + offset);
            for triangle in quad.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|index| self.vertices[index].position);
                if a != b && b != c && a != c {
                    self.indices.extend(triangle.map(|index| index as u32));
                }
            }
        }
        self
    }

    /// A smooth surface, from `place(u, v)` with both from 0 to 1. Seen from outside, u runs right and v up.
    pub fn sheet(
        &mut self,
        material: Material,
        [across, up]: [u32; 2],
        place: impl Fn(f32, f32) -> Vec3,
    ) -> &mut Self {
        const NEAR: f32 = 0.004;
        let point = |u: f32, v: f32| {
            let (u_in, v_in) = (u.clamp(NEAR, 1.0 - NEAR), v.clamp(2.0 * NEAR, 1.0 - 2.0 * NEAR));
            let right = place(u_in + NEAR, v_in) - place(u_in - NEAR, v_in);
            let upward = place(u_in, v_in + NEAR) - place(u_in, v_in - NEAR);
            (place(u, v), right.normalize_or_zero().cross(upward))
        };
        let row = |v| (0..=across).map(|u| point(u as f32 / across as f32, v as f32 / up as f32)).collect();
        self.grid(material, &(0..=up).map(row).collect::<Vec<_>>())
    }

    /// Revolves an outline of (radius, height), from the bottom up, about y. Sharp corners stay sharp.
    pub fn lathe(&mut self, material: Material, sides: u32, outline: &[(f32, f32)]) -> &mut Self {
        let normals: Vec<Vec2> = outline
            .windows(2)
            .map(|pair| vec2(pair[1].1 - pair[0].1, pair[0].0 - pair[1].0).normalize())
            .collect();
        let mut rings = Vec::new();
        for (index, &point) in outline.iter().enumerate() {
            let (below, above) = (normals[index.saturating_sub(1)], normals[index.min(normals.len() - 1)]);
            let is_smooth = below.dot(above) > 0.75;
            rings.extend(if is_smooth {
                vec![(point, below + above)]
            } else {
                vec![(point, below), (point, above)]
            });
        }
        let ring = |&((radius, height), normal): &((f32, f32), Vec2)| {
            let outward = (0..=sides).map(|side| around(side as f32 / sides as f32));
            outward
                .map(|out| (out * radius + Vec3::Y * height, out * normal.x + Vec3::Y * normal.y))
                .collect()
        };
        self.grid(material, &rings.iter().map(ring).collect::<Vec<_>>())
    }

    /// A cylinder that stands on y = 0.
    pub fn cylinder(&mut self, material: Material, radius: f32, height: f32) -> &mut Self {
        let sides = if radius < 0.1 { 8 } else { 18 };
        self.lathe(material, sides, &[(0.0, 0.0), (radius, 0.0), (radius, height), (0.0, height)])
    }

    pub fn ball(&mut self, material: Material, radius: f32) -> &mut Self {
        let rings = if radius < 0.1 { 4 } else { 8 };
        let point =
            |ring: u32| (Vec2::from_angle((ring as f32 / rings as f32 - 0.5) * TAU / 2.0) * radius).into();
        self.lathe(material, 2 * rings, &(0..=rings).map(point).collect::<Vec<_>>())
    }

    /// A box with rounded edges.
    pub fn block(&mut self, material: Material, size: [f32; 3], radius: f32) -> &mut Self {
        let core = Vec3::from(size) / 2.0 - radius;
        // Each of the eight corners is an eighth of a ball. The first and last rows close the ends.
        let row = |(tilt, level, spread): (f32, f32, f32)| {
            let point = |index: u32| {
                let (quarter, (height, width)) = (index / 3 % 4, (tilt * FRAC_PI_4).sin_cos());
                let normal =
                    around((2 * quarter + index % 3) as f32 / 8.0) * width.max(0.0) + Vec3::Y * height;
                let corner = around((2 * quarter + 1) as f32 / 8.0).signum() * spread;
                (core * corner.with_y(level) + normal * radius, normal)
            };
            (0..=12).map(point).collect()
        };
        let lower = [(-2.0, -1.0, 0.0), (-2.0, -1.0, 1.0), (-1.0, -1.0, 1.0), (0.0, -1.0, 1.0)];
        let upper =
            lower.into_iter().rev().map(|(tilt, level, spread): (f32, f32, f32)| (-tilt, -level, spread));
        self.grid(material, &lower.into_iter().chain(upper).map(row).collect::<Vec<_>>())
    }

    /// A box with sharp edges, and far fewer triangles.
    pub fn brick(&mut self, material: Material, [x, y, z]: [f32; 3]) -> &mut Self {
        let (first_vertex, first_index) = (self.vertices.len(), self.indices.len());
        let sides = [0.0, 1.0, 2.0, 3.0].map(|quarters| Quat::from_rotation_y(quarters * FRAC_PI_2));
        for turn in sides.into_iter().chain([FRAC_PI_2, -FRAC_PI_2].map(Quat::from_rotation_x)) {
            let corner = |x, y| ((turn * vec3(x, y, 1.0)).round() / 2.0, (turn * Vec3::Z).round());
            self.grid(material, &[-1.0, 1.0].map(|y| vec![corner(-1.0, y), corner(1.0, y)]));
        }
        self.latest = first_vertex;
        self.latest_index = first_index;
        self.stretched(x, y, z)
    }

    /// Makes each triangle of the latest shape look flat.
    pub fn faceted(&mut self) -> &mut Self {
        let (smooth, indices) =
            (self.vertices.split_off(self.latest), self.indices.split_off(self.latest_index));
        for triangle in indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| smooth[index as usize - self.latest]);
            let [a, b, c] = corners.map(|vertex| Vec3::from(vertex.position));
            let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
            self.indices.extend((0..3).map(|corner| (self.vertices.len() + corner) as u32));
            self.vertices.extend(corners.map(|vertex| Vertex { normal: normal.into(), ..vertex }));
        }
        self
    }

    /// A tube along `path(t)`, which gives a position and a radius for t from 0 to 1, and must not run along z.
    pub fn tube(&mut self, material: Material, pieces: u32, path: impl Fn(f32) -> (Vec3, f32)) -> &mut Self {
        self.sheet(material, [7, pieces], |u, v| {
            let (centre, radius) = path(v);
            let along = (path(v + 0.001).0 - centre).normalize();
            let right = along.cross(Vec3::Z).normalize();
            centre + (right * around(u).x + right.cross(along) * around(u).z) * radius
        })
    }

    /// Moves the latest shape.
    pub fn at(&mut self, x: f32, y: f32, z: f32) -> &mut Self {
        self.transform(Mat4::from_translation(vec3(x, y, z)))
    }

    pub fn turned(&mut self, axis: Vec3, degrees: f32) -> &mut Self {
        self.transform(Mat4::from_quat(Quat::from_axis_angle(axis, degrees.to_radians())))
    }

    /// Turns the latest shape's top toward +z.
    pub fn facing(&mut self) -> &mut Self {
        self.turned(Vec3::X, 90.0)
    }

    pub fn stretched(&mut self, x: f32, y: f32, z: f32) -> &mut Self {
        self.transform(Mat4::from_scale(vec3(x, y, z)))
    }

    fn transform(&mut self, by: Mat4) -> &mut Self {
        let for_normals = by.inverse().transpose();
        for vertex in &mut self.vertices[self.latest..] {
            vertex.position = by.transform_point3(vertex.position.into()).into();
            vertex.normal = for_normals.transform_vector3(vertex.normal.into()).normalize().into();
        }
        self
    }
}

/// A horizontal unit vector, `turns` of the way round from +z toward +x.
fn around(turns: f32) -> Vec3 {
    let (x, z) = (turns * TAU).sin_cos();
    vec3(x, 0.0, z)
}

pub(crate) struct Mesh {
    pub(super) vertices: wgpu::Buffer,
    pub(super) indices: wgpu::Buffer,
    pub(super) index_count: u32,
    pub(super) bounds: [Vec3; 2],
    /// Whether any of its materials has more than the faint grain of plain paint.
    pub(super) has_grain: bool,
}

/// Merges the vertices that are alike, such as those of two triangles in one flat face.
fn welded(Model { vertices, indices, .. }: &Model) -> (Vec<Vertex>, Vec<u32>) {
    let (mut unique, mut places) = (Vec::new(), HashMap::new());
    let mut place_of = |index: &u32| {
        let vertex = vertices[*index as usize];
        let normal = vertex.normal.map(|part| (part * 256.0).round() + 0.0);
        *places.entry(bytemuck::cast::<_, [u32; 10]>(Vertex { normal, ..vertex })).or_insert_with(|| {
            unique.push(vertex);
            unique.len() as u32 - 1
        })
    };
    let indices = indices.iter().map(&mut place_of).collect();
    (unique, indices)
}

impl Mesh {
    pub(super) fn new(gpu: &Gpu, model: &Model) -> Self {
        let (vertices, indices) = &welded(model);
        let upload = |usage, bytes| gpu::buffer_with(&gpu.device, &gpu.queue, "mesh", usage, bytes);
        let places = || vertices.iter().map(|vertex| Vec3::from(vertex.position));
        Self {
            vertices: upload(wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(vertices)),
            indices: upload(wgpu::BufferUsages::INDEX, bytemuck::cast_slice(indices)),
            index_count: indices.len() as u32,
            bounds: [places().fold(Vec3::MAX, Vec3::min), places().fold(Vec3::MIN, Vec3::max)],
            has_grain: vertices
                .iter()
                .any(|&Vertex { finish: [.., grain, ripples], .. }| grain > 40 || ripples > 0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vertex_has_the_same_layout_in_rust_and_wgsl() {
        let (members, _) = gpu::shaders::tests::wgsl_layout(gpu::shaders::MESH, "Vertex");
        let offsets: Vec<_> = VERTICES.attributes.iter().map(|attribute| attribute.offset as usize).collect();
        assert_eq!(members.iter().map(|member| member.1).collect::<Vec<_>>(), offsets);
    }

    #[test]
    fn welding_keeps_every_triangle_and_shares_the_corners_of_flat_faces() {
        let mut model = Model::default();
        model.lathe(Material::matte(0), 6, &[(1.0, 0.0), (1.0, 2.0)]).faceted();
        let (vertices, indices) = welded(&model);
        assert_eq!((model.vertices.len(), vertices.len()), (36, 24));
        let corners = |vertices: &[Vertex], indices: &[u32]| -> Vec<_> {
            indices.iter().map(|&index| vertices[index as usize].position).collect()
        };
        assert_eq!(corners(&vertices, &indices), corners(&model.vertices, &model.indices));
    }

    #[test]
    fn every_shape_faces_outward() {
        let material = Material::matte(0);
        let mut model = Model::default();
        model
            .ball(material, 1.0)
            .block(material, [1.0, 2.0, 3.0], 0.1)
            .cylinder(material, 1.0, 2.0)
            .at(0.0, -1.0, 0.0);
        model.brick(material, [1.0, 2.0, 3.0]).ball(material, 1.0).faceted();
        model.tube(material, 3, |t| (Vec3::X * (t - 0.5), 0.3));
        for triangle in model.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| model.vertices[index as usize]);
            let [a, b, c] = corners.map(|vertex| Vec3::from(vertex.position));
            let face = (b - a).cross(c - a);
            let is_sliver = face.length() < 1e-5;
            assert!(
                is_sliver || (face.dot(a) > 0.0 && face.dot(corners[0].normal.into()) > 0.0),
                "{a} {b} {c}"
            );
        }
    }
}
