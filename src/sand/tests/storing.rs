//! Stored snapshots and recordings: the samples, and bad bytes.

use super::*;
use crate::base::error::ErrorKind;
use crate::base::random::Rng;
use crate::sand::materials::{Cell, CpuMaterials, Material, MaterialEdit, MaterialField, Materials};
use crate::sand::{
    Command, CpuEngine, Edit, FieldEdit, GpuEngine, GpuRule, Pour, Recording, Sand, Shape, Snapshot, Stroke,
};

const SNAPSHOT: &[u8] = include_bytes!("../../../tests/cases/formats/snapshot-v1.bin");
const RECORDING: &[u8] = include_bytes!("../../../tests/cases/formats/recording-v1.bin");

/// With the word at `index` replaced, and a checksum that fits.
fn with_word(bytes: &[u8], index: usize, word: u32) -> Vec<u8> {
    let mut bytes = bytes[..bytes.len() - 4].to_vec();
    bytes[4 * index..][..4].copy_from_slice(&word.to_le_bytes());
    let checksum =
        bytes.iter().fold(0x811c_9dc5_u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    [bytes, checksum.to_le_bytes().to_vec()].concat()
}

#[test]
fn the_sample_snapshot_opens_whole_on_every_engine_and_is_written_back_as_it_was() {
    let walls = [Area::new(0, 0, 5, 1), Area::new(2, 1, 1, 1)].map(|area| (area, Pixel::Wall));
    let grains = [(Area::new(0, 3, 1, 1), Pixel::Oasis), (Area::new(4, 3, 1, 1), Pixel::Mud)];
    on_every_engine(|sand| {
        sand.restore(&Snapshot::from_bytes(SNAPSHOT).unwrap()).unwrap();
        assert_eq!(sand.read_field().unwrap(), field_with(5, 4, &[walls, grains].concat()));
        let report = sand.wait().unwrap();
        assert_eq!([report.steps, report.busy_until, report.edited, report.poured], [11, 9, 3, 2]);
        assert_eq!(report.poured_by_column, [1, 0, 0, 0, 1]);
        assert_eq!(sand.snapshot().request_bytes().wait().unwrap(), SNAPSHOT);
    });
}

#[test]
fn the_sample_recording_holds_one_command_of_each_kind() {
    let dab = |x, y| Stroke { from: [x, y], to: [x, y], radius: 0 };
    let commands = [
        Command::Restart(5),
        Command::Edit(Edit::erase(Area::new(0, 0, 5, 4)).into()),
        Command::Edit(FieldEdit::paint(Shape::Round(Stroke { from: [-1, 2], ..dab(1, 2) }), Pixel::Wall)),
        Command::Edit(FieldEdit::paint(Shape::Square(dab(4, 3)), Pixel::Mud)),
        Command::Edit(FieldEdit::paint(Shape::Spray { stroke: dab(2, 3), seed: 9, one_in: 1 }, Pixel::Oasis)),
        Command::Edit(FieldEdit::pattern(Area::new(3, 1, 2, 1), |x, _| Some(Pixel::ALL[x as usize - 1]))),
        Command::Pour(Pour::at(1, 3, Pixel::Oasis).up_to(3)),
        Command::Step(4),
    ];
    let recording = Recording::<Sand>::from_bytes(RECORDING).unwrap();
    assert_eq!(recording.commands(), commands);
    assert_eq!(recording.to_bytes(), RECORDING);
}

#[test]
fn each_refusal_names_its_cause() {
    let refusal = |bytes: &[u8]| Snapshot::<Sand>::from_bytes(bytes).unwrap_err();
    for (bytes, cause) in [
        (RECORDING.to_vec(), "something else"),
        (with_word(SNAPSHOT, 2, 2), "format is version 2"),
        (with_word(SNAPSHOT, 4, 8), "version 8 of the rule"),
        (with_word(SNAPSHOT, 5, 16385), "the limit is 16384"),
        // A size that the bytes do not hold, and a grain past the right edge.
        (with_word(SNAPSHOT, 6, 16384), "damaged"),
        (with_word(SNAPSHOT, 9, 1 << 5), "damaged"),
    ] {
        assert!(refusal(&bytes).to_string().contains(cause), "{}", refusal(&bytes));
    }
    assert_eq!(refusal(&with_word(SNAPSHOT, 5, 16385)).kind(), ErrorKind::OverLimit);
    assert!(Snapshot::<Materials>::from_bytes(SNAPSHOT).unwrap_err().to_string().contains("the other rule"));
    for index in 0..SNAPSHOT.len() {
        let mut flipped = SNAPSHOT.to_vec();
        flipped[index] ^= 4;
        assert_eq!(
            [refusal(&flipped).kind(), refusal(&SNAPSHOT[..index]).kind()],
            [ErrorKind::InvalidInput; 2]
        );
    }
}

/// Whatever is let through must run, and alike on the CPU and the GPU.
fn check_mutants<R: GpuRule>(mut on_cpu: CpuEngine<R>, snapshot: &[u8], recording: &[u8]) {
    let (gpu, mut rng) = (gpu::for_tests(), Rng::new(1));
    let start = Snapshot::<R>::from_bytes(snapshot).unwrap();
    let mut on_gpu = GpuEngine::resume(&R::kernels(gpu.context.clone()), &start).unwrap();
    let mut mutant = |bytes: &[u8]| {
        let word = [0, 1, 2, 3, 33, 1 << rng.roll(32), u32::MAX, rng.roll(u32::MAX)][rng.roll(8) as usize];
        with_word(bytes, 5 + rng.roll(bytes.len() as u32 / 4 - 6) as usize, word)
    };
    let mut opened = [0; 2];
    for _ in 0..150 {
        let (snapshot, recording) =
            (Snapshot::from_bytes(&mutant(snapshot)), Recording::from_bytes(&mutant(recording)));
        opened[0] += usize::from(snapshot.is_ok());
        opened[1] += usize::from(recording.is_ok());
        let (snapshot, recording) =
            (snapshot.unwrap_or_else(|_| start.clone()), recording.unwrap_or_default());
        let fields = [&mut on_cpu as &mut dyn Engine<R>, &mut on_gpu].map(|engine| {
            engine.restore(&snapshot).unwrap();
            for command in
                recording.commands().iter().filter(|command| !matches!(command, Command::Step(99..)))
            {
                command.run(engine);
            }
            engine.read_field().unwrap()
        });
        assert_eq!(fields[0], fields[1], "{recording:?}");
    }
    gpu.check().unwrap();
    assert!(opened.iter().all(|count| (10..140).contains(count)), "{opened:?}");
}

#[test]
fn no_damage_to_stored_sand_causes_a_panic() {
    check_mutants(reference_engine(), SNAPSHOT, RECORDING);
}

#[test]
fn no_damage_to_stored_materials_causes_a_panic() {
    let cell_at = |x, y| Cell::new(Material::ALL[(x + 7 * y) as usize % Material::ALL.len()]);
    let field = MaterialField::from_fn(31, 3, cell_at).unwrap();
    let mut recording = Recording::<Materials>::default();
    recording.push(Command::Edit(MaterialEdit::release_photos(Area::new(0, 0, 9, 9))));
    recording.push(Command::Edit(MaterialEdit::pattern(Area::new(9, 0, 3, 2), |x, y| Some(cell_at(y, x)))));
    recording.push(Command::Step(3));
    let snapshot = Snapshot::<Materials>::of(&field, 1, 5).request_bytes().wait().unwrap();
    check_mutants(CpuMaterials::new(&field, 0), &snapshot, &recording.to_bytes());
}
