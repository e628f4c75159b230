//! The server: it owns the match, seats people and bots, and believes only inputs. It knows no socket.

use std::collections::{BTreeMap, VecDeque};

use super::PATIENCE;
use super::message::{Hello, Names, Refusal, Reply, Request, Update, VERSION};
use crate::games::paint::rules::{
    Bot, Event, Game, Grid, Input, Phase, SEATS, Seat, Setup, Skill, State, TILES, ticks,
};

pub(super) const TICKS_AN_UPDATE: u32 = 3;
/// Between the end of a match and the next.
pub(crate) const INTERMISSION: u32 = ticks(10.0);
/// A client earns a message and a step in each tick, and can save up this many of each.
pub(super) const SAVED_MESSAGES: u32 = 60;
pub(super) const SAVED_STEPS: u32 = 30;
const MAX_STEPS_PER_TICK: usize = 2;
/// A larger update is followed by a gap, which bounds what a client is sent.
const BYTES_AN_UPDATE: usize = 500;
/// With more than this, the whole grid is sent.
pub(super) const MAX_CHANGES: usize = 255;
/// An event is repeated for this many updates, among this many at most, or half as many in a snapshot.
const EVENT_LIFE: u64 = 40;
pub(super) const MAX_EVENTS: usize = 64;

pub(super) type PeerId = u64;

/// What the host decides.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub setup: Setup,
    pub skill: Skill,
    /// Of the first match. Each later one adds 1.
    pub seed: u32,
    /// Empty for none.
    pub password: String,
}

/// For whoever runs the server to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum News {
    Joined(Seat, String),
    /// With how many of their messages were dropped.
    Left(Seat, String, u64),
    Ended {
        winner: Option<Seat>,
        scores: [u16; SEATS],
    },
}

#[derive(Default)]
struct Peer {
    /// `None` until they have greeted. A connection gets one answer, so one guess at the password.
    answer: Option<Result<Seat, Refusal>>,
    silence: u32,
    /// Of what they can save up.
    messages_spent: u32,
    steps_spent: u32,
    dropped: u64,
    /// Inputs still to apply, and the number of the last.
    queue: VecDeque<Input>,
    received: u64,
    seen: u64,
    next_update: u64,
}

pub(super) struct Server {
    terms: Terms,
    pub game: Game,
    bots: [Bot; SEATS],
    round: u32,
    peers: BTreeMap<PeerId, Peer>,
    names: Names,
    ticks: u64,
    /// The number of the latest update, and of the first that had each tile and the names as they are.
    update: u64,
    tiles_since: Vec<u64>,
    names_since: u64,
    told: Grid,
    events: VecDeque<(u64, Event)>,
    /// These three are for the caller to take.
    pub outbox: Vec<(PeerId, Vec<u8>)>,
    pub dismissed: Vec<PeerId>,
    pub news: Vec<News>,
}

fn new_match(terms: &Terms, round: u32) -> (Game, [Bot; SEATS]) {
    let seed = terms.seed.wrapping_add(round);
    (
        Game::new(terms.setup, Grid::generate(seed)),
        std::array::from_fn(|seat| Bot::new(seat, terms.skill, seed)),
    )
}

/// Takes as long wherever the first difference is.
fn is_same_secret(one: &str, other: &str) -> bool {
    one.bytes().zip(other.bytes()).fold(u8::from(one.len() != other.len()), |sum, (a, b)| sum | (a ^ b)) == 0
}

impl Server {
    pub fn new(terms: Terms) -> Self {
        let (game, bots) = new_match(&terms, 0);
        Self {
            told: game.state.grid.clone(),
            terms,
            game,
            bots,
            round: 0,
            peers: BTreeMap::new(),
            names: Names::default(),
            ticks: 0,
            update: 0,
            tiles_since: vec![1; TILES],
            names_since: 1,
            events: VecDeque::new(),
            outbox: Vec::new(),
            dismissed: Vec::new(),
            news: Vec::new(),
        }
    }

    pub fn next_match(&mut self) {
        self.round = self.round.wrapping_add(1);
        (self.game, self.bots) = new_match(&self.terms, self.round);
        self.events.clear();
    }

    pub fn is_deserted(&self) -> bool {
        self.peers.is_empty()
    }

    pub fn connect(&mut self, id: PeerId) {
        self.peers.entry(id).or_default();
    }

    /// Whoever was refused keeps their connection until it falls silent, which slows guesses at the password.
    pub fn leave(&mut self, id: PeerId) {
        if self.peers.get(&id).is_some_and(|peer| matches!(peer.answer, Some(Ok(_)))) {
            self.dismiss(id);
        }
    }

    /// Their seat goes back to its bot. With nobody left, a new match waits for whoever comes.
    fn dismiss(&mut self, id: PeerId) {
        self.dismissed.push(id);
        let Some(Peer { answer: Some(Ok(seat)), dropped, .. }) = self.peers.remove(&id) else { return };
        self.news.push(News::Left(seat, self.names[seat].take().unwrap_or_default(), dropped));
        self.names_since = self.update + 1;
        if self.names.iter().all(Option::is_none) {
            self.next_match();
        }
    }

    pub fn receive(&mut self, id: PeerId, bytes: &[u8]) {
        let Some(mut peer) = self.peers.remove(&id) else { return };
        let is_taken = peer.messages_spent < SAVED_MESSAGES && {
            peer.messages_spent += 1;
            Request::decode(bytes).is_some_and(|request| self.follow(id, &mut peer, request))
        };
        peer.dropped += u64::from(!is_taken);
        self.peers.insert(id, peer);
    }

    /// Returns whether it was of any use.
    fn follow(&mut self, id: PeerId, peer: &mut Peer, request: Request) -> bool {
        let answer = match (request, peer.answer) {
            (Request::Inputs { seen, last, inputs }, Some(Ok(_))) => {
                return seen <= self.update && peer.take_inputs(seen, last, &inputs);
            }
            (Request::Inputs { .. }, _) => return false,
            (_, Some(answer)) => answer,
            (Request::Foreign(_), None) => Err(Refusal::Version(VERSION)),
            (Request::Hello(hello), None) => self.admit(hello),
        };
        peer.answer = Some(answer);
        self.outbox.extend(answer.err().map(|refusal| (id, Reply::Refused(refusal).encode())));
        true
    }

    fn admit(&mut self, Hello { name, password }: Hello) -> Result<Seat, Refusal> {
        if !self.terms.password.is_empty() && !is_same_secret(&password, &self.terms.password) {
            return Err(Refusal::WrongPassword);
        }
        let seat = self.names.iter().position(Option::is_none).ok_or(Refusal::Full)?;
        self.news.push(News::Joined(seat, name.clone()));
        (self.names[seat], self.names_since) = (Some(name), self.update + 1);
        Ok(seat)
    }

    pub fn tick(&mut self) {
        self.ticks += 1;
        let mut silent = Vec::new();
        for (&id, peer) in &mut self.peers {
            peer.silence += 1;
            peer.messages_spent = peer.messages_spent.saturating_sub(1);
            peer.steps_spent = peer.steps_spent.saturating_sub(1);
            silent.extend((peer.silence > PATIENCE).then_some(id));
        }
        silent.into_iter().for_each(|id| self.dismiss(id));
        if self.names.iter().any(Option::is_some) {
            self.play();
            if self.ticks.is_multiple_of(TICKS_AN_UPDATE.into()) {
                self.tell_everyone();
            }
        }
    }

    fn play(&mut self) {
        // Each seat in turn acts first, so that none wins every race.
        let first = self.game.state.clock as usize;
        for seat in (first..first + SEATS).map(|turn| turn % SEATS) {
            match self.peers.values_mut().find(|peer| peer.answer == Some(Ok(seat))) {
                Some(peer) => peer.act(seat, &mut self.game),
                None => {
                    let input = self.bots[seat].input(&self.game.state);
                    self.game.act(seat, input);
                }
            }
        }
        self.game.tick();
        match self.game.state {
            State { phase: Phase::Over(winner), clock: 0, players, .. } => {
                self.news.push(News::Ended { winner, scores: players.map(|player| player.score) });
            }
            State { phase: Phase::Over(_), clock: INTERMISSION.., .. } => self.next_match(),
            _ => {}
        }
    }

    fn tell_everyone(&mut self) {
        self.update += 1;
        let (number, state) = (self.update, &self.game.state);
        state.grid.changes(&self.told).for_each(|index| self.tiles_since[index] = number);
        self.told.clone_from(&state.grid);
        self.events.extend(self.game.events.drain(..).map(|event| (number, event)));
        self.events.retain(|&(since, _)| number - since < EVENT_LIFE);

        for (&id, peer) in self.peers.iter_mut().filter(|(_, peer)| peer.next_update <= number) {
            let Some(Ok(seat)) = peer.answer else { continue };
            let unseen = (0..TILES).filter(|&index| self.tiles_since[index] > peer.seen);
            let changes: Vec<_> =
                unseen.take(MAX_CHANGES + 1).map(|index| (Grid::spot(index), state.grid.at(index))).collect();
            let is_whole = changes.len() > MAX_CHANGES;
            let room = if is_whole { MAX_EVENTS / 2 } else { MAX_EVENTS };
            let latest = self.events.iter().skip(self.events.len().saturating_sub(room));
            let events = latest.filter(|&&(since, _)| since > peer.seen);
            let update = Update {
                number,
                seat,
                applied: peer.received - peer.queue.len() as u64,
                round: self.round,
                teleport_base: state.setup.teleport_base,
                phase: state.phase,
                clock: state.clock,
                players: state.players,
                mines: state.mines.clone(),
                whole: is_whole.then(|| state.grid.clone()),
                changes: if is_whole { Vec::new() } else { changes },
                names: (self.names_since > peer.seen).then(|| self.names.clone()),
                events: events.map(|&(since, event)| ((number - since) as u8, event)).collect(),
            };
            let bytes = Reply::Update(Box::new(update)).encode();
            peer.next_update = number + bytes.len().div_ceil(BYTES_AN_UPDATE) as u64;
            self.outbox.push((id, bytes));
        }
    }
}

impl Peer {
    /// Returns whether any was new.
    fn take_inputs(&mut self, seen: u64, last: u64, inputs: &[Input]) -> bool {
        if last <= self.received {
            return false;
        }
        let new = (last - self.received).min(inputs.len() as u64) as usize;
        self.queue.extend(&inputs[inputs.len() - new..]);
        // Old steps are lost rather than played late, but a button among them still counts.
        while self.queue.len() > SAVED_STEPS as usize
            && let Some(lost) = self.queue.pop_front()
        {
            self.queue[0].lays_mine |= lost.lays_mine;
            self.queue[0].teleports |= lost.teleports;
        }
        (self.received, self.seen, self.silence) = (last, self.seen.max(seen), 0);
        true
    }

    /// Late inputs may catch up, but never to more steps than there have been ticks.
    fn act(&mut self, seat: Seat, game: &mut Game) {
        for _ in 0..MAX_STEPS_PER_TICK {
            if self.steps_spent < SAVED_STEPS
                && let Some(input) = self.queue.pop_front()
            {
                self.steps_spent += u32::from(input != Input::default());
                game.act(seat, input);
            }
        }
    }
}
