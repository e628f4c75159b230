// The red/black schedule: bands run side by side, each a step behind the one two below it.

// Mirrors `Waves` in src/sand/gpu/waves.rs, which explains the numbers.
struct Waves {
    seed: u32,
    first_step: u32,
    steps: u32,
    first_wave: u32,
    end_wave: u32,
    members: u32,
    all_members: u32,
    lag: u32,
    period: u32,
    follows_guess: u32,
    slot: u32,
}

@group(0) @binding(1) var<uniform> waves: Waves;

// What one member of a team does in a wave. It starts `delay` waves late, climbs a band a wave with
// step `member`, and then begins again at the floor with the next step that nobody has taken.
fn task_in_wave(wave: u32, member: u32, delay: u32) -> BandTask {
    let band = (wave - delay) % waves.period;
    let step = (wave - delay) / waves.period * waves.all_members + member;
    var task = band_task(band, waves.first_step + step);
    task.exists = wave >= delay && band < shape.bands && step < waves.steps;
    return task;
}

// The schedule leaves this step's bits in the band below and the last step's in the other two,
// which is just what waking needs, so one bitmap serves without a copy.
fn dirty_nearby(band: u32, word: u32) -> u32 {
    if word >= shape.band_words {
        return 0u;
    }
    return atomicLoad(&bitmaps[bitmap_index(DIRTY, band - 1u, word)])
        | atomicLoad(&bitmaps[bitmap_index(DIRTY, band, word)])
        | atomicLoad(&bitmaps[bitmap_index(DIRTY, band + 1u, word)]);
}

// From three neighbouring words of `dirty_nearby`: both bits of each awake span in the middle one.
fn awake_spans(word: u32, left: u32, middle: u32, right: u32) -> u32 {
    let tiles = middle | (middle << 1u) | (middle >> 1u) | (left >> 31u) | (right << 31u);
    let spans_left = shape.spans - word * 16u;
    let in_field = select((1u << ((2u * spans_left) & 31u)) - 1u, ~0u, spans_left >= 16u);
    return ((tiles | (tiles >> 1u)) & in_field & 0x55555555u) * 3u;
}
