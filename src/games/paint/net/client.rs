//! A client: it sends inputs, runs its own walk ahead of the server, and shows the others a moment late.

use std::collections::VecDeque;

use glam::Vec2;

use super::message::{Hello, MAX_INPUTS, Names, Refusal, Reply, Request, Update};
use super::server::TICKS_AN_UPDATE;
use super::{PATIENCE, Trouble};
use crate::games::paint::rules::{Event, Input, SEATS, Seat, Setup, State, ticks};

const TICKS_PER_REQUEST: u64 = 2;
const TICKS_PER_GREETING: u64 = 12;
/// How far behind the latest update the others are shown, in ticks, so that there is a later place to go toward.
const DELAY: f64 = 7.0;
const MAX_UNCONFIRMED: usize = ticks(1.0) as usize;
const MAX_EVENTS: usize = 128;
/// What is left after a tick of the gap between a wrong guess at one's own place and the truth.
const CORRECTION_DECAY: f32 = 0.88;
/// Steering that no frame has renewed for this long is let go, as when the window is hidden.
const STEERING_LIFE: u32 = ticks(0.5);

/// All that there is to show of a match at one moment.
#[derive(Clone)]
pub(crate) struct Picture {
    /// With the player's own walk run ahead.
    pub state: State,
    /// `None` if only bots play.
    pub seat: Option<Seat>,
    /// Where to draw each player.
    pub places: [Vec2; SEATS],
    pub names: Names,
    /// The server has said nothing for a while.
    pub is_stalled: bool,
}

/// What the server has said, and what follows from it.
struct Known {
    update: u64,
    seat: Seat,
    round: u32,
    confirmed: State,
    predicted: State,
    correction: Vec2,
    /// Each player's places since their last teleport, by the server's tick.
    trails: [VecDeque<(f64, Vec2)>; SEATS],
    shown_tick: f64,
}

#[derive(Default)]
pub(crate) struct Client {
    hello: Hello,
    known: Option<Known>,
    names: Names,
    controls: Input,
    controls_age: u32,
    ticks: u64,
    silence: u32,
    /// Inputs that the server has not applied, and the number of the last.
    unconfirmed: VecDeque<Input>,
    last: u64,
    /// For the view to take.
    pub events: VecDeque<Event>,
    pub trouble: Option<Trouble>,
}

fn run_ahead(state: &mut State, seat: Seat, input: Input) {
    state.walk(seat, input);
    state.players[seat].count_down();
}

impl Client {
    pub fn new(hello: Hello) -> Self {
        Self { hello, ..Self::default() }
    }

    pub fn is_seated(&self) -> bool {
        self.known.is_some()
    }

    /// The tilt holds until the next call. A button counts once, in the next tick.
    pub fn steer(&mut self, input: Input) {
        let Input { lays_mine, teleports, .. } = self.controls;
        self.controls = Input {
            lays_mine: lays_mine || input.lays_mine,
            teleports: teleports || input.teleports,
            ..input
        };
        self.controls_age = 0;
    }

    pub fn give_up(&mut self, trouble: Trouble) {
        self.trouble.get_or_insert(trouble);
    }

    /// Returns a message to send, if one is due.
    pub fn tick(&mut self) -> Option<Vec<u8>> {
        if self.trouble.is_some() {
            return None;
        }
        (self.ticks, self.silence) = (self.ticks + 1, self.silence + 1);
        if self.silence > PATIENCE {
            self.give_up(if self.is_seated() { Trouble::Lost } else { Trouble::NoAnswer });
        }
        let Some(known) = &mut self.known else {
            return (self.ticks % TICKS_PER_GREETING == 1)
                .then(|| Request::Hello(self.hello.clone()).encode());
        };
        self.controls_age = self.controls_age.saturating_add(1);
        let input = if self.controls_age > STEERING_LIFE { Input::default() } else { self.controls };
        self.controls = Input { tilt: input.tilt, ..Input::default() };
        self.last += 1;
        self.unconfirmed.push_back(input);
        if self.unconfirmed.len() > MAX_UNCONFIRMED {
            self.unconfirmed.pop_front();
        } else {
            run_ahead(&mut known.predicted, known.seat, input);
        }
        known.correction *= CORRECTION_DECAY;
        known.shown_tick += 1.0;

        let inputs = self.unconfirmed.iter().skip(self.unconfirmed.len().saturating_sub(MAX_INPUTS)).copied();
        self.ticks.is_multiple_of(TICKS_PER_REQUEST).then(|| {
            Request::Inputs { seen: known.update, last: self.last, inputs: inputs.collect() }.encode()
        })
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        match Reply::decode(bytes) {
            Some(Reply::Refused(Refusal::Version(theirs))) => self.give_up(Trouble::Version(theirs)),
            Some(Reply::Refused(Refusal::WrongPassword)) => self.give_up(Trouble::WrongPassword),
            Some(Reply::Refused(Refusal::Full)) => self.give_up(Trouble::Full),
            Some(Reply::Update(update)) => self.follow(*update),
            None => {}
        }
    }

    fn follow(&mut self, update: Update) {
        let Update { number, seat, round, phase, clock, players, mines, .. } = update;
        let (seen, old_grid) =
            self.known.as_ref().map_or((0, None), |known| (known.update, Some(&known.confirmed.grid)));
        let Some(mut grid) = update.whole.or_else(|| old_grid.cloned()).filter(|_| number > seen) else {
            return;
        };
        update.changes.into_iter().for_each(|(spot, tile)| grid.set(spot, tile));
        let confirmed = State {
            setup: Setup::with_teleport(update.teleport_base.into()),
            phase,
            clock,
            grid,
            players,
            mines,
        };
        self.silence = 0;
        if let Some(names) = update.names {
            self.names = names;
        }
        let new_events =
            update.events.into_iter().filter(|&(age, _)| seen > 0 && u64::from(age) < number - seen);
        self.events.extend(new_events.map(|(_, event)| event));
        self.events.drain(..self.events.len().saturating_sub(MAX_EVENTS));

        let waiting = self.last.saturating_sub(update.applied).min(self.unconfirmed.len() as u64) as usize;
        self.unconfirmed.drain(..self.unconfirmed.len() - waiting);
        let mut predicted = confirmed.clone();
        self.unconfirmed.iter().for_each(|&input| run_ahead(&mut predicted, seat, input));

        let tick = (number * u64::from(TICKS_AN_UPDATE)) as f64;
        let (mut trails, mut correction, mut shown_tick) =
            (<[VecDeque<_>; SEATS]>::default(), Vec2::ZERO, tick - DELAY);
        if let Some(old) = self.known.take().filter(|old| old.round == round) {
            let has_walked = |seat: Seat| old.confirmed.players[seat].teleports == players[seat].teleports;
            if has_walked(seat) {
                correction =
                    old.correction + old.predicted.players[seat].place - predicted.players[seat].place;
            }
            // Eased toward its mark, so that uneven arrivals do not shake the others.
            shown_tick += 0.9 * (old.shown_tick - shown_tick).clamp(-2.0 * DELAY, DELAY);
            for (seat, trail) in old.trails.into_iter().enumerate().filter(|&(seat, _)| has_walked(seat)) {
                trails[seat] = trail;
            }
        }
        for (trail, player) in trails.iter_mut().zip(players) {
            trail.push_back((tick, player.place));
            trail.drain(..trail.len().saturating_sub(12));
        }
        self.known =
            Some(Known { update: number, seat, round, confirmed, predicted, correction, trails, shown_tick });
    }

    /// The match as the server last told it.
    #[cfg(test)]
    pub fn confirmed(&self) -> Option<&State> {
        self.known.as_ref().map(|known| &known.confirmed)
    }

    pub fn predicted(&self) -> Option<(Seat, &State)> {
        self.known.as_ref().map(|known| (known.seat, &known.predicted))
    }

    pub fn picture(&self) -> Option<Picture> {
        let known = self.known.as_ref()?;
        let place = |seat: Seat| match seat == known.seat {
            true => known.predicted.players[seat].place + known.correction,
            false => place_along(&known.trails[seat], known.shown_tick),
        };
        Some(Picture {
            state: known.predicted.clone(),
            seat: Some(known.seat),
            places: std::array::from_fn(place),
            names: self.names.clone(),
            is_stalled: self.silence > ticks(0.75) && self.trouble.is_none(),
        })
    }
}

/// `trail` is not empty. Before its start and after its end, the player stands there.
fn place_along(trail: &VecDeque<(f64, Vec2)>, tick: f64) -> Vec2 {
    let later = trail.partition_point(|&(time, _)| time <= tick);
    let [(start, from), (end, to)] =
        [later.saturating_sub(1), later.min(trail.len() - 1)].map(|index| trail[index]);
    if end > start { from.lerp(to, ((tick - start) / (end - start)) as f32) } else { to }
}
