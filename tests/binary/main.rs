//! The real binary, on files and on a pseudo-terminal.

mod bot;
#[cfg(target_os = "linux")]
mod coach;
#[cfg(target_os = "linux")]
mod editor;
#[cfg(target_os = "linux")]
mod faults;
mod formats;
#[cfg(target_os = "linux")]
mod friends;
mod home;
mod manual;
#[cfg(target_os = "linux")]
mod menu;
#[cfg(target_os = "linux")]
mod mock_friend;
#[cfg(target_os = "linux")]
mod modes;
#[cfg(target_os = "linux")]
mod nes;
#[cfg(target_os = "linux")]
mod network;
#[cfg(target_os = "linux")]
mod network_figures;
#[cfg(target_os = "linux")]
mod pages;
#[cfg(target_os = "linux")]
mod play;
#[cfg(target_os = "linux")]
mod progress;
#[cfg(target_os = "linux")]
mod proxy;
#[cfg(target_os = "linux")]
mod record;
#[cfg(target_os = "linux")]
mod resume;
#[cfg(target_os = "linux")]
mod scores;
mod solve;
#[cfg(target_os = "linux")]
mod train;
#[cfg(target_os = "linux")]
mod two_players;
mod verify;
#[cfg(target_os = "linux")]
mod versus;
#[cfg(target_os = "linux")]
mod watch;
#[cfg(target_os = "linux")]
mod window;
