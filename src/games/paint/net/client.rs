//! The client. It sends inputs, predicts its own movement, and interpolates the other players.

use std::collections::VecDeque;

use glam::Vec2;

use super::message::{MAX_INPUTS, Names, Reply, Request, Update};
use super::server::TICKS_PER_UPDATE;
use super::{NetError, TIMEOUT_TICKS};
use crate::games::paint::rules::{Event, Input, MatchConfig, SEATS, Seat, State, ticks};

const TICKS_PER_REQUEST: u64 = 2;
const TICKS_PER_HELLO: u64 = 12;
/// Other players are drawn this many ticks behind the latest update, so that there is a later position to go
/// toward.
const INTERPOLATION_DELAY: f64 = 7.0;
const MAX_UNCONFIRMED: usize = ticks(1.0) as usize;
const MAX_EVENTS: usize = 128;
/// The part of a prediction error that is still shown after one tick.
const CORRECTION_DECAY: f32 = 0.88;
/// Steering is released if no frame renews it for this long, as when the window is hidden.
const STEERING_TIMEOUT: u32 = ticks(0.5);
/// How long to keep asking a full server. A player who has crashed loses their seat within this time.
pub(super) const SEAT_WAIT_TICKS: u32 = TIMEOUT_TICKS + ticks(2.0);

/// Everything that the view needs to draw a match at one moment.
#[derive(Clone)]
pub(crate) struct RenderState {
    /// The match, with the local player's movement predicted.
    pub state: State,
    /// The local player's seat, or `None` if only bots play.
    pub seat: Option<Seat>,
    /// Where to draw each player.
    pub positions: [Vec2; SEATS],
    pub names: Names,
    /// Whether the server has been silent for a while.
    pub is_stalled: bool,
}

/// The server's latest state, and the prediction that is built on it.
struct Synced {
    update: u64,
    seat: Seat,
    round: u32,
    confirmed: State,
    predicted: State,
    correction: Vec2,
    /// How far the local player was drawn to move in the latest tick.
    last_step: Vec2,
    /// Each player's positions since their last teleport, with the server's tick of each.
    trails: [VecDeque<(f64, Vec2)>; SEATS],
    shown_tick: f64,
}

#[derive(Default)]
pub(crate) struct Client {
    name: String,
    synced: Option<Synced>,
    names: Names,
    controls: Input,
    controls_age: u32,
    ticks: u64,
    silent_ticks: u32,
    /// The tick at which the server first said that it is full.
    full_since: Option<u64>,
    /// Inputs that the server has not applied yet, and the sequence number of the newest.
    unconfirmed: VecDeque<Input>,
    last: u64,
    /// Game events, until the view takes them.
    pub events: VecDeque<Event>,
    pub error: Option<NetError>,
}

fn predict(state: &mut State, seat: Seat, input: Input) {
    state.walk(seat, input);
    state.players[seat].count_down();
}

impl Synced {
    fn own_position(&self) -> Vec2 {
        self.predicted.players[self.seat].position + self.correction
    }
}

impl Client {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn is_seated(&self) -> bool {
        self.synced.is_some()
    }

    /// Sets the input. The stick holds until the next call, and a button counts once, in the next tick.
    pub fn steer(&mut self, input: Input) {
        let Input { lays_mine, teleports, .. } = self.controls;
        self.controls = Input {
            lays_mine: lays_mine || input.lays_mine,
            teleports: teleports || input.teleports,
            ..input
        };
        self.controls_age = 0;
    }

    pub fn is_waiting_for_a_seat(&self) -> bool {
        self.full_since.is_some() && !self.is_seated()
    }

    /// Ends the connection with `error`. A full server is first asked again for [`SEAT_WAIT_TICKS`].
    pub fn fail(&mut self, error: NetError) {
        if error == NetError::Full {
            // A late refusal may arrive after the seat.
            if self.is_seated() {
                return;
            }
            self.silent_ticks = 0;
            if self.ticks - *self.full_since.get_or_insert(self.ticks) < SEAT_WAIT_TICKS.into() {
                return;
            }
        }
        self.error.get_or_insert(error);
    }

    /// Runs one tick. Returns a message to send, if one is due.
    pub fn tick(&mut self) -> Option<Vec<u8>> {
        if self.error.is_some() {
            return None;
        }
        self.ticks += 1;
        self.silent_ticks += 1;
        if self.silent_ticks > TIMEOUT_TICKS {
            self.fail(if self.is_seated() { NetError::Lost } else { NetError::NoAnswer });
        }
        let Some(synced) = &mut self.synced else {
            return (self.ticks % TICKS_PER_HELLO == 1).then(|| Request::Hello(self.name.clone()).encode());
        };
        self.controls_age = self.controls_age.saturating_add(1);
        let input = if self.controls_age > STEERING_TIMEOUT { Input::default() } else { self.controls };
        self.controls = Input { stick: input.stick, ..Input::default() };
        let drawn_before = synced.own_position();
        self.last += 1;
        self.unconfirmed.push_back(input);
        if self.unconfirmed.len() > MAX_UNCONFIRMED {
            self.unconfirmed.pop_front();
        } else {
            predict(&mut synced.predicted, synced.seat, input);
        }
        synced.correction *= CORRECTION_DECAY;
        synced.last_step = synced.own_position() - drawn_before;
        synced.shown_tick += 1.0;

        let inputs = self.unconfirmed.iter().skip(self.unconfirmed.len().saturating_sub(MAX_INPUTS)).copied();
        self.ticks.is_multiple_of(TICKS_PER_REQUEST).then(|| {
            Request::Inputs { seen: synced.update, last: self.last, inputs: inputs.collect() }.encode()
        })
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        match Reply::decode(bytes) {
            Some(Reply::Full) => self.fail(NetError::Full),
            Some(Reply::Update(update)) => self.handle(*update),
            None => {}
        }
    }

    fn handle(&mut self, update: Update) {
        let Update { number, seat, round, phase, clock, players, mines, .. } = update;
        let (seen, old_grid) =
            self.synced.as_ref().map_or((0, None), |synced| (synced.update, Some(&synced.confirmed.grid)));
        let Some(mut grid) = update.full_grid.or_else(|| old_grid.cloned()).filter(|_| number > seen) else {
            return;
        };
        update.changes.into_iter().for_each(|(cell, tile)| grid.set(cell, tile));
        let confirmed = State {
            config: MatchConfig::with_teleport(update.teleport_base.into()),
            phase,
            clock,
            grid,
            players,
            mines,
        };
        self.silent_ticks = 0;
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
        self.unconfirmed.iter().for_each(|&input| predict(&mut predicted, seat, input));

        let tick = (number * u64::from(TICKS_PER_UPDATE)) as f64;
        let (mut trails, mut correction, mut shown_tick) =
            (<[VecDeque<_>; SEATS]>::default(), Vec2::ZERO, tick - INTERPOLATION_DELAY);
        let mut last_step = Vec2::ZERO;
        if let Some(old) = self.synced.take().filter(|old| old.round == round) {
            let has_walked = |seat: Seat| old.confirmed.players[seat].teleports == players[seat].teleports;
            if has_walked(seat) {
                let error = old.predicted.players[seat].position - predicted.players[seat].position;
                correction = old.correction + error;
                last_step = old.last_step;
            }
            // Ease the interpolation clock toward its target, so that network jitter does not shake the other
            // players.
            shown_tick +=
                0.9 * (old.shown_tick - shown_tick).clamp(-2.0 * INTERPOLATION_DELAY, INTERPOLATION_DELAY);
            for (seat, trail) in old.trails.into_iter().enumerate().filter(|&(seat, _)| has_walked(seat)) {
                trails[seat] = trail;
            }
        }
        for (trail, player) in trails.iter_mut().zip(players) {
            trail.push_back((tick, player.position));
            trail.drain(..trail.len().saturating_sub(12));
        }
        self.synced = Some(Synced {
            update: number,
            seat,
            round,
            confirmed,
            predicted,
            correction,
            last_step,
            trails,
            shown_tick,
        });
    }

    /// The match as the server last sent it.
    #[cfg(test)]
    pub fn confirmed(&self) -> Option<&State> {
        self.synced.as_ref().map(|synced| &synced.confirmed)
    }

    pub fn predicted(&self) -> Option<(Seat, &State)> {
        self.synced.as_ref().map(|synced| (synced.seat, &synced.predicted))
    }

    /// The match with its players interpolated by `tick_fraction` between the last two ticks.
    pub fn render_state(&self, tick_fraction: f32) -> Option<RenderState> {
        let synced = self.synced.as_ref()?;
        let position = |seat: Seat| match seat == synced.seat {
            true => synced.own_position() - synced.last_step * (1.0 - tick_fraction),
            false => position_along(&synced.trails[seat], synced.shown_tick - f64::from(1.0 - tick_fraction)),
        };
        Some(RenderState {
            state: synced.predicted.clone(),
            seat: Some(synced.seat),
            positions: std::array::from_fn(position),
            names: self.names.clone(),
            is_stalled: self.silent_ticks > ticks(0.75) && self.error.is_none(),
        })
    }
}

/// Interpolates a position at `tick`, clamped to the ends of `trail`, which is not empty.
fn position_along(trail: &VecDeque<(f64, Vec2)>, tick: f64) -> Vec2 {
    let later = trail.partition_point(|&(time, _)| time <= tick);
    let [(start, from), (end, to)] =
        [later.saturating_sub(1), later.min(trail.len() - 1)].map(|index| trail[index]);
    if end > start { from.lerp(to, ((tick - start) / (end - start)) as f32) } else { to }
}
