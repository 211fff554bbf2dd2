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
mod drafts;
mod explain;
mod init;
#[cfg(target_os = "linux")]
mod interactive;
#[cfg(target_os = "linux")]
mod judges;
#[cfg(target_os = "linux")]
mod languages;
#[cfg(target_os = "linux")]
mod launching;
#[cfg(target_os = "linux")]
mod learning;
mod packs;
#[cfg(target_os = "linux")]
mod promises;
#[cfg(target_os = "linux")]
mod python;
#[cfg(target_os = "linux")]
mod references;
#[cfg(target_os = "linux")]
mod rogues;
mod sandbox;
#[cfg(target_os = "linux")]
mod scores;
#[cfg(target_os = "linux")]
mod setters;
#[cfg(target_os = "linux")]
mod settings;
mod solve;
mod store;
#[cfg(target_os = "linux")]
mod trust;
#[cfg(target_os = "linux")]
mod undefined;
#[cfg(target_os = "linux")]
mod verdicts;
mod verify;
