use super::*;
use crate::base::random::Rng;
use crate::base::store::document::as_people_save;
use crate::sand::tests::read_cases;

#[test]
fn every_case_holds() {
    for case in read_cases("sky.json") {
        let clock = SunClock::after(case["seconds"].as_f64().unwrap());
        let blend = clock.blend();
        for (key, found) in [("angle", clock.angle()), ("fog", clock.fog()), ("blend", blend.fraction)] {
            assert!((found - case[key].as_f64().unwrap()).abs() < 1e-6, "{key} is {found} in {case}");
        }
        let found =
            serde_json::json!([clock.is_night(), clock.weekday(), clock.raids(), blend.from, blend.to]);
        assert_eq!(
            found,
            serde_json::json!(["night", "weekday", "raids", "from", "to"].map(|key| &case[key]))
        );
    }
}

#[test]
fn night_begins_at_170_degrees_and_the_day_turns_at_340() {
    let state = |seconds| {
        let clock = SunClock::after(seconds);
        (clock.is_night(), clock.weekday())
    };
    assert_eq!([1699.9, 1700.0, 2549.9, 2550.0].map(state), [(false, 1), (true, 1), (true, 1), (false, 2)]);
}

#[test]
fn the_time_scale_multiplies_real_seconds() {
    let mut clock = SunClock::default();
    clock.advance(2.0, 30.0);
    assert_eq!((clock.seconds(), clock.angle()), (60.0, 6.0));
}

#[test]
fn the_fog_starts_to_lift_exactly_at_dawn() {
    let mut clock = SunClock::after(2549.0);
    assert_eq!(clock.fog(), 0.05);
    clock.run_to(2550.0, 10.0);
    assert_eq!(clock.fog(), 0.0);
}

#[test]
fn long_and_short_advances_agree() {
    let mut rng = Rng::new(1);
    for time_scale in [0.5, 1.0, 60.0, 9000.0] {
        let (mut short, mut long, mut total) = (SunClock::default(), SunClock::default(), 0.0);
        for _ in 0..20_000 {
            let seconds = f64::from(rng.between(0.0, 0.5));
            short.advance(seconds, time_scale);
            total += seconds;
        }
        long.advance(total, time_scale);
        assert!((short.angle() - long.angle()).abs() < 1e-4);
        assert_eq!((short.weekday(), short.raids()), (long.weekday(), long.raids()));
    }
}

#[test]
fn the_fog_moves_a_tenth_a_real_second_and_stops_at_its_target() {
    let mut clock = SunClock::default();
    clock.advance(0.2, 9000.0);
    assert!(clock.is_night() && (clock.fog() - 0.02).abs() < 1e-12);
    clock.advance(5.0, 1.0);
    assert_eq!(clock.fog(), 0.05);
    assert!((SunClock::after(2550.2).fog() - 0.03).abs() < 2e-4);
}

/// The sky's parameters and the scene's light, each scaled to about 1.
fn parameters(sky: &Sky) -> Vec<f32> {
    let (look, light) = (sky.look, sky.light());
    let colours =
        [look.sun_colour, look.halo_colour, look.horizon_colour, look.top_colour, look.bottom_colour];
    let numbers = [
        look.sun_multiplier / 20.0,
        look.halo_exponent / 200.0,
        look.halo_contribution,
        look.horizon_exponent / 8.0,
        look.horizon_contribution,
        look.gradient_exponent / 5.0,
        sky.darkness() / 10.0,
    ];
    let lit = light.toward * light.colour.length() / 40.0;
    colours.iter().chain([&lit]).flat_map(Vec3::to_array).chain(numbers).collect()
}

#[test]
fn nothing_jumps_in_140_days_and_only_then_does_the_sky_repeat() {
    let (presets, mut clock) = (Presets::load(None).unwrap(), SunClock::default());
    let mut before = parameters(&Sky::at(&clock, &presets));
    while clock.seconds() < 141.0 * DAY_SECONDS {
        clock.advance(2.0, 1.0);
        let now = parameters(&Sky::at(&clock, &presets));
        assert!(now.iter().zip(&before).all(|(now, before)| (now - before).abs() < 0.008), "{clock:?}");
        before = now;
    }
    let day = |day: u32| {
        [100.0, 1000.0, 2000.0].map(|time| SunClock::after(f64::from(day) * DAY_SECONDS + time).blend())
    };
    assert_eq!((1..).find(|&later| day(later) == day(0)), Some(140));
}

fn load(bytes: &[u8]) -> crate::base::error::Result<Presets> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Presets::load(Some(file.path()))
}

#[test]
fn a_version_1_file_reads_the_same_however_it_is_saved() {
    let sample = include_str!("../../tests/cases/formats/sky-v1.toml");
    let clean = load(sample.as_bytes()).unwrap();
    assert_eq!(clean.all().nth(11).map(|(name, _, angle)| (name, angle)), Some(("Ember", 180.0)));
    as_people_save(sample).iter().for_each(|bytes| assert_eq!(load(bytes).unwrap(), clean));
}

#[test]
fn a_wrong_file_is_refused_with_its_line_and_key() {
    let good = presets::BUILT_IN;
    let line_of = |key: &str| 1 + good.lines().position(|line| line.starts_with(key)).unwrap();
    let with = |key: &str, line: &str| good.replacen(good.lines().nth(line_of(key) - 1).unwrap(), line, 1);
    for (key, line, at, says) in [
        ("top_colour", "top_colour = \"blue\"", "top_colour", "key `top_colour`: it must be a colour"),
        ("halo_exponent", "halo_exponent = nan", "halo_exponent", "from 0.1 to 10000, not nan"),
        ("halo_exponent", "halo_exponent = 1,5", "halo_exponent", "key `halo_exponent`"),
        ("sun_colour", "sun_color = \"#FFFFFF\"", "sun_colour", "did you mean `sun_colour`?"),
        ("sun_colour", "", "[[preset]]", "key `sun_colour`: it is missing"),
        ("version", "version = 2", "version", "reads up to 1"),
    ] {
        let message = load(with(key, line).as_bytes()).unwrap_err().to_string();
        assert!(message.contains(&format!("line {},", line_of(at))) && message.contains(says), "{message}");
    }
    let nineteen = good.rsplit_once("[[preset]]").unwrap().0;
    assert!(load(nineteen.as_bytes()).unwrap_err().to_string().contains("not 19"));
}
