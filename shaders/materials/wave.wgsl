// The schedule of both kernels: band b takes step t in wave 2t + b, as in the two-bit engine.

struct Turn {
    // The band has a step in this wave, and it or a neighbour was busy in the last QUIET_STEPS.
    is_awake: bool,
    band: u32,
    step: u32,
    first_row: u32,
    end_row: u32,
}

// Words of one band in one step, for the fields of `Status` with these names.
struct Tally {
    words_run: u32,
    powder: u32,
    liquid: u32,
    fire: u32,
    blast: u32,
    boiled: u32,
}

fn turn_of(member: u32) -> Turn {
    let index = shape.first + member;
    let exists = index < shape.steps && 2u * index <= shape.wave;
    let band = select(0u, shape.wave - 2u * index, exists);
    let step = shape.step + index;
    let since = vec3(step + 1u) - vec3(band_state[band], band_state[band + 1u], band_state[band + 2u]);
    let is_awake = exists && any(since <= vec3(QUIET_STEPS));
    return Turn(is_awake, band, step, band * BAND_ROWS, min((band + 1u) * BAND_ROWS, shape.height));
}

fn tally_meeting(tally: Tally, met: Met) -> Tally {
    let heard = min(vec3(met.fire, met.blast, met.boiled), vec3(1u)) + vec3(tally.fire, tally.blast, tally.boiled);
    return Tally(tally.words_run + 1u, tally.powder, tally.liquid, heard.x, heard.y, heard.z);
}

fn tally_fall(tally: Tally, row: Word, movers: u32) -> Tally {
    let masks = masks_of(code_of(row));
    let heard = min(vec2(masks.powders, masks.liquids) & vec2(movers), vec2(1u)) + vec2(tally.powder, tally.liquid);
    return Tally(tally.words_run, heard.x, heard.y, tally.fire, tally.blast, tally.boiled);
}

fn report_turn(turn: Turn, tally: Tally, was_busy: bool) {
    atomicAdd(&status.words_run, tally.words_run);
    if was_busy {
        atomicMax(&status.busy_until, turn.step + 1u);
        atomicAdd(&status.powder, tally.powder);
        atomicAdd(&status.liquid, tally.liquid);
        atomicAdd(&status.fire, tally.fire);
        atomicAdd(&status.blast, tally.blast);
        atomicAdd(&status.boiled, tally.boiled);
    }
}
