//! What the benchmarks share.

use std::time::Instant;

/// The median seconds that each piece of work takes. They take turns, so that other load on the
/// machine falls on all alike.
pub fn medians<const N: usize>(rounds: usize, work: [&dyn Fn(); N]) -> [f64; N] {
    let mut times = work.map(|_| Vec::new());
    for _ in 0..rounds {
        for (work, times) in work.iter().zip(&mut times) {
            let started = Instant::now();
            work();
            times.push(started.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}
