//! Whole processes beside their peers, in CPU time: `cargo bench --bench speed -- PEER.cpp`.
//!
//! `PEER.cpp` is a solution to hdu4350. The sides of a ratio take turns, and each gives its median.

#[cfg(target_os = "linux")]
fn main() {
    let peer = std::env::args().skip(1).find(|word| word != "--bench");
    linux::measure(&peer.unwrap_or_else(|| "tests/programs/hdu4350.cpp".to_owned()));
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("This benchmark needs Linux.");
}

#[cfg(target_os = "linux")]
mod linux;
