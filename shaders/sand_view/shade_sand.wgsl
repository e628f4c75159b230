// Keeps a picture of part of the field up to date. An invocation shades one row of texels of one
// tile, if that tile may have changed or has just come into view.

// Mirrors `ShadeJob` in src/sand/view/texture.rs.
struct ShadeJob {
    // Tiles as (left, bottom, right, top): those wanted, and those that the picture already holds.
    wanted: vec4<u32>,
    held: vec4<u32>,
    // The picture wraps round at this size, so that a pan shades only the tiles that it uncovers.
    size: vec2<u32>,
    // A texel is 2^level pixels a side.
    level: u32,
    // The revision of the field that the held tiles show.
    revision: u32,
}

@group(0) @binding(1) var picture: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(3) var<storage, read> bitmaps: array<u32>;
@group(0) @binding(4) var<uniform> job: ShadeJob;

fn newest_in_band(left: u32, middle: u32, right: u32, band: u32) -> u32 {
    let first = revision_index(vec2(0u, band));
    return max(bitmaps[first + left], max(bitmaps[first + middle], bitmaps[first + right]));
}

// A grain is marked in the tile that it leaves. Where it lands, and its light and shadow, may be
// in any of the eight around that one.
fn needs_shading(tile: vec2<u32>) -> bool {
    if tile.y >= job.wanted.w {
        return false;
    }
    let low = max(tile, vec2(1u)) - 1u;
    let high = min(tile + 1u, vec2((shape.width - 1u) / TILE, shape.bands - 1u));
    let newest = max(newest_in_band(low.x, tile.x, high.x, low.y), max(newest_in_band(low.x, tile.x, high.x, tile.y), newest_in_band(low.x, tile.x, high.x, high.y)));
    return any(tile < job.held.xy) || any(tile >= job.held.zw) || newest > job.revision;
}

@compute @workgroup_size(32)
fn lit(@builtin(global_invocation_id) id: vec3<u32>) {
    let y = job.wanted.y * TILE + id.x;
    let tile = vec2(job.wanted.x + id.y, y / TILE);
    if y >= shape.height || !needs_shading(tile) {
        return;
    }
    let right = min((tile.x + 1u) * TILE, shape.width);
    for (var left = tile.x * TILE; left < right; left += 16u) {
        let around = surroundings(left, y);
        let texel = vec2(left, y) % job.size;
        for (var x = left; x < min(left + 16u, right); x++) {
            textureStore(picture, texel + vec2(x - left, 0u), lit_pixel(around, x, y));
        }
    }
}

// Every pixel counts toward exactly one texel, whose place in the field never shifts. So a far view
// cannot shimmer, whether the sand moves or the view does.
@compute @workgroup_size(32)
fn averaged(@builtin(global_invocation_id) id: vec3<u32>) {
    let side = 1u << job.level;
    let bottom = job.wanted.y * TILE + id.x * side;
    let tile = vec2(job.wanted.x + id.y, bottom / TILE);
    if bottom >= shape.height || !needs_shading(tile) {
        return;
    }
    let top = min(bottom + side, shape.height);
    let right = min((tile.x + 1u) * TILE, shape.width);
    let first_texel = (vec2(tile.x * TILE, bottom) >> vec2(job.level)) % job.size;
    for (var left = tile.x * TILE; left < right; left += side) {
        let columns = min(side, right - left);
        let mask = (~0u >> (32u - columns)) << (left & 31u);
        var counts = vec3(0u);
        for (var y = bottom; y < top; y++) {
            let word = word_at(tile.x, y) & vec2(mask);
            counts += countOneBits(vec3(word.x & ~word.y, word.x & word.y, ~word.x & word.y));
        }
        let shares = vec3<f32>(counts) / f32(columns * (top - bottom));
        let speck = 0.86 + 0.14 * f32(hash(left + (bottom << 14u)) & 255u) / 255.0;
        let colour = (shares.x * OASIS + shares.y * MUD) * speck + shares.z * STONE * 0.8;
        let texel = first_texel + vec2((left & 31u) >> job.level, 0u);
        textureStore(picture, texel, vec4(colour, shares.x + shares.y + shares.z));
    }
}
