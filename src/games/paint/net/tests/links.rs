//! Honest clients, over good links and bad.

use super::*;

/// A round trip of 80 to 250 ms, with reordering and 20% loss each way.
const BAD_LINK: LinkQuality = LinkQuality { delay: 5, jitter: 10, percent_lost: 20 };

/// Checks what one client shows from tick to tick.
#[derive(Default)]
struct Watcher {
    before: Option<RenderState>,
    snaps: u32,
    effects: u32,
    thefts: u32,
}

impl Watcher {
    fn watch(&mut self, client: &mut Client) {
        let Some(now) = client.render_state(1.0) else { return };
        let events: Vec<_> = client.events.drain(..).collect();
        self.effects +=
            events.iter().filter(|event| matches!(event, Event::Teleported { .. })).count() as u32;
        self.thefts += events.iter().filter(|event| matches!(event, Event::Stolen { .. })).count() as u32;
        let Some(before) = self.before.replace(now.clone()) else { return };
        for seat in 0..SEATS {
            let sent_grid = now.state.players[seat];
            if sent_grid.teleports != before.state.players[seat].teleports {
                assert!(
                    now.positions[seat].distance(sent_grid.position) < 0.1,
                    "seat {seat} is shown on its way"
                );
                let is_its_effect =
                    |event: &Event| matches!(event, Event::Teleported { seat: who, .. } if *who == seat);
                assert!(events.iter().any(is_its_effect), "seat {seat} at {}: {events:?}", now.state.clock);
                self.snaps += 1;
            } else {
                let moved = now.positions[seat].distance(before.positions[seat]);
                assert!(moved < 1.9, "seat {seat} went a teleport's length with none");
            }
        }
    }
}

#[test]
fn through_delay_loss_and_reordering_all_end_with_the_same_tiles_and_mines_and_no_teleport_slides() {
    let (mut network, mut watchers) = (Network::new(""), <[Watcher; 3]>::default());
    ["first", "second"].into_iter().for_each(|name| network.invite(name, "", BAD_LINK));
    let mut tick = 0;
    while tick < ticks(70.0) || !network.state().mines.iter().any(|mine| mine.is_stolen) {
        if tick == ticks(35.0) {
            network.invite("late", "", BAD_LINK);
        }
        network.run(1, RelayedClient::play);
        watchers
            .iter_mut()
            .zip(&mut network.guests)
            .for_each(|(watcher, guest)| watcher.watch(&mut guest.client));
        tick += 1;
        assert!(!matches!(network.state().phase, Phase::Over(_)), "the match ended at tick {tick}");
    }
    // The match is stopped with its mines in place, and the link stays bad.
    let players = network.state().players;
    (network.state().phase, network.state().clock) = (Phase::Over(None), 0);
    for _ in 0..ticks(1.0) {
        network.run(1, RelayedClient::tick);
        watchers
            .iter_mut()
            .zip(&mut network.guests)
            .for_each(|(watcher, guest)| watcher.watch(&mut guest.client));
    }
    let truth = network.state().clone();
    for guest in &network.guests {
        let synced = guest.client.confirmed().unwrap();
        assert_eq!((&synced.grid, &synced.mines, synced.players), (&truth.grid, &truth.mines, truth.players));
        assert!(guest.relay.bytes_to_client < 30_000 * (tick / 120) as usize);
    }
    let [teleports, thefts] = [|player: Player| player.teleports, |player: Player| player.thefts]
        .map(|count| players.map(count).map(u32::from).iter().sum::<u32>());
    assert!(
        thefts >= 5 && watchers[2].snaps >= 3 && players.iter().all(|player| player.experience > 300),
        "{players:?}"
    );
    assert_eq!(
        [0, 1].map(|early| (watchers[early].effects, watchers[early].thefts)),
        [(teleports, thefts); 2]
    );
}

#[test]
fn a_long_teleport_is_never_shown_between_its_ends_and_a_walk_is_shown_smoothly() {
    let mut network = Network::new("");
    (0..2).for_each(|_| network.invite("", "", BAD_LINK));
    network.run(COUNTDOWN_TICKS + ZONE_TICKS + ticks(2.0), RelayedClient::tick);
    let seat = network.guests[0].client.predicted().unwrap().0;
    // Along the rim, which has no obstacles.
    (network.state().config.teleport_base, network.state().players[seat].position) = (40, Vec2::splat(0.5));
    network.run(ticks(1.0), RelayedClient::tick);
    let mut shown = [Vec::new(), Vec::new()];
    for tick in 0..ticks(2.0) {
        network.guests[0].client.steer(Input { teleports: tick == ticks(1.0), ..Input::toward(Vec2::X) });
        network.run(1, RelayedClient::tick);
        (0..2).for_each(|guest| {
            shown[guest].push(network.guests[guest].client.render_state(1.0).unwrap().positions[seat].x)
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
    let mut network = Network::new("");
    network.invite("", "", LinkQuality { delay: 18, ..PERFECT_LINK });
    network.run(COUNTDOWN_TICKS + ticks(1.5), RelayedClient::tick);
    let (start, mut shown) = (network.state().players[0].position, Vec::new());
    for tick in 0..ticks(1.5) {
        network.guests[0].client.steer(Input::toward(if tick < ticks(0.7) { Vec2::X } else { Vec2::ZERO }));
        network.run(1, RelayedClient::tick);
        shown.push(network.guests[0].client.render_state(1.0).unwrap().positions[0]);
        assert!(tick > 15 || network.state().players[0].position == start);
    }
    assert!(shown[0].x > start.x && shown.is_sorted_by_key(|position| position.x));
    assert_eq!(shown[ticks(0.7) as usize], network.state().players[0].position);
}

#[test]
fn a_wrong_password_a_full_server_and_a_port_in_use_each_say_so() {
    let mut network = Network::new("clé");
    assert_eq!(
        ["", "cle", "CLÉ"].map(|guess| network.admit("", guess)),
        [const { Some(NetError::WrongPassword) }; 3]
    );
    assert_eq!(
        ["clé", " clé\r\n", "cle\u{301}", "\u{FEFF}clé"].map(|typed| network.admit("", typed)),
        [const { None }; 4]
    );
    network.admit("", "clé");
    network.run(client::SEAT_WAIT_TICKS, RelayedClient::tick);
    assert_eq!(network.guests[7].client.error, Some(NetError::Full));
    let address = network.host.address().unwrap();
    assert_eq!(Host::listen(options(""), address).err(), Some(NetError::PortInUse(address.port())));
}

#[test]
fn whoever_drops_out_is_told_so_and_a_bot_plays_on_for_them() {
    let mut network = Network::new("");
    assert_eq!(["stays", "drops"].map(|name| network.admit(name, "")), [None, None]);
    network.guests[1].relay.quality.percent_lost = 100;
    network.invite("unheard", "", LinkQuality { percent_lost: 100, ..PERFECT_LINK });
    network.run(TIMEOUT_TICKS - 10, RelayedClient::tick);
    assert!(
        network.state().players[1].score == 25
            && network.guests[1].client.render_state(1.0).unwrap().is_stalled
    );
    network.run(ticks(4.0), RelayedClient::tick);
    let errors: Vec<_> = network.guests.iter().map(|guest| guest.client.error.clone()).collect();
    assert_eq!(errors, [None, Some(NetError::Lost), Some(NetError::NoAnswer)]);
    assert_eq!(
        network.guests[0].client.render_state(1.0).unwrap().names,
        [Some("stays".to_owned()), None, None, None]
    );
    assert!(network.state().players[1].score > 30);

    let Network { host, mut guests, .. } = network;
    drop(host);
    (0..3).for_each(|_| guests[0].tick());
    assert_eq!(guests[0].client.error, Some(NetError::Closed));
}

#[test]
fn a_server_waits_for_its_first_player_and_then_matches_follow_one_another() {
    let mut network = Network::new("");
    network.run(ticks(3.0), RelayedClient::tick);
    assert_eq!((network.state().phase, network.state().clock), (Phase::Countdown, 0));
    network.invite("", "", BAD_LINK);
    network.run(ticks(8.0), RelayedClient::tick);
    network.state().clock = MATCH_TICKS;
    network.run(INTERMISSION_TICKS + OVERTIME_TICKS / 10, RelayedClient::tick);
    assert!(
        matches!(
            network.server_events[..],
            [ServerEvent::Joined(0, _), ServerEvent::Ended { winner: Some(1..), .. }]
        ),
        "{:?}",
        network.server_events
    );
    let synced = network.guests[0].client.confirmed().unwrap();
    assert_eq!((synced.phase, &synced.grid), (Phase::Countdown, &Grid::generate(options("").seed + 1)));
}

#[test]
fn a_solo_game_waits_for_its_frames_and_a_hosted_one_runs_with_none() {
    let clock =
        |session: &Session| session.with_client(|client| client.render_state(1.0).unwrap().state.clock);
    let solo = Session::solo(options(""), "");
    let began = clock(&solo);
    let hosted = Session::host(options("x"), "host", (Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let address = hosted.listening.unwrap();
    let guest = Session::join(&address.to_string(), Hello::new("guest", "x").unwrap()).unwrap();
    guest.wait_for_a_seat(|| ()).unwrap();
    let wait_until = |has_happened: &dyn Fn() -> bool| {
        assert!((0..9000).any(|_| has_happened() || (std::thread::sleep(udp::TICK), false).1));
    };
    wait_until(&|| clock(&guest) > 60 && clock(&hosted) > 60);
    assert_eq!(clock(&solo), began);
    solo.advance(30);
    assert_eq!(clock(&solo), began + 30);

    drop(guest);
    wait_until(&|| hosted.with_client(|client| client.render_state(1.0).unwrap().names[1].is_none()));
    drop(hosted);
    assert!(Host::listen(options(""), address).is_ok());
}

#[test]
fn steering_that_no_frame_renews_is_let_go() {
    let solo = Session::solo(HostOptions { skill: Skill::Easy, ..options("") }, "");
    let position = || solo.with_client(|client| client.render_state(1.0).unwrap().positions[0]);
    solo.advance(COUNTDOWN_TICKS);
    solo.with_client(|client| client.steer(Input::toward(Vec2::X * 0.5)));
    let positions = [0, ticks(0.6), ticks(0.3)].map(|ticks| (solo.advance(ticks), position()).1);
    assert!(positions[0].x < positions[1].x && positions[1] == positions[2], "{positions:?}");
}

#[test]
fn whoever_joins_at_once_after_a_crash_waits_for_the_seat_and_gets_it() {
    let mut network = Network::new("");
    (0..SEATS).for_each(|_| assert_eq!(network.admit("", ""), None));
    // Nothing more comes from it, not even a goodbye.
    network.guests[2].relay.quality.percent_lost = 100;
    assert_eq!(network.admit("back", ""), None);
    assert!(network.guests[4].client.is_waiting_for_a_seat());
    network.run(TIMEOUT_TICKS, RelayedClient::tick);
    assert_eq!(network.guests[4].client.predicted().map(|(seat, _)| seat), Some(2));
    network.run(client::SEAT_WAIT_TICKS, RelayedClient::tick);
    assert_eq!(network.guests[4].client.error, None);
}

#[test]
fn every_address_of_a_name_is_tried_and_only_one_is_joined() {
    let mute = std::net::UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let mut network = Network::new("");
    let (server, mut client) = (network.host.address().unwrap(), Client::default());
    let mut socket = ClientSocket::to(&[mute.local_addr().unwrap(), server, server], "").unwrap();
    for _ in 0..ticks(0.5) {
        socket.tick(&mut client);
        network.run(1, RelayedClient::tick);
    }
    assert!(client.is_seated());
    assert_eq!(network.server_events, [ServerEvent::Joined(0, String::new())]);
}

#[test]
fn at_144_frames_a_second_every_walking_player_moves_in_every_frame() {
    let solo = Session::solo(options(""), "");
    solo.advance(COUNTDOWN_TICKS + ticks(0.2));
    let (mut clock, mut positions) = (crate::base::clock::TickClock::default(), Vec::new());
    for _ in 0..40 {
        solo.with_client(|client| client.steer(Input::toward(Vec2::X)));
        solo.advance(clock.advance(std::time::Duration::from_secs(1) / 144));
        positions.push(solo.render_state(clock.fraction()).unwrap().positions);
    }
    for seat in 0..SEATS {
        let steps: Vec<f32> =
            positions[4..].windows(2).map(|pair| pair[0][seat].distance(pair[1][seat])).collect();
        assert!(steps.iter().all(|step| (0.02..0.04).contains(step)), "{seat}: {steps:?}");
    }
}
