// The bit planes in a storage texture, one span to a texel. planes_buffer.wgsl is the alternative.

@group(0) @binding(2) var planes: texture_storage_2d<rgba32uint, read_write>;

fn load_span(span: u32, y: u32) -> vec4<u32> {
    return textureLoad(planes, vec2(span, y));
}

fn store_span(span: u32, y: u32, pixels: vec4<u32>) {
    textureStore(planes, vec2(span, y), pixels);
}

fn planes_barrier() {
    textureBarrier();
}
