use super::*;
use crate::base::random::Rng;
use crate::bench::report::tests::sample;
use crate::bench::report::{ControlRuns, Timing};
use crate::bench::statistics::tests::uniform;

fn report(seconds: &[f64], scalar_seconds: &[f64]) -> Report {
    let mut report = sample();
    report.results.truncate(1);
    report.results[0].gpu = Timing::of(seconds.to_vec(), 1.0);
    report.results[0].scalar = Timing::of(scalar_seconds.to_vec(), 1.0);
    report
}

fn gate(old: &Report, new: &Report, percent: f64) -> Result<Vec<String>> {
    Ok(crate::bench::gate::judge(&Comparison::of(old, new)?.candidates(), percent)?.regressions)
}

#[test]
fn a_change_counts_only_beyond_the_noise_and_the_machines_drift() {
    let old = report(&[3.9, 4.0, 4.1], &[10.0]);
    for (seconds, scalar_seconds, speedup, verdict) in [
        (&[1.9, 2.0, 2.1][..], 10.0, 2.0, "faster"),
        (&[1.9, 2.0, 2.1], 5.0, 2.0, "within noise"),
        (&[1.0, 2.0, 3.9], 10.0, 2.0, "within noise"),
        (&[7.0, 8.0, 9.0], 10.0, 0.5, "slower"),
        (&[7.0, 8.0, 9.0], 20.0, 0.5, "within noise"),
        (&[1.0], 10.0, 4.0, "too few runs"),
    ] {
        let change = &Comparison::of(&old, &report(seconds, &[scalar_seconds])).unwrap().changes[0];
        assert_eq!(serde_json::json!(change)["verdict"], verdict);
        assert_eq!((change.speedup, change.judgement.verdict.name()), (speedup, verdict));
    }
    let mut other = old.clone();
    other.results.iter_mut().for_each(|result| result.steps += 1);
    assert!(Comparison::of(&old, &other).is_err());
}

#[test]
fn the_gate_trips_only_past_its_threshold_and_never_passes_for_lack_of_runs() {
    let (old, new) = (report(&[1.0; 3], &[9.0]), report(&[1.3; 3], &[9.0]));
    assert!(gate(&old, &new, 29.0).unwrap()[0].ends_with("takes at least 30.0% longer"));
    assert!(gate(&old, &new, 31.0).unwrap().is_empty() && gate(&new, &old, 0.0).unwrap().is_empty());
    assert!(gate(&old, &report(&[5.0], &[9.0]), 10.0).unwrap_err().to_string().contains("too few runs"));
}

/// A machine whose speed differs by up to 30% between processes, whose runs have a long tail, and on
/// which another process slows the adapter, but not the scalar rule, for some runs in a row.
fn noisy_report(rng: &mut Rng, cost: f64, has_control: bool) -> Report {
    let (machine, disturbed_runs) = (1.0 + 0.3 * uniform(rng), rng.roll(if has_control { 61 } else { 19 }));
    let mut time = |factor: f64| machine * factor * (1.0 - 0.04 * (1.0 - uniform(rng)).ln());
    let mut runs = |cost: f64| -> Vec<f64> {
        (0..60).map(|run| time(if run < disturbed_runs { 1.4 * cost } else { cost })).collect()
    };
    let (kernel, control) = (runs(cost), ControlRuns { version: 1, workgroups: 1, seconds: runs(0.5) });
    let mut report = report(&kernel, &[(); 15].map(|()| time(10.0)));
    report.results[0].control = has_control.then_some(control);
    report
}

#[test]
fn under_seeded_noise_false_alarms_are_rare_and_a_fifth_slower_is_caught() {
    let mut rng = Rng::new(17);
    for (has_control, percent, must_catch) in [(true, 10.0, 190), (false, 5.0, 130)] {
        let mut alarms = |cost: f64| {
            let mut trips = || {
                let [old, new] = [1.0, cost].map(|cost| noisy_report(&mut rng, cost, has_control));
                !gate(&old, &new, percent).unwrap().is_empty()
            };
            (0..200).filter(|_| trips()).count()
        };
        let (false_alarms, caught) = (alarms(1.0), alarms(1.2));
        assert!(
            false_alarms <= 4 && caught >= must_catch,
            "{has_control}: {false_alarms} and {caught} of 200"
        );
    }
}

#[test]
fn a_picture_that_has_changed_is_not_paired() {
    let picture = |pixel_steps: f64, digest: Option<&str>| {
        let mut report = sample();
        report.results.truncate(2);
        report.results[0].scene = "scene.png".into();
        report.results[0].gpu = Timing::of(vec![1.0; 3], pixel_steps);
        report.results[0].scene_digest = digest.map(str::to_owned);
        report
    };
    let old = picture(4000.0, Some("a"));
    // Older reports have no digest, but their rates tell the number of pixels.
    for (new, is_alike) in [
        (picture(4000.0, Some("a")), true),
        (picture(4000.0, None), true),
        (picture(4000.0, Some("b")), false),
        (picture(16000.0, None), false),
    ] {
        let comparison = Comparison::of(&old, &new).unwrap();
        assert_eq!(comparison.changes.len(), 1 + usize::from(is_alike));
        assert_eq!(comparison.check_nothing_is_missing().is_ok(), is_alike);
        assert_eq!(comparison.as_text().contains("Not the same field in both reports: scene.png"), !is_alike);
    }
    let mut later = old.clone();
    later.results.iter_mut().for_each(|result| result.skipped_steps = 9);
    assert!(Comparison::of(&old, &later).is_err());
}
