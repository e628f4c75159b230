//! Water, fire and the other materials of the sandbox.
