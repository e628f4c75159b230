//! Honest clients, over good links and bad.

use super::*;

/// 80 to 250 ms there and back, out of order, with a fifth lost each way.
const STORM: Weather = Weather { delay: 5, jitter: 10, percent_lost: 20 };

/// Checks what one client shows from tick to tick.
#[derive(Default)]
struct Watcher {
    before: Option<Picture>,
    snaps: u32,
    effects: u32,
    thefts: u32,
}

impl Watcher {
    fn watch(&mut self, client: &mut Client) {
        let Some(now) = client.picture() else { return };
        let events: Vec<_> = client.events.drain(..).collect();
        self.effects +=
            events.iter().filter(|event| matches!(event, Event::Teleported { .. })).count() as u32;
        self.thefts += events.iter().filter(|event| matches!(event, Event::Stolen { .. })).count() as u32;
        let Some(before) = self.before.replace(now.clone()) else { return };
        for seat in 0..SEATS {
            let told = now.state.players[seat];
            if told.teleports != before.state.players[seat].teleports {
                assert!(now.places[seat].distance(told.place) < 0.1, "seat {seat} is shown on its way");
                let is_its_effect =
                    |event: &Event| matches!(event, Event::Teleported { seat: who, .. } if *who == seat);
                assert!(events.iter().any(is_its_effect), "seat {seat} at {}: {events:?}", now.state.clock);
                self.snaps += 1;
            } else {
                let moved = now.places[seat].distance(before.places[seat]);
                assert!(moved < 1.9, "seat {seat} went a teleport's length with none");
            }
        }
    }
}

#[test]
fn through_delay_loss_and_reordering_all_end_with_the_same_tiles_and_mines_and_no_teleport_slides() {
    let (mut party, mut watchers) = (Party::new(""), <[Watcher; 3]>::default());
    ["first", "second"].into_iter().for_each(|name| party.invite(name, "", STORM));
    let mut tick = 0;
    while tick < ticks(70.0) || !party.state().mines.iter().any(|mine| mine.is_stolen) {
        if tick == ticks(35.0) {
            party.invite("late", "", STORM);
        }
        party.run(1, Guest::play);
        watchers
            .iter_mut()
            .zip(&mut party.guests)
            .for_each(|(watcher, guest)| watcher.watch(&mut guest.client));
        tick += 1;
        assert!(!matches!(party.state().phase, Phase::Over(_)), "the match ended at tick {tick}");
    }
    // The match is stopped with its mines in place, and the storm goes on.
    let players = party.state().players;
    (party.state().phase, party.state().clock) = (Phase::Over(None), 0);
    for _ in 0..ticks(1.0) {
        party.run(1, Guest::tick);
        watchers
            .iter_mut()
            .zip(&mut party.guests)
            .for_each(|(watcher, guest)| watcher.watch(&mut guest.client));
    }
    let truth = party.state().clone();
    for guest in &party.guests {
        let known = guest.client.confirmed().unwrap();
        assert_eq!((&known.grid, &known.mines, known.players), (&truth.grid, &truth.mines, truth.players));
        assert!(guest.relay.bytes_to_client < 30_000 * (tick / 120) as usize);
    }
    let [teleports, thefts] = [|player: Player| player.teleports, |player: Player| player.thefts]
        .map(|count| players.map(count).map(u32::from).iter().sum::<u32>());
    assert!(
        thefts >= 5 && watchers[2].snaps >= 3 && players.iter().all(|player| player.score > 60),
        "{players:?}"
    );
    assert_eq!(
        [0, 1].map(|early| (watchers[early].effects, watchers[early].thefts)),
        [(teleports, thefts); 2]
    );
}

#[test]
fn a_long_teleport_is_never_shown_between_its_ends_and_a_walk_is_shown_smoothly() {
    let mut party = Party::new("");
    (0..2).for_each(|_| party.invite("", "", STORM));
    party.run(COUNTDOWN + ZONE_TIME + ticks(2.0), Guest::tick);
    let seat = party.guests[0].client.predicted().unwrap().0;
    // Along the rim, which has no obstacles.
    (party.state().setup.teleport_base, party.state().players[seat].place) = (40, Vec2::splat(0.5));
    party.run(ticks(1.0), Guest::tick);
    let mut shown = [Vec::new(), Vec::new()];
    for tick in 0..ticks(2.0) {
        party.guests[0].client.steer(Input { teleports: tick == ticks(1.0), ..Input::toward(Vec2::X) });
        party.run(1, Guest::tick);
        (0..2).for_each(|guest| {
            shown[guest].push(party.guests[guest].client.picture().unwrap().places[seat].x)
        });
    }
    for mut columns in shown {
        assert!(
            columns.iter().all(|x| !(8.0..40.0).contains(x)) && columns[columns.len() - 1] > 40.0,
            "{columns:?}"
        );
        columns.dedup();
        assert!(columns.len() > ticks(2.0) as usize / 3, "more places than there were updates");
    }
}

#[test]
fn walking_answers_in_one_tick_and_the_server_agrees_later() {
    let mut party = Party::new("");
    party.invite("", "", Weather { delay: 18, ..CALM });
    party.run(COUNTDOWN + ticks(1.5), Guest::tick);
    let (start, mut shown) = (party.state().players[0].place, Vec::new());
    for tick in 0..ticks(1.5) {
        party.guests[0].client.steer(Input::toward(if tick < ticks(0.7) { Vec2::X } else { Vec2::ZERO }));
        party.run(1, Guest::tick);
        shown.push(party.guests[0].client.picture().unwrap().places[0]);
        assert!(tick > 15 || party.state().players[0].place == start);
    }
    assert!(shown[0].x > start.x && shown.is_sorted_by_key(|place| place.x));
    assert_eq!(shown[ticks(0.7) as usize], party.state().players[0].place);
}

#[test]
fn a_wrong_password_a_full_server_and_a_port_in_use_each_say_so() {
    let mut party = Party::new("clé");
    assert_eq!(
        ["", "cle", "CLÉ"].map(|guess| party.admit("", guess)),
        [const { Some(Trouble::WrongPassword) }; 3]
    );
    assert_eq!(
        ["clé", " clé\r\n", "cle\u{301}", "\u{FEFF}clé"].map(|typed| party.admit("", typed)),
        [const { None }; 4]
    );
    assert_eq!(party.admit("", "clé"), Some(Trouble::Full));
    drop(party.guests.remove(4).line);
    party.run(PATIENCE + 5, Guest::tick);
    assert_eq!(party.admit("", "clé"), None);
    let address = party.host.address().unwrap();
    assert_eq!(Host::listen(terms(""), address).err(), Some(Trouble::PortInUse(address.port())));
}

#[test]
fn another_version_is_told_the_servers() {
    let mut party = Party::new("");
    party.invite("", "", CALM);
    party.run(ticks(0.2), |Guest { line, client, relay, .. }| {
        line.send(Request::Foreign(message::VERSION + 1).encode());
        relay.tick();
        line.receive(|message| client.receive(message));
    });
    assert_eq!(
        (party.guests[0].client.trouble.clone(), party.news),
        (Some(Trouble::Version(message::VERSION)), vec![])
    );
    assert!(Trouble::Version(7).explained().contains("version 7"));
}

#[test]
fn whoever_drops_out_is_told_so_and_a_bot_plays_on_for_them() {
    let mut party = Party::new("");
    assert_eq!(["stays", "drops"].map(|name| party.admit(name, "")), [None, None]);
    party.guests[1].relay.weather.percent_lost = 100;
    party.invite("unheard", "", Weather { percent_lost: 100, ..CALM });
    party.run(PATIENCE - 10, Guest::tick);
    assert!(party.state().players[1].score == 25 && party.guests[1].client.picture().unwrap().is_stalled);
    party.run(ticks(4.0), Guest::tick);
    let troubles: Vec<_> = party.guests.iter().map(|guest| guest.client.trouble.clone()).collect();
    assert_eq!(troubles, [None, Some(Trouble::Lost), Some(Trouble::NoAnswer)]);
    assert_eq!(party.guests[0].client.picture().unwrap().names, [Some("stays".to_owned()), None, None, None]);
    assert!(party.state().players[1].score > 30);

    let Party { host, mut guests, .. } = party;
    drop(host);
    (0..3).for_each(|_| guests[0].tick());
    assert_eq!(guests[0].client.trouble, Some(Trouble::Closed));
}

#[test]
fn a_server_waits_for_its_first_player_and_then_matches_follow_one_another() {
    let mut party = Party::new("");
    party.run(ticks(3.0), Guest::tick);
    assert_eq!((party.state().phase, party.state().clock), (Phase::Countdown, 0));
    party.invite("", "", STORM);
    party.run(ticks(8.0), Guest::tick);
    party.state().clock = MATCH_TIME;
    party.run(INTERMISSION + OVERTIME / 10, Guest::tick);
    assert!(
        matches!(party.news[..], [News::Joined(0, _), News::Ended { winner: Some(1..), .. }]),
        "{:?}",
        party.news
    );
    let known = party.guests[0].client.confirmed().unwrap();
    assert_eq!((known.phase, &known.grid), (Phase::Countdown, &Grid::generate(terms("").seed + 1)));
}

#[test]
fn a_solo_game_waits_for_its_frames_and_a_hosted_one_runs_with_none() {
    let clock = |session: &Session| session.with_client(|client| client.picture().unwrap().state.clock);
    let solo = Session::solo(terms(""), "");
    let began = clock(&solo);
    let hosted = Session::host(terms("x"), "host", (Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let address = hosted.listening.unwrap();
    let guest = Session::join(&address.to_string(), Hello::new("guest", "x").unwrap()).unwrap();
    guest.wait_for_a_seat().unwrap();
    let wait_until = |has_happened: &dyn Fn() -> bool| {
        assert!((0..9000).any(|_| has_happened() || (std::thread::sleep(udp::TICK), false).1));
    };
    wait_until(&|| clock(&guest) > 60 && clock(&hosted) > 60);
    assert_eq!(clock(&solo), began);
    solo.advance(30);
    assert_eq!(clock(&solo), began + 30);

    drop(guest);
    wait_until(&|| hosted.with_client(|client| client.picture().unwrap().names[1].is_none()));
    drop(hosted);
    assert!(Host::listen(terms(""), address).is_ok());
}

#[test]
fn steering_that_no_frame_renews_is_let_go() {
    let solo = Session::solo(Terms { skill: Skill::Easy, ..terms("") }, "");
    let place = || solo.with_client(|client| client.picture().unwrap().places[0]);
    solo.advance(COUNTDOWN);
    solo.with_client(|client| client.steer(Input::toward(Vec2::X * 0.5)));
    let places = [0, ticks(0.6), ticks(0.3)].map(|ticks| (solo.advance(ticks), place()).1);
    assert!(places[0].x < places[1].x && places[1] == places[2], "{places:?}");
}
