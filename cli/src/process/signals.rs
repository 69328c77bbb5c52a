//! Ctrl-C, SIGTERM, SIGHUP and SIGXFSZ.

use std::sync::{LazyLock, Mutex, Once, PoisonError};
use std::time::Duration;
use std::{io, process, thread};

use slidewise_search::CancelToken;

/// How long a cancelled command has to report. Only one that is stuck on a full pipe needs it all.
const GRACE: Duration = Duration::from_secs(10);

static TOKEN: LazyLock<CancelToken> = LazyLock::new(CancelToken::new);
static CLEAN_UP: Mutex<fn()> = Mutex::new(|| ());

/// After this call a signal cancels the token, and ends the process only if that is not enough.
pub(crate) fn catch() -> CancelToken {
    static HANDLER: Once = Once::new();
    // Without a handler a signal still ends the process, only without a report.
    HANDLER.call_once(|| _ = listen());
    TOKEN.clone()
}

/// Makes a write beyond `ulimit -f` fail as on a full disk. By default it ends the process.
pub(crate) fn survive_file_size_limit() {
    #[cfg(unix)]
    signal_hook::flag::register(libc::SIGXFSZ, Default::default()).ok();
}

/// Stops all searches and all reading, as a signal does.
pub(crate) fn cancel() {
    TOKEN.cancel();
}

pub(crate) fn is_cancelled() -> bool {
    TOKEN.is_cancelled()
}

/// Sets what is done to the terminal if the process has to be ended by force.
pub(crate) fn before_forced_exit(clean_up: fn()) {
    *CLEAN_UP.lock().unwrap_or_else(PoisonError::into_inner) = clean_up;
}

fn cancel_then_exit() {
    cancel();
    thread::sleep(GRACE);
    CLEAN_UP.lock().unwrap_or_else(PoisonError::into_inner)();
    process::exit(3);
}

#[cfg(unix)]
fn listen() -> io::Result<()> {
    let wanted = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
    let mut signals =
        signal_hook::iterator::Signals::new(wanted.into_iter().filter(|&s| !is_ignored(s)))?;
    thread::Builder::new().spawn(move || signals.forever().for_each(|_| cancel_then_exit()))?;
    Ok(())
}

#[cfg(not(unix))]
fn listen() -> io::Result<()> {
    ctrlc::set_handler(cancel_then_exit).map_err(io::Error::other)
}

/// Whether the process was started with this signal ignored, as `nohup` does. It must stay so.
#[cfg(unix)]
#[allow(unsafe_code)]
pub(crate) fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut old) == 0
            && old.sa_sigaction == libc::SIG_IGN
    }
}
