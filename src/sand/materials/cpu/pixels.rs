//! The pixels, as three planes of 16 bits. So a vector holds twice as many as it would of whole particles, and
//! several passes read only one plane.

use super::super::particle::{Particle, Site};

/// Some or all of the pixels. `Plane` is a vector or a slice.
#[derive(Clone, Default)]
pub(super) struct Planes<Plane> {
    /// The low half of each particle, and the high half.
    pub kinds: Plane,
    pub speeds: Plane,
    pub heat: Plane,
}

pub(super) type Pixels<'a> = Planes<&'a mut [i16]>;

/// One band's own speeds, with the kinds of its margins too, which other threads read meanwhile. Places count
/// from the corner of its margin.
pub(super) struct Band<'a> {
    pub kinds: &'a [i16],
    pub speeds: &'a mut [i16],
    /// The place of the first speed.
    pub first: usize,
}

impl Band<'_> {
    #[inline(always)]
    pub fn speeds_from(&self, at: usize) -> &[i16] {
        &self.speeds[at - self.first..]
    }
}

#[inline(always)]
pub(super) fn particle_of(kind: i16, speeds: i16) -> Particle {
    Particle(u32::from(kind as u16) | u32::from(speeds as u16) << 16)
}

#[inline(always)]
pub(super) fn halves_of(particle: Particle) -> (i16, i16) {
    (particle.0 as i16, (particle.0 >> 16) as i16)
}

impl<Plane: AsRef<[i16]> + AsMut<[i16]>> Planes<Plane> {
    #[inline(always)]
    pub fn particle(&self, at: usize) -> Particle {
        particle_of(self.kinds.as_ref()[at], self.speeds.as_ref()[at])
    }

    #[inline(always)]
    pub fn site(&self, at: usize) -> Site {
        Site { particle: self.particle(at), heat: self.heat.as_ref()[at].into() }
    }

    #[inline(always)]
    pub fn set_site(&mut self, at: usize, site: Site) {
        (self.kinds.as_mut()[at], self.speeds.as_mut()[at]) = halves_of(site.particle);
        self.heat.as_mut()[at] = site.heat as i16;
    }

    /// Runs of `length` pixels, from `first` on.
    pub fn chunks(&mut self, first: usize, length: usize) -> impl Iterator<Item = Pixels<'_>> {
        let [kinds, speeds, heat] = [&mut self.kinds, &mut self.speeds, &mut self.heat]
            .map(|plane| plane.as_mut()[first..].chunks_mut(length));
        kinds.zip(speeds).zip(heat).map(|((kinds, speeds), heat)| Pixels { kinds, speeds, heat })
    }
}

impl Pixels<'_> {
    /// Takes the first `length` pixels.
    pub fn split_off(&mut self, length: usize) -> Self {
        let [kinds, speeds, heat] = [&mut self.kinds, &mut self.speeds, &mut self.heat]
            .map(|plane| plane.split_off_mut(..length).unwrap_or_default());
        Self { kinds, speeds, heat }
    }
}
