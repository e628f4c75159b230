//! Work that runs beside the frames.
