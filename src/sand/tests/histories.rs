//! Random histories of every public edit and query, for any rule. Each engine must see what the plain rule sees.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::base::random::draw;
use crate::gpu::{self, Gpu, Ticket};
use crate::sand::{
    Area, Command, Engine, FieldEdit, GpuRule, Mirror, Recording, Region, Rule, Shape, Snapshot, Stroke,
};

/// What a rule brings to these tests.
pub(crate) trait Tested: GpuRule {
    /// About the most steps that [`Action::Settle`] runs.
    const SETTLING_STEPS: u32;

    fn cell() -> BoxedStrategy<Self::Cell>;
    fn kinds() -> BoxedStrategy<Vec<Self::Kind>>;
    /// Every public command that is the rule's own.
    fn own_command(size: [u32; 2]) -> BoxedStrategy<Command<Self>>;
    fn field(size: [u32; 2]) -> BoxedStrategy<Self::Field>;
    fn cell_at(field: &Self::Field, x: u32, y: u32) -> Self::Cell;
}

pub(crate) type Engines<R> = Vec<(String, Box<dyn Engine<R>>)>;

#[derive(Clone, Debug)]
pub(crate) enum Action<R: Rule> {
    Run(Command<R>),
    /// The last few of the regions.
    Watch(usize),
    Settle,
    Flush,
    /// Waits, and looks at all there is to see.
    Check,
    /// These two are answered only at the end, so whatever follows must not show in them.
    RequestRegion(Area),
    RequestField,
    Snapshot,
    /// Goes back to one of the snapshots so far, straight or by way of its bytes.
    Restore {
        index: usize,
        through_bytes: bool,
    },
    Draw,
}

/// What an engine showed.
#[derive(Debug, PartialEq)]
pub(crate) struct Seen<R: Rule> {
    pub checks: Vec<(R::Report, R::Field)>,
    regions: Vec<Region<R::Cell>>,
    fields: Vec<R::Field>,
    snapshots: Vec<Vec<u8>>,
}

/// Mostly on or beside a border of tiles or words.
pub(crate) fn coordinate(size: u32) -> impl Strategy<Value = u32> {
    let near_border =
        (0..=size / 16, 0..4u32).prop_map(|(tile, offset)| (tile * 16 + offset).saturating_sub(2));
    prop_oneof![3 => near_border, 1 => 0..=size]
}

pub(crate) fn area([width, height]: [u32; 2]) -> impl Strategy<Value = Area> {
    let side = || prop_oneof![4 => 0..4u32, 4 => 1..90u32, 1 => Just(3000)];
    (coordinate(width), coordinate(height), side(), side()).prop_map(|(x, y, w, h)| Area::new(x, y, w, h))
}

pub(crate) fn stroke([width, height]: [u32; 2]) -> impl Strategy<Value = Stroke> {
    let point =
        move || (coordinate(width), coordinate(height)).prop_map(|(x, y)| [x as i32 - 3, y as i32 - 3]);
    (point(), point(), 0..20u32).prop_map(|(from, to, radius)| Stroke { from, to, radius })
}

pub(crate) fn shape(size: [u32; 2]) -> impl Strategy<Value = Shape> {
    prop_oneof![
        area(size).prop_map(Shape::Rectangle),
        stroke(size).prop_map(Shape::Round),
        stroke(size).prop_map(Shape::Square),
        (stroke(size), any::<u32>(), 0..9u32).prop_map(|(stroke, seed, one_in)| Shape::Spray {
            stroke,
            seed,
            one_in
        }),
    ]
}

pub(crate) fn command<R: Tested>(size: [u32; 2]) -> impl Strategy<Value = Command<R>> {
    let paint =
        (shape(size), R::cell()).prop_map(|(shape, cell)| Command::Edit(FieldEdit::paint(shape, cell)));
    let pattern = (area(size), [R::cell(), R::cell()], 1..40u32).prop_map(move |(area, cells, length)| {
        let cell_at = |x, y| cells.get(draw(y, x / length) as usize % 3).copied();
        Command::Edit(FieldEdit::pattern(area.clipped(size[0] + 2, size[1] + 2), cell_at))
    });
    let change = prop_oneof![2 => paint, 1 => pattern, 5 => R::own_command(size)];
    let narrowed = (change, proptest::option::weighted(0.3, R::kinds())).prop_map(|pair| match pair {
        (Command::Edit(edit), Some(kinds)) => Command::Edit(edit.replacing(&kinds)),
        (command, _) => command,
    });
    prop_oneof![
        6 => prop_oneof![0..4u32, 4..40u32].prop_map(Command::Step),
        11 => narrowed,
        1 => any::<u32>().prop_map(Command::Restart),
    ]
}

fn action<R: Tested>(size: [u32; 2]) -> impl Strategy<Value = Action<R>> {
    let restore = (0..4usize, any::<bool>())
        .prop_map(|(index, through_bytes)| Action::Restore { index, through_bytes });
    prop_oneof![
        18 => command(size).prop_map(Action::Run),
        1 => (0..4usize).prop_map(Action::Watch),
        2 => area(size).prop_map(Action::RequestRegion),
        1 => restore,
        4 => select(vec![Action::Flush, Action::Check]),
        5 => select(vec![Action::Settle, Action::RequestField, Action::Snapshot, Action::Snapshot, Action::Draw]),
    ]
}

pub(crate) fn perform<R: Tested>(
    engine: &mut dyn Engine<R>,
    mut mirror: Option<&mut Mirror<R>>,
    (field, regions, seed): (&R::Field, &[Area], u32),
    actions: &[Action<R>],
) -> Seen<R> {
    engine.load(field, regions, seed).unwrap();
    let (mut checks, mut asked_regions, mut fields, mut snapshots) = (vec![], vec![], vec![], vec![]);
    for action in actions.iter().chain(&[Action::Run(Command::Step(1)), Action::Draw, Action::Check]) {
        match action {
            Action::Run(command) => command.run(engine),
            Action::Watch(count) => {
                engine.watch(&regions[regions.len().saturating_sub(*count)..]).unwrap();
                assert!(engine.report().is_none() && !engine.is_reported());
            }
            Action::Settle => {
                for _ in 0..R::SETTLING_STEPS.div_ceil(64) {
                    engine.step(64);
                    if R::progress(engine.wait().unwrap()).settled {
                        break;
                    }
                }
            }
            Action::Flush => engine.flush().unwrap(),
            Action::Check => {
                let (field, report) = (engine.read_field().unwrap(), engine.report().unwrap().clone());
                assert!(engine.is_reported() && engine.wait().unwrap() == &report);
                let progress = R::progress(&report);
                assert_eq!((engine.steps(), engine.is_settled()), (progress.steps, progress.settled));
                checks.push((report, field));
            }
            Action::RequestRegion(area) => {
                asked_regions.push((engine.request_region(*area), engine.request_field()))
            }
            Action::RequestField => fields.push(engine.request_field()),
            Action::Snapshot => snapshots.push(engine.snapshot()),
            Action::Restore { .. } if snapshots.is_empty() => {}
            Action::Restore { index, through_bytes } => {
                let mut snapshot = snapshots[index % snapshots.len()].clone();
                if *through_bytes {
                    snapshot = Snapshot::from_bytes(&snapshot.request_bytes().wait().unwrap()).unwrap();
                }
                engine.restore(&snapshot).unwrap();
                assert!(engine.report().is_none() && engine.steps() == snapshot.steps());
            }
            Action::Draw => {
                if let Some(mirror) = mirror.as_deref_mut() {
                    engine.flush().unwrap();
                    let shown = mirror.show(engine).unwrap().request_flushed_field();
                    assert_eq!(
                        shown.wait().unwrap(),
                        engine.request_field().wait().unwrap(),
                        "in the mirror"
                    );
                }
            }
        }
    }
    let checked_region = |(region, field): (Ticket<Region<R::Cell>>, Ticket<R::Field>)| {
        let (region, field) = (region.wait().unwrap(), field.wait().unwrap());
        assert!(region.area().points().all(|(x, y)| region.get(x, y) == Some(R::cell_at(&field, x, y))));
        assert_eq!(region.get(region.area().right, region.area().bottom), None);
        region
    };
    fields.extend(snapshots.iter().map(Snapshot::request_field));
    Seen {
        checks,
        regions: asked_regions.into_iter().map(checked_region).collect(),
        fields: fields.into_iter().map(|ticket| ticket.wait().unwrap()).collect(),
        snapshots: snapshots.iter().map(|snapshot| snapshot.request_bytes().wait().unwrap()).collect(),
    }
}

pub(crate) fn runner(cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(2);
    TestRunner::new(Config {
        cases,
        rng_seed,
        max_shrink_iters: 200,
        failure_persistence: None,
        ..Config::default()
    })
}

/// The first of the engines is the plain rule.
pub(crate) fn check_random_histories<R: Tested>(
    engines: impl FnOnce(&Gpu) -> Engines<R>,
    cases: u32,
    sizes: impl Strategy<Value = [u32; 2]>,
) {
    let gpu = gpu::for_tests();
    let with_mirror =
        |(name, engine)| (name, engine, Mirror::<R>::with_kernels(&R::kernels(gpu.context.clone())));
    let engines = RefCell::new(engines(&gpu).into_iter().map(with_mirror).collect::<Vec<_>>());
    let histories = sizes.prop_flat_map(|size| {
        let regions = proptest::collection::vec(area(size), 0..6);
        (R::field(size), regions, any::<u32>(), proptest::collection::vec(action::<R>(size), 1..30))
    });
    let outcome = runner(cases).run(&histories, |(field, regions, seed, actions)| {
        let mut expected = None;
        for (name, engine, mirror) in engines.borrow_mut().iter_mut() {
            let seen = perform(&mut **engine, Some(mirror), (&field, &regions, seed), &actions);
            match &expected {
                None => expected = Some(seen),
                Some(expected) => {
                    prop_assert_eq!(&seen.checks, &expected.checks, "on {}", name);
                    prop_assert!(seen == *expected, "a request or a snapshot differs on {}", name);
                }
            }
        }
        Ok(())
    });
    gpu.check().unwrap();
    outcome.unwrap();
}

/// A run is saved on each engine, and goes on from the bytes on the next one. Its rest is a recording,
/// which goes through bytes too.
pub(crate) fn check_resuming<R: Tested>(engines: impl FnOnce(&Gpu) -> Engines<R>, cases: u32) {
    let gpu = gpu::for_tests();
    let engines = RefCell::new(engines(&gpu));
    let size = [90, 70];
    let commands = || proptest::collection::vec(command::<R>(size), 1..10);
    let outcome = runner(cases).run(&(R::field(size), commands(), commands()), |(field, before, after)| {
        let mut engines = engines.borrow_mut();
        for index in 0..engines.len() {
            let unbroken = &mut *engines[index].1;
            unbroken.load(&field, &[], 3).unwrap();
            before.iter().for_each(|command| command.run(unbroken));
            let (snapshot, mut recording) = (unbroken.snapshot(), Recording::default());
            for command in after.iter().cloned().chain([Command::Step(30)]) {
                recording.run(unbroken, command);
            }
            let expected = (unbroken.read_field().unwrap(), unbroken.wait().unwrap().clone());

            let stored = Snapshot::from_bytes(&snapshot.request_bytes().wait().unwrap()).unwrap();
            let replayed = Recording::from_bytes(&recording.to_bytes()).unwrap();
            prop_assert_eq!(&replayed, &recording);
            let next = (index + 1) % engines.len();
            let (name, resumed) = &mut engines[next];
            for snapshot in [&stored, &snapshot] {
                resumed.watch(&[]).unwrap();
                resumed.restore(snapshot).unwrap();
                replayed.replay(&mut **resumed);
                let found = (resumed.read_field().unwrap(), resumed.wait().unwrap().clone());
                prop_assert_eq!(&found, &expected, "on {}", name);
            }
        }
        Ok(())
    });
    gpu.check().unwrap();
    outcome.unwrap();
}
