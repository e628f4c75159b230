use glam::{vec2, vec3};

use super::look::{MIN_CLEARANCE, PITCH};
use super::road::{ENDS, SPAN, tilt};
use super::*;

const PUSH: Input = Input { walk: Vec2::Y, look: CameraAngles::UPHILL, jump: false };
const IDLE: Input = Input { walk: Vec2::ZERO, ..PUSH };

fn run(climb: &mut Climb, input: Input, seconds: f32) {
    (0..ticks(seconds)).for_each(|_| climb.tick(input));
}

/// A stage on which nothing falls.
fn calm() -> Climb {
    Climb { next_fall: u32::MAX, ..Climb::new(1, 1) }
}

fn put_player(climb: &mut Climb, position: Vec3) {
    climb.physics.put(&mut climb.player.body, position);
}

fn put_boulder(climb: &mut Climb, position: Vec3) {
    climb.physics.put(&mut climb.boulder, position);
}

fn standing_at(x: f32, z: f32) -> Climb {
    let mut climb = calm();
    put_player(&mut climb, on_road(x, z, 0.0) + Vec3::Y * 0.92);
    run(&mut climb, IDLE, 0.5);
    climb
}

fn turned(by: Vec2) -> CameraAngles {
    let mut look = CameraAngles::UPHILL;
    look.turn(by);
    look
}

#[test]
fn the_camera_takes_yaw_and_pitch_and_the_body_yaw_alone_in_the_same_tick() {
    let (mut climb, look) = (calm(), turned(vec2(std::f32::consts::FRAC_PI_2, -0.5)));
    climb.tick(Input { look, ..IDLE });
    let (position, body) = climb.player.body.between(1.0);
    assert!((body * Vec3::Z).abs_diff_eq(Vec3::NEG_X, 1e-4) && (body * Vec3::Y).abs_diff_eq(Vec3::Y, 1e-4));
    assert!(look.direction().abs_diff_eq(vec3(-0.7f32.cos(), -0.7f32.sin(), 0.0), 1e-5));
    let to_player = (position + Vec3::Y * 2.0 - look.eye(position)).normalize();
    assert!(to_player.abs_diff_eq(look.direction(), 1e-4));
}

#[test]
fn pitch_is_clamped_and_the_camera_stays_over_the_ground() {
    for (by, pitch) in [-9.0, 9.0].into_iter().zip(PITCH) {
        assert!((turned(vec2(0.0, by)).direction().y - pitch.sin()).abs() < 1e-5);
    }
    let mut rng = Rng::new(1);
    for _ in 0..5000 {
        let look = turned(vec2(rng.between(-7.0, 7.0), rng.between(-2.0, 2.0)));
        let position = on_road(rng.between(-9.0, 9.0), rng.between(-20.0, 320.0), rng.between(-4.0, 3.0));
        assert!(clearance(look.eye(position)) > MIN_CLEARANCE - 1e-3, "{look:?} {position}");
    }
}

#[test]
fn he_walks_as_he_faces_and_no_faster_on_a_diagonal() {
    let directions = [vec2(0.0, 1.0), vec2(1.0, 1.0), vec2(-1.0, 0.0), vec2(-1.0, -1.0), vec2(0.0, -1.0)];
    for (walk, yaw) in directions.into_iter().flat_map(|walk| [(walk, 0.0), (walk, 1.0)]) {
        let look = turned(vec2(yaw, 0.0));
        let direction = look.body() * vec3(-walk.x, 0.0, walk.y).normalize();
        let mut climb = standing_at(-4.0 * direction.x, 40.0);
        run(&mut climb, Input { walk, look, jump: false }, 1.2);
        let velocity = climb.player.body.velocity.with_y(0.0);
        assert!(velocity.abs_diff_eq(direction * 7.08, 0.05), "{walk} at {yaw}: {velocity}");
    }
    let mut climb = standing_at(0.0, 40.0);
    let before = climb.player.body.position;
    run(&mut climb, IDLE, 5.0);
    assert!(climb.player.body.position.distance(before) < 0.02);
}

#[test]
fn a_jump_is_an_impulse_from_the_ground_with_a_cooldown_of_one_second() {
    let (mut climb, mut jumps) = (standing_at(0.0, 40.0), Vec::new());
    for tick in 0..400 {
        climb.tick(Input { jump: true, ..IDLE });
        if climb.events.contains(&Event::Jumped) {
            jumps.push(tick);
            assert!((climb.player.body.velocity.y - player::JUMP_IMPULSE / player::MASS).abs() < 0.3);
        }
        assert!(tick % 120 != 119 || climb.player.is_grounded);
    }
    assert_eq!(jumps, [0, 120, 240, 360]);

    let mut climb = calm();
    put_player(&mut climb, on_road(0.0, 40.0, 10.0));
    climb.tick(Input { jump: true, ..IDLE });
    assert!(climb.events.is_empty());
}

#[test]
fn an_extra_downward_force_keeps_a_knock_from_launching_him() {
    let mut climb = standing_at(0.0, 40.0);
    climb.physics.rigid(&climb.player.body).set_linvel(Vec3::Y * 12.0, true);
    let start = climb.player.body.position.y;
    let top =
        (0..120).map(|_| (climb.tick(IDLE), climb.player.body.position.y - start).1).fold(0.0, f32::max);
    let gravity = physics::GRAVITY + player::EXTRA_WEIGHT / player::MASS;
    assert!((top - 72.0 / gravity).abs() < 0.1 && top < 0.5 * 72.0 / physics::GRAVITY, "{top}");
}

#[test]
fn the_two_ways_back_begin_just_past_their_lines_and_the_respawn_point_comes_first() {
    let (home, line) = (Vec3::splat(7.0), 100.0 * GRADE - 25.0);
    assert!((GRADE - 14f32.to_radians().tan()).abs() < 1e-6);
    assert_eq!(respawn_position(vec3(9.0, -20.0, 0.0), home), None);
    assert_eq!(respawn_position(vec3(9.0, -20.01, 0.0), home), Some(home));
    assert_eq!(respawn_position(vec3(9.0, line, 100.0), home), None);
    assert_eq!(
        respawn_position(vec3(9.0, line - 0.5, 100.0), home),
        Some(vec3(0.0, line - 0.5 + 30.0, 95.0))
    );
    // Both hold here.
    assert_eq!(respawn_position(vec3(9.0, -20.01, 100.0), home), Some(home));
    assert_eq!(respawn_position(vec3(9.0, -20.0, 100.0), home), Some(vec3(0.0, 10.0, 95.0)));
}

#[test]
fn after_a_fall_he_comes_back_at_rest_and_lands_on_the_road() {
    for (z, lands_at) in [(5.0, respawn_point().z), (100.0, 95.0), (LENGTH + 2.0 * SPAN + 8.0, ENDS[1] - 5.0)]
    {
        let mut climb = calm();
        put_player(&mut climb, on_road(9.0, z, 0.0));
        while climb.events.is_empty() {
            climb.tick(IDLE);
        }
        let body = climb.player.body;
        assert_eq!((body.position.x, body.between(0.0).0), (0.0, body.position));
        assert_eq!(climb.physics.rigid(&body).linvel(), Vec3::ZERO);
        run(&mut climb, IDLE, 4.0);
        assert!(climb.player.is_grounded && (climb.player.body.position.z - lands_at).abs() < 1.0, "{z}");
    }
}

#[test]
fn he_cannot_walk_off_either_end_and_after_a_jump_over_it_he_comes_back_on_the_road() {
    for (end, walk) in [(ENDS[0], Vec2::NEG_Y), (ENDS[1], Vec2::Y)] {
        let mut climb = standing_at(3.0, end - 10.0 * walk.y);
        let respawns = |climb: &mut Climb, jump: bool| {
            let tick = |_: &u32| {
                climb.tick(Input { walk, jump, ..PUSH });
                let &[Event::Respawned(position)] = &climb.events[..] else { return false };
                assert!(
                    is_on_road(position) && (ENDS[0] + 1.0..ENDS[1] - 1.0).contains(&position.z),
                    "{position}"
                );
                true
            };
            (0..ticks(15.0)).filter(tick).count()
        };
        assert_eq!(respawns(&mut climb, false), 0);
        assert!(climb.player.is_grounded && (climb.player.body.position.z - end).abs() < 1.5);
        assert!(respawns(&mut climb, true) > 0);
    }
}

#[test]
fn a_boulder_that_leaves_the_slope_comes_back_above_its_ward_and_gains_nothing() {
    for (ward, z, back_at) in [
        (0, 8.0, boulder_rest(0).z),
        (0, 50.0, 45.0),
        (1, 62.0, boulder_rest(1).z),
        (1, 140.0, boulder_rest(1).z),
    ] {
        let mut climb = Climb { ward, ..calm() };
        put_boulder(&mut climb, vec3(9.0, z * GRADE, z));
        while climb.events.is_empty() {
            climb.tick(IDLE);
        }
        assert!(climb.is_boulder_on_road() && (climb.boulder.position.z - back_at).abs() < 0.01, "{z}");
        assert_eq!((climb.physics.rigid(&climb.boulder).linvel(), climb.ward), (Vec3::ZERO, ward));
    }
}

#[test]
fn the_boulder_is_slow_to_start_and_when_lost_rolls_back_to_the_last_ward() {
    let mut climb = calm();
    run(&mut climb, PUSH, 1.2);
    assert!((0.3..1.8).contains(&climb.boulder.velocity.z), "{:?}", climb.boulder);
    run(&mut climb, PUSH, 30.0);
    assert!((2.3..3.2).contains(&climb.boulder.velocity.z) && climb.ward == 1, "{:?}", climb.boulder);
    run(&mut climb, IDLE, 5.0);
    assert!((-0.5..0.0).contains(&climb.boulder.velocity.z), "{:?}", climb.boulder);
    put_player(&mut climb, on_road(4.0, 70.0, 1.0));
    run(&mut climb, IDLE, 12.0);
    assert!(climb.boulder.position.distance(boulder_rest(1)) < 0.3, "{:?}", climb.boulder);
}

#[test]
fn nothing_tunnels_at_speed() {
    for direction in [Vec3::NEG_Y, tilt() * Vec3::NEG_Z, Vec3::X] {
        let mut climb = standing_at(-3.0, 30.0);
        put_boulder(&mut climb, on_road(0.0, 10.0, BOULDER_RADIUS));
        for body in [climb.boulder, climb.player.body] {
            climb.physics.rigid(&body).set_linvel(direction * 300.0, true);
        }
        for _ in 0..12 {
            climb.tick(IDLE);
            for (position, radius) in
                [(climb.boulder.position, BOULDER_RADIUS), (climb.player.body.position, Player::HALF_HEIGHT)]
            {
                // Either may be thrown over the parapet, but not through it.
                let is_past = position.x > HALF_WIDTH
                    && position.x < HALF_WIDTH + 4.0
                    && clearance(position) < radius + 0.1;
                assert!(
                    !is_past && clearance(position) > 0.3 && climb.boulder.position.z > 0.0,
                    "{direction}: {position}"
                );
            }
        }
    }
    let mut climb = standing_at(0.0, 12.0);
    climb.physics.rigid(&climb.player.body).set_linvel(tilt() * Vec3::NEG_Z * 300.0, true);
    run(&mut climb, IDLE, 0.1);
    assert!(climb.player.body.position.z > climb.boulder.position.z);
}

#[test]
fn every_hammer_strikes_one_who_stands_in_its_way() {
    for hammer in STAGES[0].hammers {
        let mut climb = Climb::new(0, 1);
        put_player(&mut climb, on_road(hammer.side, hammer.z, 1.0));
        assert!((0..ticks(7.5)).any(|_| (climb.tick(IDLE), climb.player.is_dazed()).1), "{}", hammer.z);
    }
}

#[test]
fn rocks_and_ice_give_two_seconds_of_warning_and_none_outlives_its_fall() {
    for stage in [1, 2] {
        let (mut climb, mut hits) = (Climb::new(stage, 1), 0);
        let fixed = climb.physics.bodies();
        for _ in 0..ticks(50.0) {
            let before: Vec<_> =
                climb.debris.iter().map(|debris| (debris.mark, debris.age, debris.body)).collect();
            climb.tick(PUSH);
            for event in &climb.events {
                hits += u32::from(matches!(event, Event::Struck(_)));
                let &Event::Broke(kind, position) = event else { continue };
                let is_it =
                    |body: &Option<Body>| body.is_some_and(|body| body.position.distance(position) < 1.0);
                let (mark, age, _) = before.iter().find(|(.., body)| is_it(body)).unwrap();
                assert!(
                    *age > ticks(2.0)
                        && (kind == DebrisKind::Rock || (position - *mark).with_y(0.0).length() < 0.3)
                );
            }
        }
        assert!(hits > 0);
        climb.next_fall = u32::MAX;
        run(&mut climb, IDLE, 21.0);
        assert_eq!((climb.debris.len(), climb.physics.bodies()), (0, fixed));
    }
}

#[test]
fn a_scripted_player_finishes_each_stage_in_a_few_minutes() {
    for (stage, seed) in [(0, 1), (1, 1), (2, 1), (1, 2), (2, 2)] {
        let mut climb = Climb::new(stage, seed);
        while climb.time.is_none() && climb.ticks < ticks(400.0) {
            climb.tick(pilot::input(&climb));
        }
        assert!(climb.time.is_some_and(|time| time > ticks(100.0)), "stage {stage}, seed {seed}");
    }
}

#[test]
fn pushing_straight_on_does_not_win() {
    for stage in 0..STAGES.len() {
        let mut climb = Climb::new(stage, 1);
        run(&mut climb, PUSH, 120.0);
        assert!(climb.time.is_none());
    }
}
