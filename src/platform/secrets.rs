//! Numbers that nobody can guess.

use crate::base::error::{Error, Result};

pub(crate) fn random_u128() -> Result<u128> {
    let mut bytes = [0; 16];
    let is_filled = ring::rand::SecureRandom::fill(&ring::rand::SystemRandom::new(), &mut bytes).is_ok();
    is_filled
        .then(|| u128::from_le_bytes(bytes))
        .ok_or_else(|| Error::new("the system gives no random numbers"))
}
