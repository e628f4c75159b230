//! The sun, the week and the fog. All but the fog follow from one number, so no advance can skip a dawn.

const DAY_SPEED: f64 = 0.1;
const NIGHT_SPEED: f64 = 0.2;
const NIGHT_BEGINS: f64 = 170.0;
const NIGHT_ENDS: f64 = 340.0;
const DUSK_SECONDS: f64 = NIGHT_BEGINS / DAY_SPEED;
const DAWN_SECONDS: f64 = DUSK_SECONDS + (NIGHT_ENDS - NIGHT_BEGINS) / NIGHT_SPEED;
pub(crate) const DAY_SECONDS: f64 = DAWN_SECONDS + (360.0 - NIGHT_ENDS) / DAY_SPEED;

const FOG_BEGINS: f64 = 120.0;
const MAX_FOG: f64 = 0.05;
/// How fast the fog's density changes, per real second.
const FOG_SPEED: f64 = 0.1;

/// The first preset and the number of presets for morning, day, sunset and night.
pub(super) const POOLS: [(usize, usize); 4] = [(0, 4), (4, 7), (11, 5), (16, 4)];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SunClock {
    /// The time since the first sunrise, in seconds at time scale 1.
    seconds: f64,
    fog: f64,
}

/// Two presets, and how far the sky has gone from one to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blend {
    pub from: usize,
    pub to: usize,
    pub fraction: f64,
}

impl SunClock {
    /// A clock that has run for `seconds` at time scale 1.
    pub fn after(seconds: f64) -> Self {
        // The fog lags its target by under a second, so only the last one needs small steps.
        let (mut clock, last) = (Self::default(), seconds.min(1.0));
        clock.advance(seconds - last, 1.0);
        (0..1000).for_each(|_| clock.advance(last / 1000.0, 1.0));
        Self { seconds, ..clock }
    }

    pub fn advance(&mut self, real_seconds: f64, time_scale: f64) {
        self.run_to(self.seconds + real_seconds * time_scale, real_seconds);
    }

    /// Sets the clock, as if it had taken `real_seconds` to get there.
    pub fn run_to(&mut self, seconds: f64, real_seconds: f64) {
        self.seconds = seconds;
        let reach = FOG_SPEED * real_seconds;
        self.fog = self.fog_target().clamp(self.fog - reach, self.fog + reach);
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The sun's angle in degrees: 0 is sunrise, 90 noon, 180 sunset and 270 midnight.
    pub fn angle(&self) -> f64 {
        match self.seconds % DAY_SECONDS {
            time @ ..DUSK_SECONDS => time * DAY_SPEED,
            time @ ..DAWN_SECONDS => NIGHT_BEGINS + (time - DUSK_SECONDS) * NIGHT_SPEED,
            time => NIGHT_ENDS + (time - DAWN_SECONDS) * DAY_SPEED,
        }
    }

    pub fn is_night(&self) -> bool {
        (DUSK_SECONDS..DAWN_SECONDS).contains(&(self.seconds % DAY_SECONDS))
    }

    fn dawns(&self) -> u64 {
        ((self.seconds + (DAY_SECONDS - DAWN_SECONDS)) / DAY_SECONDS) as u64
    }

    /// The day of the week, from 1 to 7.
    pub fn weekday(&self) -> u32 {
        (self.dawns() % 7) as u32 + 1
    }

    /// The raids so far: one for each completed week.
    pub fn raids(&self) -> u64 {
        self.dawns() / 7
    }

    pub fn fog(&self) -> f64 {
        self.fog
    }

    fn fog_target(&self) -> f64 {
        let angle = self.angle();
        let rise = ((angle - FOG_BEGINS) / (NIGHT_BEGINS - FOG_BEGINS)).clamp(0.0, 1.0);
        if angle < NIGHT_ENDS { MAX_FOG * rise } else { 0.0 }
    }

    pub fn blend(&self) -> Blend {
        let (angle, n) = (self.angle(), (self.seconds / DAY_SECONDS) as u64 + 1);
        let preset = |quarter: usize| {
            let (first, count) = POOLS[quarter % 4];
            first + ((n - u64::from(quarter == 0)) % count as u64) as usize
        };
        let quarter = (angle / 90.0) as usize;
        Blend { from: preset(quarter), to: preset(quarter + 1), fraction: angle % 90.0 / 90.0 }
    }
}
