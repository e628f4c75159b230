// The bit planes in a storage buffer. planes_texture.wgsl is the alternative.

// Only a kernel whose lanes trade rows across a storage barrier is compiled with the first attribute.
@coherent @group(0) @binding(2) var<storage, read_write> planes: array<vec4<u32>>;

fn load_span(span: u32, y: u32) -> vec4<u32> {
    return planes[y * shape.stride + span];
}

fn store_span(span: u32, y: u32, pixels: vec4<u32>) {
    planes[y * shape.stride + span] = pixels;
}

fn planes_barrier() {
    storageBarrier();
}
