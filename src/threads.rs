//! Work on several threads. Where the system refuses a thread, the others do its share.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::sync_channel;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// Locks a mutex. A thread's panic is passed on when it is joined, so poison is of no concern.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts up to `most` threads, this one included, and asks `inputs` for one input for each that
/// did start. Runs `work` on them all at once, and returns the results in the inputs' order.
pub(crate) fn in_parallel<Inputs: IntoIterator<Item: Send>, T: Send>(
    most: usize,
    inputs: impl FnOnce(usize) -> Inputs,
    work: impl Fn(Inputs::Item) -> T + Sync,
) -> Vec<T> {
    let work = &work;
    thread::scope(|scope| {
        let start = |_| {
            let (give, take) = sync_channel(1);
            let thread = thread::Builder::new().spawn_scoped(scope, move || take.recv().ok().map(work));
            Some((give, thread.ok()?))
        };
        let (gives, others): (Vec<_>, Vec<_>) = (1..most).map_while(start).unzip();
        let mut inputs = inputs(others.len() + 1).into_iter();
        let own = inputs.next();
        gives.into_iter().zip(inputs).for_each(|(give, input)| drop(give.send(input)));
        let own = own.map(work);
        let joined =
            others.into_iter().map(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)));
        own.into_iter().chain(joined.flatten()).collect()
    })
}

/// `step` for 0 to `steps - 1`, on up to `threads` threads that each keep one `state`. Steps start
/// in order and those that have started finish, so the error is that of the first step that fails.
pub(crate) fn queue<S, T: Send, E: Send>(
    threads: usize,
    steps: usize,
    state: impl Fn() -> S + Sync,
    step: impl Fn(&mut S, usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let next = AtomicUsize::new(0);
    let take = |_| {
        let mut state = state();
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&at| at < steps);
        indices.map(|at| (at, step(&mut state, at).inspect_err(|_| next.store(steps, Relaxed)))).collect()
    };
    let shares: Vec<Vec<_>> = in_parallel(threads.min(steps), |started| 0..started, take);
    let mut results: Vec<(usize, Result<T, E>)> = shares.into_iter().flatten().collect();
    results.sort_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
