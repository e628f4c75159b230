//! Finds what is under the pointer, a few frames late.

use std::time::Duration;

use super::simulation::Simulation;
use crate::app::toolbox::Canvas;
use crate::base::error::Result;
use crate::platform::clock;
use crate::sand::materials::Material;
use crate::sand::{Area, Ticket};

/// Nobody reads the status line faster.
const PERIOD: Duration = Duration::from_millis(80);

/// One pixel. A classic field has neither heat nor air.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub material: Material,
    pub celsius: Option<f32>,
    pub pressure: Option<i32>,
    pub wind: Option<[f32; 2]>,
}

#[derive(Default)]
pub(super) struct Probe {
    ticket: Option<Ticket<Option<Sample>>>,
    /// The pixel and the simulation's revision of the last request.
    asked: Option<([i32; 2], u64)>,
    asked_at: Duration,
    sample: Option<Sample>,
    pub is_behind: bool,
}

impl Probe {
    /// Call in each frame.
    pub fn follow(&mut self, at: Option<[i32; 2]>, simulation: &mut Simulation) -> Result<Option<Sample>> {
        let Some(at) = at else {
            *self = Self::default();
            return Ok(None);
        };
        if let Some(ticket) = self.ticket.take_if(|ticket| ticket.is_ready()) {
            self.sample = ticket.wait()?;
        }
        let wanted = Some((at, simulation.revision));
        if self.ticket.is_none() && self.asked != wanted && clock::now() >= self.asked_at + PERIOD {
            self.asked = wanted;
            self.asked_at = clock::now();
            let [x, y] = at.map(|along| u32::try_from(along).unwrap_or(crate::sand::MAX_SIDE));
            let region = simulation.request_region(Area::new(x, y, 1, 1));
            let set = simulation.materials().clone();
            self.ticket = Some(region.map(move |region| {
                Some(Sample {
                    material: region.get(x, y)?.material(),
                    celsius: region.temperature(x, y, &set),
                    pressure: region.pressure(x, y),
                    wind: region.wind(x, y),
                })
            }));
        }
        self.is_behind = self.ticket.is_some() || self.asked != wanted;
        Ok(self.sample)
    }
}
