// One step of one band.

struct BandTask {
    exists: bool,
    band: u32,
    step: u32,
    // The rows whose grains may move. Row 0 lies on the floor, so it is never one of them.
    first_row: u32,
    end_row: u32,
}

fn band_task(band: u32, step: u32) -> BandTask {
    return BandTask(true, band, step, max(band * TILE, 1u), min((band + 1u) * TILE, shape.height));
}

fn finish_tiles(task: BandTask, word: u32, awake: u32, moved: u32) {
    atomicAdd(&status.tiles_run, countOneBits(awake));
    atomicStore(&bitmaps[bitmap_index(DIRTY, task.band, word)], 0u);
    if moved != 0u {
        mark_tiles(task.band, word, moved);
        atomicMax(&status.busy_until, task.step + 1u);
    }
}
