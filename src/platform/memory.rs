//! The system's allocator.

/// Makes large blocks go back to the system when they are freed.
///
/// Left alone, glibc answers the first freed field or photo by keeping all blocks of up to that size, and twice
/// as much again at the top of every thread's heap. Resident memory then climbs with each new size and thread.
pub(crate) fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use nix::libc::{M_MMAP_THRESHOLD, M_TRIM_THRESHOLD, mallopt};
        /// More than a frame allocates in one piece, so that no frame pays for fresh pages.
        const LARGE_BYTES: i32 = 1 << 20;
        static TUNED: std::sync::Once = std::sync::Once::new();
        // SAFETY: each call sets one number, which glibc itself changes while other threads allocate.
        TUNED.call_once(|| unsafe {
            mallopt(M_MMAP_THRESHOLD, LARGE_BYTES);
            mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BYTES);
        });
    }
}
