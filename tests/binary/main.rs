//! The real binary, on files and on a pseudo-terminal.

#[cfg(unix)]
mod faults;
mod home;
#[cfg(unix)]
mod play;
#[cfg(target_os = "linux")]
mod scores;
mod verify;
#[cfg(unix)]
mod window;
