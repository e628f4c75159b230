//! Numbers that nobody can guess.

use crate::base::error::{Error, Result};
use crate::platform::js;

pub(crate) fn random_u128() -> Result<u128> {
    let bytes =
        js::random_bytes(16).try_into().map_err(|_| Error::new("the browser gives no random numbers"))?;
    Ok(u128::from_le_bytes(bytes))
}
