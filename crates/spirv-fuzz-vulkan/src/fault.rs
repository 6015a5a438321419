//! Tells the parent of a crash from inside the worker. `ssh` and others do not pass on the signal that
//! ends their command, and a debugger may not be at hand where the worker runs.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::fmt::Write;
use std::sync::OnceLock;

use crate::protocol::{Reply, encode};

const SIGNALS: [c_int; 6] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGABRT, libc::SIGTRAP];
const MOST_FRAMES: usize = 32;
const SIGNAL_STACK_BYTES: usize = 256 << 10;

struct Handled {
    signal: c_int,
    /// It is made beforehand, as the heap may be broken by then.
    message: Vec<u8>,
    /// A sanitizer's handler, for example.
    previous: libc::sigaction,
}

static HANDLED: OnceLock<Vec<Handled>> = OnceLock::new();

/// It must be called on the thread that calls the driver.
pub(crate) fn install() {
    enlarge_signal_stack();
    let install = |signal: c_int| {
        // SAFETY: a `sigaction` may be all zeros, and the handler has the signature that the flags name.
        let previous = unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            let mut previous = action;
            action.sa_sigaction = on_signal as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            libc::sigaction(signal, &action, &mut previous);
            previous
        };
        Handled { signal, message: encode(&Reply::Dying(signal)), previous }
    };
    HANDLED.get_or_init(|| SIGNALS.map(install).into());
}

/// The one that Rust sets up is too small for the unwinder.
fn enlarge_signal_stack() {
    let memory = vec![0_u8; SIGNAL_STACK_BYTES].leak();
    let stack =
        libc::stack_t { ss_sp: memory.as_mut_ptr().cast(), ss_flags: 0, ss_size: memory.len() };
    // SAFETY: the memory is never freed, and nothing else uses it.
    unsafe { libc::sigaltstack(&stack, std::ptr::null_mut()) };
}

/// Finding the frames allocates, and so may crash or hang. By then the parent knows of the signal, and
/// waits only a little for more.
extern "C" fn on_signal(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    let all = HANDLED.get().map_or(&[][..], Vec::as_slice);
    for handled in all {
        // SAFETY: that action was in force before.
        unsafe { libc::sigaction(handled.signal, &handled.previous, std::ptr::null_mut()) };
    }
    if let Some(handled) = all.iter().find(|handled| handled.signal == signal) {
        write(&handled.message);
        write(&encode(&Reply::Frames(frames())));
    }
    // A faulting instruction runs again, and meets the previous action. Anything else must be sent again.
    // SAFETY: the kernel gives a handler a valid `siginfo_t`.
    unsafe {
        if (*info).si_code <= 0 || [libc::SIGABRT, libc::SIGTRAP].contains(&signal) {
            libc::raise(signal);
        }
    }
}

/// The crashed thread may hold the lock of the standard output.
fn write(bytes: &[u8]) {
    // SAFETY: the pointer and the length are those of a slice.
    unsafe { libc::write(libc::STDOUT_FILENO, bytes.as_ptr().cast(), bytes.len()) };
}

// The unwinder that Rust's own panics use. The standard library's backtraces give no addresses.
unsafe extern "C" {
    fn _Unwind_Backtrace(
        visit: extern "C" fn(*mut c_void, *mut c_void) -> c_int,
        data: *mut c_void,
    ) -> c_int;
    fn _Unwind_GetIPInfo(context: *mut c_void, was_interrupted: *mut c_int) -> usize;
}

extern "C" fn visit(context: *mut c_void, data: *mut c_void) -> c_int {
    let mut was_interrupted = 0;
    // SAFETY: the unwinder gives its own context, and the data that `frames` gave it.
    let (address, addresses) = unsafe {
        (_Unwind_GetIPInfo(context, &mut was_interrupted), &mut *data.cast::<Vec<usize>>())
    };
    // The frames before the interrupted one are the handler's.
    if was_interrupted != 0 || !addresses.is_empty() {
        addresses.push(address);
    }
    c_int::from(addresses.len() >= MOST_FRAMES)
}

/// As `gdb` prints them, but with each address counted from the start of its library.
fn frames() -> String {
    let mut addresses: Vec<usize> = Vec::with_capacity(MOST_FRAMES);
    // SAFETY: `visit` takes the data for a vector of this type.
    unsafe { _Unwind_Backtrace(visit, (&raw mut addresses).cast()) };
    let mut text = String::new();
    for (number, address) in addresses.into_iter().filter(|&address| address != 0).enumerate() {
        // SAFETY: `Dl_info` may be all zeros, and `dladdr` leaves null or strings in it.
        let (start, function, library) = unsafe {
            let mut found: libc::Dl_info = std::mem::zeroed();
            libc::dladdr(address as *const c_void, &mut found);
            let name =
                |text: *const c_char| if text.is_null() { c"??" } else { CStr::from_ptr(text) };
            (
                found.dli_fbase as usize,
                name(found.dli_sname).to_string_lossy(),
                name(found.dli_fname).to_string_lossy(),
            )
        };
        _ = writeln!(text, "#{number}  {:#x} in {function} () from {library}", address - start);
    }
    text
}
