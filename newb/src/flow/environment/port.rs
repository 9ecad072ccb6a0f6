//! A free port for a test's server.

use std::hash::{BuildHasher, RandomState};
use std::net::{Ipv4Addr, TcpListener};
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Below those that systems hand out by themselves, so that no connection takes one before its server does.
const PORTS: Range<usize> = 10_000..32_000;
const MAX_TRIES: usize = 100;

/// No two tests of this process get the same one. Another process starts elsewhere.
pub(super) fn free_port() -> Option<u16> {
    static NEXT: LazyLock<AtomicUsize> = LazyLock::new(|| usize::from(RandomState::new().hash_one(0) as u16).into());
    let next = |_| (PORTS.start + NEXT.fetch_add(1, Ordering::Relaxed) % PORTS.len()) as u16;
    (0..MAX_TRIES).map(next).find(|port| TcpListener::bind((Ipv4Addr::LOCALHOST, *port)).is_ok())
}
