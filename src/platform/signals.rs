//! Ctrl+C, SIGTERM and SIGHUP. A process has one handler, so everything that needs them goes through here.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

/// Closing a terminal, `timeout` and systemd each send two signals at once, which are one request.
const REPEAT_DELAY: Duration = Duration::from_secs(2);

type Callback = Mutex<Option<Box<dyn Fn() + Send>>>;

static STOP: Callback = Mutex::new(None);
static CLEAN_UP: Callback = Mutex::new(None);

/// Makes a signal call `stop`, on another thread, instead of ending the process. If the program does not
/// stop, a later signal ends it.
pub(crate) fn on_signal(stop: impl Fn() + Send + 'static) {
    *lock(&STOP) = Some(Box::new(stop));
    install_handler();
}

/// Makes `clean_up` run just before a signal ends the process.
pub(crate) fn before_exit(clean_up: fn()) {
    *lock(&CLEAN_UP) = Some(Box::new(clean_up));
    install_handler();
}

fn lock(callback: &Callback) -> MutexGuard<'_, Option<Box<dyn Fn() + Send>>> {
    callback.lock().unwrap_or_else(PoisonError::into_inner)
}

fn install_handler() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let mut first_signal = None;
        let handler = move || {
            let is_repeat = first_signal.get_or_insert_with(Instant::now).elapsed() > REPEAT_DELAY;
            match &*lock(&STOP) {
                Some(stop) if !is_repeat => stop(),
                _ => {
                    if let Some(clean_up) = &*lock(&CLEAN_UP) {
                        clean_up();
                    }
                    os::die();
                }
            }
        };
        // Without the handler a signal still ends the process, and the next start tidies up.
        os::keeping_nohup(|| ctrlc::set_handler(handler).is_ok());
    });
}

#[cfg(unix)]
mod os {
    use nix::sys::signal::{SigHandler, Signal, raise, signal};

    /// ctrlc takes over SIGHUP even where `nohup` has asked for it to be ignored.
    pub fn keeping_nohup(install: impl FnOnce() -> bool) {
        // SAFETY: these calls install no handler, or put back the one that was there.
        unsafe {
            let before = signal(Signal::SIGHUP, SigHandler::SigIgn).unwrap_or(SigHandler::SigDfl);
            if !install() || matches!(before, SigHandler::SigIgn) {
                let _ = signal(Signal::SIGHUP, before);
            }
        }
    }

    /// Dies of the signal, which tells a shell to leave its loop too.
    pub fn die() {
        // SAFETY: the default action runs none of this program's code.
        let _ = unsafe { signal(Signal::SIGINT, SigHandler::SigDfl) };
        let _ = raise(Signal::SIGINT);
        std::process::exit(130);
    }
}

#[cfg(not(unix))]
mod os {
    pub fn keeping_nohup(install: impl FnOnce() -> bool) {
        install();
    }

    pub fn die() {
        std::process::exit(130);
    }
}
