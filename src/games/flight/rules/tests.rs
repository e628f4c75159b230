use super::missile::DELAY_TICKS;
use super::pilot::Pilot;
use super::plane::{COOLDOWNS, DRAG, MASS};
use super::*;

const IDLE: Input = Input { steer: Vec2::ZERO, fire: false, missiles: false };

/// A battle in which no enemy will spawn: the last wave, long after the boss was due.
fn empty_sky() -> Battle {
    Battle { wave_ticks: ticks(60.0), ..Battle::new(WAVES.len() - 1, 1) }
}

fn run(battle: &mut Battle, input: Input, ticks: u32) {
    (0..ticks).for_each(|_| battle.tick(input));
}

fn enemy_at(id: u32, position: Vec2) -> Enemy {
    let mut enemy = Enemy::new(id, Kind::Hornet, position, 0.0);
    enemy.body.position = position;
    enemy
}

/// A missile with id 10, at the origin, that looks for a target in its next tick.
fn waiting_missile() -> Missile {
    let mut missile = Missile::new(10, Vec2::ZERO, 1.0);
    (0..DELAY_TICKS).for_each(|_| missile.fly(&[]));
    missile.body.position = Vec2::ZERO;
    missile
}

#[test]
fn steering_is_a_force_of_fifteen_in_every_direction_and_drag_stops_the_plane() {
    for steer in [Vec2::X, Vec2::Y, vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
        let mut battle = empty_sky();
        battle.tick(Input { steer, ..IDLE });
        let force = battle.plane.body.velocity * MASS / TICK_SECONDS;
        assert!(force.abs_diff_eq(15.0 * steer.normalize(), 1e-3), "{steer}: {force}");
        run(&mut battle, Input { steer, ..IDLE }, ticks(0.8));
        assert!((battle.plane.body.velocity.length() - 15.0 / MASS / DRAG).abs() < 0.02, "{steer}");
        run(&mut battle, IDLE, ticks(1.0));
        assert!(battle.plane.body.velocity.length() < 0.01);
    }
}

#[test]
fn the_plane_stays_on_screen_and_leaves_an_edge_at_once() {
    for steer in [vec2(1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0)] {
        let mut battle = empty_sky();
        run(&mut battle, Input { steer, ..IDLE }, ticks(5.0));
        let corner = battle.plane.body.position;
        assert_eq!(corner, steer * (ARENA - 1.0));
        battle.tick(Input { steer: -steer, ..IDLE });
        assert!(battle.plane.body.position.abs().cmplt(corner.abs()).all());
    }
}

#[test]
fn both_weapons_appear_one_unit_ahead_and_bullets_fly_straight() {
    let (mut battle, sideways) = (empty_sky(), Input { steer: Vec2::X, ..IDLE });
    run(&mut battle, sideways, 30);
    battle.tick(Input { fire: true, missiles: true, ..sideways });
    let ahead = battle.plane.body.position + Vec2::Y;
    assert_eq!(
        [battle.bullets[0].position, battle.missiles[0].body.position, battle.missiles[1].body.position],
        [ahead; 3]
    );
    assert_eq!(battle.events, [Event::Fired, Event::Launched]);
    run(&mut battle, sideways, 30);
    assert!(battle.bullets[0].position.x == ahead.x && battle.bullets[0].position.y > ahead.y + 5.0);
    let [left, right] = [0, 1].map(|side| battle.missiles[side].body.position - ahead);
    assert!(left.x < -1.0 && (left.x + right.x).abs() < 1e-4 && left.y == right.y, "{left} {right}");
}

#[test]
fn each_weapon_repeats_at_its_own_cooldown_however_its_key_is_worked() {
    for is_hammered in [false, true] {
        let (mut battle, mut times) = (empty_sky(), [Vec::new(), Vec::new()]);
        for tick in 0..600 {
            let is_down = !is_hammered || tick % 2 == 0;
            battle.tick(Input { fire: is_down, missiles: is_down, ..IDLE });
            for (weapon, event) in [Event::Fired, Event::Launched].iter().enumerate() {
                times[weapon].extend(battle.events.contains(event).then_some(tick));
            }
        }
        assert_eq!(times, COOLDOWNS.map(|gap| (0..600).step_by(gap as usize).collect::<Vec<_>>()));
    }
}

#[test]
fn a_missile_with_no_enemy_thrusts_straight_up() {
    let mut missile = Missile::new(1, Vec2::ZERO, -1.0);
    for _ in 0..ticks(2.0) {
        let climb = missile.body.velocity.y;
        missile.fly(&[]);
        assert!(missile.heading == Vec2::Y && missile.body.velocity.y >= climb);
    }
    assert!(missile.body.velocity.normalize().abs_diff_eq(Vec2::Y, 1e-4));
}

#[test]
fn a_missile_sees_an_enemy_at_squared_distance_999_but_not_at_1000() {
    let (near, far) = (vec2(999f32.sqrt(), 0.0), vec2(30.0, 10.0));
    assert_eq!(far.length_squared(), 1000.0);
    for (position, heading) in [(near, Vec2::X), (far, Vec2::Y)] {
        let mut missile = waiting_missile();
        missile.fly(&[enemy_at(1, position)]);
        assert!(missile.heading.abs_diff_eq(heading, 1e-6), "{position}");
    }
}

#[test]
fn a_missile_looks_only_after_its_delay_and_until_it_finds_one() {
    let (mut missile, close) = (Missile::new(10, Vec2::ZERO, 1.0), [enemy_at(1, vec2(-5.0, 0.0))]);
    (0..DELAY_TICKS).for_each(|_| missile.fly(&close));
    assert!(!missile.has_aimed);
    missile.fly(&close);
    assert!(missile.heading.x < -0.9);

    let (mut missile, distant) = (waiting_missile(), [enemy_at(1, vec2(20.0, 30.0))]);
    let ticks_blind = (0..ticks(2.0)).take_while(|_| (missile.fly(&distant), !missile.has_aimed).1).count();
    assert!((10..100).contains(&ticks_blind) && missile.heading.x > 0.5, "{ticks_blind}");
}

#[test]
fn a_missile_takes_the_nearest_of_those_that_were_there_at_its_launch_and_still_live() {
    let mut battle = empty_sky();
    let muzzle = battle.plane.muzzle();
    let station = |battle: &mut Battle, offset: Vec2| {
        let id = battle.take_id();
        battle.enemies.push(enemy_at(id, muzzle + offset));
    };
    [vec2(9.0, 9.0), vec2(-9.0, 2.0), vec2(5.0, 4.0)]
        .into_iter()
        .for_each(|position| station(&mut battle, position));
    battle.tick(Input { missiles: true, ..IDLE });
    battle.enemies[2].health = 0;
    station(&mut battle, vec2(0.0, 5.0));
    run(&mut battle, IDLE, DELAY_TICKS + 1);
    for (missile, target) in battle.missiles.iter().zip([1, 1]) {
        let direction = (battle.enemies[target].body.position - missile.body.position).normalize();
        assert!(missile.heading.dot(direction) > 0.999, "{missile:?}");
    }
    assert_eq!(battle.missiles.len(), 2);
}

#[test]
fn a_missile_never_aims_again_when_its_target_moves_or_dies() {
    let spot = vec2(-6.0, 8.0);
    for later in [vec![], vec![enemy_at(1, vec2(6.0, 8.0))], vec![enemy_at(2, vec2(2.0, 0.0))]] {
        let mut missile = waiting_missile();
        missile.fly(&[enemy_at(1, spot)]);
        let mut nearest = f32::MAX;
        for _ in 0..ticks(1.5) {
            missile.fly(&later);
            nearest = nearest.min(missile.body.position.distance(spot));
            assert!(missile.heading.abs_diff_eq(spot / 10.0, 1e-6));
        }
        assert!(nearest < 0.5 && missile.body.position.length() > 20.0, "{nearest}");
    }
}

#[test]
fn quick_kills_multiply_their_points_until_the_chain_breaks() {
    let mut battle = empty_sky();
    let mut kill_after = |pause: u32| {
        run(&mut battle, IDLE, pause);
        battle.spawn(Kind::Dart, Vec2::ZERO);
        battle.bullets.push(battle.enemies[0].body);
        battle.enemies[0].body.position.y -= 0.1;
        let before = battle.score;
        battle.tick(IDLE);
        battle.score - before
    };
    let points: Vec<_> = (0..22).map(|_| kill_after(10)).collect();
    assert_eq!([points[3], points[4], points[16], points[21]], [100, 200, 500, 500]);
    assert_eq!(kill_after(COMBO_TICKS), 100);
}

#[test]
fn a_hit_costs_one_life_and_gives_a_respite_and_the_last_ends_the_game() {
    let (mut battle, mut deaths) = (empty_sky(), Vec::new());
    for tick in 0..ticks(20.0) {
        battle.shots.extend([Body { position: battle.plane.body.position, velocity: Vec2::NEG_Y }; 2]);
        battle.tick(Input { fire: true, ..IDLE });
        deaths.extend(battle.events.iter().any(|event| matches!(event, Event::ShotDown(_))).then_some(tick));
    }
    assert_eq!(deaths, [0, ticks(3.5), ticks(7.0)]);
    assert_eq!((battle.lives, battle.outcome, battle.bullets.len()), (0, Some(Outcome::Lost), 0));
}

#[test]
fn nothing_that_leaves_the_arena_is_kept() {
    let mut battle = empty_sky();
    for kind in [Kind::Dart, Kind::Hornet, Kind::Falcon, Kind::Barge] {
        battle.spawn(kind, vec2(9.0, 5.0));
    }
    let mut most = [0; 4];
    for tick in 0..ticks(35.0) {
        battle.lives = 3;
        battle.tick(Input { fire: tick < 500, missiles: tick == 0, steer: Vec2::NEG_X });
        let counts = [battle.bullets.len(), battle.missiles.len(), battle.enemies.len(), battle.shots.len()];
        most = std::array::from_fn(|kind| most[kind].max(counts[kind]));
    }
    assert!(!most.contains(&0));
    assert_eq!(
        [battle.bullets.len(), battle.missiles.len(), battle.enemies.len(), battle.shots.len()],
        [0; 4]
    );
}

#[test]
fn a_scripted_player_flies_through_every_wave_and_beats_the_boss() {
    for seed in 1..=3 {
        let (mut battle, mut pilot) = (Battle::new(0, seed), Pilot::default());
        let (mut waves, mut kinds) = (Vec::new(), [false; 5]);
        while battle.outcome.is_none() && battle.ticks < ticks(600.0) {
            battle.tick(pilot.input(&battle));
            for event in &battle.events {
                match *event {
                    Event::Wave(wave) => waves.push(wave),
                    Event::Wrecked { kind, .. } => kinds[kind as usize] = true,
                    _ => {}
                }
            }
        }
        assert_eq!(
            (battle.outcome, waves, kinds),
            (Some(Outcome::Won), (0..8).collect(), [true; 5]),
            "{seed}"
        );
    }
}

#[test]
fn a_player_who_only_holds_the_triggers_loses() {
    let mut battle = Battle::new(0, 1);
    run(&mut battle, Input { fire: true, missiles: true, ..IDLE }, ticks(150.0));
    assert_eq!(battle.outcome, Some(Outcome::Lost));
}
