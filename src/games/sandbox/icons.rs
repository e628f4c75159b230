//! The icons of the tools and the materials: pixel art from icons.txt, tinted as it is drawn.

use std::sync::LazyLock;

use egui::{Color32, ColorImage, Context, Painter, Pos2, Rect, TextureHandle, Vec2, pos2};

const SIDE: usize = 12;
/// Each pixel of an icon is this many texels a side, so that it stays sharp when it is filtered.
const TEXELS: usize = 4;
/// With a clear border of one pixel.
const TILE: usize = (SIDE + 2) * TEXELS;
const TILES_PER_ROW: usize = 8;

/// Each name with its rows, in which `+` is light, `#` is plain, `-` is dark and `.` is clear.
static ART: LazyLock<Vec<(&str, Vec<&str>)>> = LazyLock::new(|| {
    let lines: Vec<Vec<&str>> =
        include_str!("icons.txt").lines().map(|line| line.split_whitespace().collect()).collect();
    let mut icons = Vec::new();
    for block in lines.chunks(SIDE + 2) {
        icons.extend(
            (0..)
                .zip(&block[0])
                .map(|(column, &name)| (name, block[1..=SIDE].iter().map(|row| row[column]).collect())),
        );
    }
    icons
});

pub(super) struct Icons(TextureHandle);

impl Icons {
    pub fn new(context: &Context) -> Self {
        let size = [TILES_PER_ROW, ART.len().div_ceil(TILES_PER_ROW)].map(|tiles| tiles * TILE);
        let texel = |index: usize| {
            let (x, y) = (index % size[0], index / size[0]);
            let [column, row] = [x, y].map(|at| (at % TILE / TEXELS).wrapping_sub(1));
            let art = ART.get(y / TILE * TILES_PER_ROW + x / TILE);
            match art.and_then(|(_, rows)| rows.get(row)?.as_bytes().get(column)) {
                Some(b'+') => Color32::WHITE,
                Some(b'#') => Color32::from_gray(218),
                Some(b'-') => Color32::from_gray(140),
                _ => Color32::TRANSPARENT,
            }
        };
        let image = ColorImage::new(size, (0..size[0] * size[1]).map(texel).collect());
        Self(context.load_texture("sandbox icons", image, Default::default()))
    }

    /// The art is 24 points a side.
    pub fn paint(&self, painter: &Painter, centre: Pos2, name: &str, tint: Color32) {
        let index = ART.iter().position(|&(known, _)| known == name);
        assert!(index.is_some() || !crate::gpu::is_debug_build(), "there is no icon called {name}");
        let Some(index) = index else { return };
        let tile = Vec2::splat(TILE as f32) / self.0.resolution_vec2();
        let corner = pos2((index % TILES_PER_ROW) as f32 * tile.x, (index / TILES_PER_ROW) as f32 * tile.y);
        let place = Rect::from_center_size(centre, Vec2::splat(2.0 * (SIDE + 2) as f32));
        painter.image(self.0.id(), place, Rect::from_min_size(corner, tile), tint);
    }
}
