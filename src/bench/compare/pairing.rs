//! Finds which results of two reports measured the same thing.

use std::collections::HashMap;
use std::hash::Hash;

use crate::bench::report::{Measurement, Settings};
use crate::sand::Schedule;

/// The indices of each old and new result that name the same work, in the order of the new ones.
pub(super) fn by_name(old: &[Measurement], new: &[Measurement]) -> Vec<[usize; 2]> {
    fn key(result: &Measurement) -> ((&str, [u32; 3], bool), &Settings) {
        let Measurement { scene, skipped_steps, steps, batch, schedule, settings, .. } = result;
        ((scene, [*skipped_steps, *steps, *batch], *schedule == Schedule::Tiles), settings)
    }
    let [old, new] = [old, new].map(|results| results.iter().map(key).collect::<Vec<_>>());
    pair(&old, &new)
}

/// Each item is a workload and its settings. A workload that each side ran under one setting only is paired
/// even if the settings differ, as they do between a software adapter and a GPU.
fn pair<Workload: Hash + Eq, Setting: Hash + Eq>(
    old: &[(Workload, Setting)],
    new: &[(Workload, Setting)],
) -> Vec<[usize; 2]> {
    let [old_runs, new_runs] = [old, new].map(|items| {
        let mut runs = HashMap::<_, Vec<usize>>::new();
        items
            .iter()
            .enumerate()
            .for_each(|(index, (workload, _))| runs.entry(workload).or_default().push(index));
        runs
    });
    // A scene may have been named twice. Its runs then pair off in order.
    let mut unpaired = HashMap::<_, Vec<usize>>::new();
    old.iter().enumerate().rev().for_each(|(index, item)| unpaired.entry(item).or_default().push(index));
    let partner = |(after, item @ (workload, _)): (usize, &(Workload, Setting))| match (
        &old_runs.get(workload)?[..],
        &new_runs[workload][..],
    ) {
        (&[before], [_]) => Some([before, after]),
        _ => Some([unpaired.get_mut(item)?.pop()?, after]),
    };
    new.iter().enumerate().filter_map(partner).collect()
}

/// Whether nothing in them shows that their scenes differed. Older reports have no digest and no sides.
pub(super) fn have_one_field(old: &Measurement, new: &Measurement) -> bool {
    fn agree<T: PartialEq>([old, new]: [Option<T>; 2]) -> bool {
        old.zip(new).is_none_or(|(old, new)| old == new)
    }
    let pixels = |result: &Measurement| {
        (result.gpu.pixel_steps_per_second * result.gpu.median_seconds / f64::from(result.steps.max(1)))
            .round()
    };
    let both = [old, new];
    agree(both.map(|result| result.scene_digest.as_ref()))
        && agree(
            both.map(|result| result.analysis.as_ref().map(|analysis| [analysis.width, analysis.height])),
        )
        && pixels(old) == pixels(new)
}

#[test]
fn pairing_looks_at_each_result_a_few_times_however_many_there_are() {
    use std::cell::Cell;
    struct Counted<'a>(usize, &'a Cell<usize>);
    impl Hash for Counted<'_> {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            self.1.update(|looks| looks + 1);
            self.0.hash(hasher);
        }
    }
    impl PartialEq for Counted<'_> {
        fn eq(&self, other: &Self) -> bool {
            self.1.update(|looks| looks + 1);
            self.0 == other.0
        }
    }
    impl Eq for Counted<'_> {}

    const COUNT: usize = 3500;
    // Many workloads, many settings of one workload, and one result over and over.
    for [workloads, settings] in [[COUNT, 1], [1, COUNT], [1, 1]] {
        let looks = Cell::new(0);
        let item = |index| (Counted(index % workloads, &looks), Counted(index % settings, &looks));
        let items: Vec<_> = (0..COUNT).map(item).collect();
        assert!(pair(&items, &items).into_iter().eq((0..COUNT).map(|index| [index; 2])));
        assert!(looks.get() < 40 * COUNT, "{}", looks.get());
    }
    assert_eq!(
        pair(&[("a", 1), ("b", 1), ("b", 2)], &[("b", 2), ("a", 3), ("b", 3), ("c", 1)]),
        [[2, 0], [0, 1]]
    );
}
