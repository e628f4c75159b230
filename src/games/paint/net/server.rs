//! The server. It owns the match, seats people and bots, and accepts only inputs from clients. It has no
//! socket.

use std::collections::{BTreeMap, VecDeque};

use super::TIMEOUT_TICKS;
use super::message::{Names, Reply, Request, Update};
use crate::games::paint::rules::{
    Bot, Event, Game, Grid, Input, Lesson, MatchConfig, Phase, SEATS, Seat, Skill, State, TILES, ticks,
};

pub(super) const TICKS_PER_UPDATE: u32 = 3;
/// The pause between the end of a match and the start of the next.
pub(crate) const INTERMISSION_TICKS: u32 = ticks(10.0);
/// Rate limits: a client may send one message and take one step per tick, with bursts of up to this many.
pub(super) const MESSAGE_BURST: u32 = 60;
pub(super) const STEP_BURST: u32 = 30;
const MAX_STEPS_PER_TICK: usize = 2;
/// A larger update delays the next one, which bounds the bandwidth to each client.
const BYTES_PER_UPDATE: usize = 500;
/// With more changed tiles than this, the whole grid is sent.
pub(super) const MAX_CHANGES: usize = 255;
/// An event is resent for this many updates. An update holds at most `MAX_EVENTS`, and a snapshot half as
/// many.
const EVENT_RESENDS: u64 = 40;
pub(super) const MAX_EVENTS: usize = 64;

pub(super) type PeerId = u64;

/// The options that the host chooses.
#[derive(Clone, Debug)]
pub(crate) struct HostOptions {
    pub config: MatchConfig,
    pub skill: Skill,
    /// The first match's seed. Each later match adds 1.
    pub seed: u32,
    /// The password, or empty for none.
    pub password: String,
}

/// What the server reports to whoever runs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ServerEvent {
    Joined(Seat, String),
    /// A player left. The number counts their messages that were dropped.
    Left(Seat, String, u64),
    Ended {
        winner: Option<Seat>,
        scores: [u16; SEATS],
    },
}

#[derive(Default)]
struct Peer {
    seat: Option<Seat>,
    silent_ticks: u32,
    /// How much of `MESSAGE_BURST` and `STEP_BURST` is used up.
    messages_spent: u32,
    steps_spent: u32,
    dropped: u64,
    /// Inputs still to apply, and the sequence number of the newest.
    queue: VecDeque<Input>,
    received: u64,
    seen: u64,
    next_update: u64,
}

pub(super) struct Server {
    options: HostOptions,
    pub game: Game,
    /// While there is a lesson, the bots wait.
    pub lesson: Option<Lesson>,
    bots: [Bot; SEATS],
    round: u32,
    is_next_match_wanted: bool,
    peers: BTreeMap<PeerId, Peer>,
    names: Names,
    ticks: u64,
    /// The number of the latest update, and of the updates in which each tile and the names last changed.
    update: u64,
    tiles_since: Vec<u64>,
    names_since: u64,
    sent_grid: Grid,
    events: VecDeque<(u64, Event)>,
    /// Output for the caller to take: messages to send, connections to close, and events to report.
    pub outbox: Vec<(PeerId, Vec<u8>)>,
    pub disconnected: Vec<PeerId>,
    pub server_events: Vec<ServerEvent>,
}

fn new_match(options: &HostOptions, round: u32) -> (Game, [Bot; SEATS]) {
    let seed = options.seed.wrapping_add(round);
    (
        Game::new(options.config, Grid::generate(seed)),
        std::array::from_fn(|seat| Bot::new(seat, options.skill, seed)),
    )
}

impl Server {
    pub fn new(options: HostOptions) -> Self {
        let (game, bots) = new_match(&options, 0);
        Self {
            sent_grid: game.state.grid.clone(),
            options,
            game,
            lesson: None,
            bots,
            round: 0,
            is_next_match_wanted: false,
            peers: BTreeMap::new(),
            names: Names::default(),
            ticks: 0,
            update: 0,
            tiles_since: vec![1; TILES],
            names_since: 1,
            events: VecDeque::new(),
            outbox: Vec::new(),
            disconnected: Vec::new(),
            server_events: Vec::new(),
        }
    }

    pub fn ask_for_next_match(&mut self) {
        self.is_next_match_wanted = true;
    }

    fn next_match(&mut self) {
        self.round = self.round.wrapping_add(1);
        (self.game, self.bots) = new_match(&self.options, self.round);
        self.lesson = None;
        self.events.clear();
    }

    pub fn has_no_peers(&self) -> bool {
        self.peers.is_empty()
    }

    pub fn connect(&mut self, id: PeerId) {
        self.peers.entry(id).or_default();
    }

    /// Removes a peer, and gives its seat back to the bot. When the last player leaves, a new match is set
    /// up.
    pub fn disconnect(&mut self, id: PeerId) {
        self.disconnected.push(id);
        let Some(Peer { seat: Some(seat), dropped, .. }) = self.peers.remove(&id) else { return };
        self.server_events.push(ServerEvent::Left(
            seat,
            self.names[seat].take().unwrap_or_default(),
            dropped,
        ));
        self.names_since = self.update + 1;
        if self.names.iter().all(Option::is_none) {
            self.next_match();
        }
    }

    pub fn receive(&mut self, id: PeerId, bytes: &[u8]) {
        let Some(mut peer) = self.peers.remove(&id) else { return };
        let is_taken = peer.messages_spent < MESSAGE_BURST && {
            peer.messages_spent += 1;
            Request::decode(bytes).is_some_and(|request| self.handle(id, &mut peer, request))
        };
        peer.dropped += u64::from(!is_taken);
        self.peers.insert(id, peer);
    }

    /// Handles a request. Returns false if it was ignored.
    fn handle(&mut self, id: PeerId, peer: &mut Peer, request: Request) -> bool {
        match request {
            Request::Inputs { seen, last, inputs } => {
                peer.seat.is_some() && seen <= self.update && peer.take_inputs(seen, last, &inputs)
            }
            Request::Hello(_) if peer.seat.is_some() => true,
            // It may ask again until a seat is free.
            Request::Hello(name) => {
                peer.silent_ticks = 0;
                peer.seat = self.admit(name);
                self.outbox.extend(peer.seat.is_none().then(|| (id, Reply::Full.encode())));
                true
            }
        }
    }

    fn admit(&mut self, name: String) -> Option<Seat> {
        let seat = self.names.iter().position(Option::is_none)?;
        self.server_events.push(ServerEvent::Joined(seat, name.clone()));
        self.names[seat] = Some(name);
        self.names_since = self.update + 1;
        Some(seat)
    }

    pub fn tick(&mut self) {
        self.ticks += 1;
        if std::mem::take(&mut self.is_next_match_wanted) {
            self.next_match();
        }
        let mut silent = Vec::new();
        for (&id, peer) in &mut self.peers {
            peer.silent_ticks += 1;
            peer.messages_spent = peer.messages_spent.saturating_sub(1);
            peer.steps_spent = peer.steps_spent.saturating_sub(1);
            silent.extend((peer.silent_ticks > TIMEOUT_TICKS).then_some(id));
        }
        silent.into_iter().for_each(|id| self.disconnect(id));
        if self.names.iter().any(Option::is_some) {
            self.play();
            if self.ticks.is_multiple_of(TICKS_PER_UPDATE.into()) {
                self.send_updates();
            }
        }
    }

    fn play(&mut self) {
        // Each seat in turn acts first, so that none wins every race.
        let first = self.game.state.clock as usize;
        for seat in (first..first + SEATS).map(|turn| turn % SEATS) {
            match self.peers.values_mut().find(|peer| peer.seat == Some(seat)) {
                Some(peer) => peer.act(seat, &mut self.game),
                None if self.lesson.is_some() => {}
                None => {
                    let input = self.bots[seat].input(&self.game.state);
                    self.game.act(seat, input);
                }
            }
        }
        self.game.tick();
        self.lesson = self.lesson.and_then(|lesson| lesson.tick(&mut self.game.state));
        match self.game.state {
            State { phase: Phase::Over(winner), clock: 0, players, .. } => {
                self.server_events
                    .push(ServerEvent::Ended { winner, scores: players.map(|player| player.score) });
            }
            State { phase: Phase::Over(_), clock: INTERMISSION_TICKS.., .. } => self.next_match(),
            _ => {}
        }
    }

    fn send_updates(&mut self) {
        self.update += 1;
        let (number, state) = (self.update, &self.game.state);
        state.grid.changes(&self.sent_grid).for_each(|index| self.tiles_since[index] = number);
        self.sent_grid.clone_from(&state.grid);
        self.events.extend(self.game.events.drain(..).map(|event| (number, event)));
        self.events.retain(|&(since, _)| number - since < EVENT_RESENDS);

        for (&id, peer) in self.peers.iter_mut().filter(|(_, peer)| peer.next_update <= number) {
            let Some(seat) = peer.seat else { continue };
            let unseen = (0..TILES).filter(|&index| self.tiles_since[index] > peer.seen);
            let changes: Vec<_> =
                unseen.take(MAX_CHANGES + 1).map(|index| (Grid::cell(index), state.grid.at(index))).collect();
            let sends_full_grid = changes.len() > MAX_CHANGES;
            let area = if sends_full_grid { MAX_EVENTS / 2 } else { MAX_EVENTS };
            let latest = self.events.iter().skip(self.events.len().saturating_sub(area));
            let events = latest.filter(|&&(since, _)| since > peer.seen);
            let update = Update {
                number,
                seat,
                applied: peer.received - peer.queue.len() as u64,
                round: self.round,
                teleport_base: state.config.teleport_base,
                phase: state.phase,
                clock: state.clock,
                players: state.players,
                mines: state.mines.clone(),
                full_grid: sends_full_grid.then(|| state.grid.clone()),
                changes: if sends_full_grid { Vec::new() } else { changes },
                names: (self.names_since > peer.seen).then(|| self.names.clone()),
                events: events.map(|&(since, event)| ((number - since) as u8, event)).collect(),
            };
            let bytes = Reply::Update(Box::new(update)).encode();
            peer.next_update = number + bytes.len().div_ceil(BYTES_PER_UPDATE) as u64;
            self.outbox.push((id, bytes));
        }
    }
}

impl Peer {
    /// Queues the inputs that are new. Returns whether there were any.
    fn take_inputs(&mut self, seen: u64, last: u64, inputs: &[Input]) -> bool {
        if last <= self.received {
            return false;
        }
        let new = (last - self.received).min(inputs.len() as u64) as usize;
        self.queue.extend(&inputs[inputs.len() - new..]);
        // Drop the oldest steps rather than play them late, but keep their button presses.
        while self.queue.len() > STEP_BURST as usize
            && let Some(lost) = self.queue.pop_front()
        {
            self.queue[0].lays_mine |= lost.lays_mine;
            self.queue[0].teleports |= lost.teleports;
        }
        self.received = last;
        self.seen = self.seen.max(seen);
        self.silent_ticks = 0;
        true
    }

    /// Applies queued inputs. Late ones may catch up, but never to more steps than there have been ticks.
    fn act(&mut self, seat: Seat, game: &mut Game) {
        for _ in 0..MAX_STEPS_PER_TICK {
            if self.steps_spent < STEP_BURST
                && let Some(input) = self.queue.pop_front()
            {
                self.steps_spent += u32::from(input != Input::default());
                game.act(seat, input);
            }
        }
    }
}
