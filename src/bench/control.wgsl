// The control of the benchmark: a fixed mix of loads, bit arithmetic and stores, like a step's.
// Reports are compared through its time, so any change here needs a new `VERSION` in control.rs.

@group(0) @binding(0) var<storage, read_write> words: array<vec4<u32>>;

var<private> recent: array<vec4<u32>, 16>;

fn stir(value: vec4<u32>, other: vec4<u32>) -> vec4<u32> {
    let shifted = (value << vec4(1u)) | (other.wxyz >> vec4(31u));
    return (select(reverseBits(shifted), shifted, (other.x & 1u) == 0u) ^ other) * 0x9e3779b9u + value.yzwx;
}

// Each invocation walks 512 words of its own, 96 times.
@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    var value = vec4(id.x, 1u, 2u, 3u);
    for (var turn = 0u; turn < 96u * 512u; turn++) {
        let index = id.x * 512u + (turn & 511u);
        let place = (turn + id.x) & 15u;
        value = stir(stir(stir(value, words[index]), recent[place]), value.zwxy);
        recent[place] = value;
        words[index] = value;
    }
}
