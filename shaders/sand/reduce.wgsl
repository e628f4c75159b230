// The reduction behind a report: `count_regions`, then `count_tiles`.

// Mirrors `Region` in src/sand/gpu/layout.rs. The rectangle lies inside the field.
struct Region {
    left: u32,
    bottom: u32,
    right: u32,
    top: u32,
    oasis: u32,
    mud: u32,
    empty: u32,
}

// Shared with Rust.
const NOT_COUNTED = 0xffffffffu;

// The number of this report.
@group(0) @binding(1) var<uniform> revision: u32;
@group(0) @binding(5) var<storage, read_write> regions: array<Region>;

// A grain is marked in the tile that it leaves, so look one pixel up and to each side as well.
fn may_have_changed(region: Region) -> bool {
    let first = (max(region.left, 1u) - 1u) / TILE;
    let last = min(region.right, shape.width - 1u) / TILE;
    var marked = 0u;
    for (var band = region.bottom / TILE; band <= region.top / TILE; band++) {
        for (var tile = first; tile <= last; tile++) {
            marked |= atomicLoad(&bitmaps[bitmap_index(UNCOUNTED, band, tile / 32u)]) >> (tile & 31u);
        }
    }
    return (marked & 1u) != 0u;
}

fn count(pixels: vec2<u32>) -> u32 {
    return countOneBits(pixels.x) + countOneBits(pixels.y);
}

@compute @workgroup_size(32)
fn count_regions(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= shape.regions {
        return;
    }
    var region = regions[id.x];
    if region.empty != NOT_COUNTED && !may_have_changed(region) {
        return;
    }
    var totals = vec3(0u);
    for (var span = region.left / SPAN; span * SPAN < region.right; span++) {
        let inside = pixels_before(span, region.right) & ~pixels_before(span, region.left);
        for (var y = region.bottom; y < region.top; y++) {
            let pixels = load_span(span, y);
            let grain = inside & pixels.xy;
            totals += vec3(count(grain & ~pixels.zw), count(grain & pixels.zw), count(inside & ~(pixels.xy | pixels.zw)));
        }
    }
    region.oasis = totals.x;
    region.mud = totals.y;
    region.empty = totals.z;
    regions[id.x] = region;
}

// Sums the dirty tiles, and stamps the tiles that have changed with this revision, for the views.
@compute @workgroup_size(32)
fn count_tiles(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= shape.bands {
        return;
    }
    var dirty = 0u;
    for (var word = 0u; word < shape.band_words; word++) {
        dirty += countOneBits(atomicLoad(&bitmaps[bitmap_index(DIRTY, id.x, word)]));
        var changed = atomicExchange(&bitmaps[bitmap_index(UNCOUNTED, id.x, word)], 0u);
        for (; changed != 0u; changed &= changed - 1u) {
            atomicStore(&bitmaps[revision_index(vec2(word * 32u + firstTrailingBit(changed), id.x))], revision);
        }
    }
    if dirty != 0u {
        atomicAdd(&status.dirty_tiles, dirty);
    }
}
