//! The command line, as a user meets it.

#![cfg(unix)]

#[cfg(target_os = "linux")]
mod audit;
#[cfg(target_os = "linux")]
mod check;
#[cfg(target_os = "linux")]
mod described;
#[cfg(target_os = "linux")]
mod docs;
mod explain;
mod packs;
#[cfg(target_os = "linux")]
mod rogues;
mod sandbox;
mod solve;
#[cfg(target_os = "linux")]
mod trust;
mod verify;
