//! Work on several threads. Where the system refuses a thread, the others do its share.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// How often a thread that waits for the others looks up.
const WAIT: Duration = Duration::from_millis(5);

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
    in_parallel_with_wait(most, inputs, work, || {})
}

/// [`in_parallel`]. If this thread is done before the others, it calls `while_waiting` now and then.
fn in_parallel_with_wait<Inputs: IntoIterator<Item: Send>, T: Send>(
    most: usize,
    inputs: impl FnOnce(usize) -> Inputs,
    work: impl Fn(Inputs::Item) -> T + Sync,
    while_waiting: impl Fn(),
) -> Vec<T> {
    let work = &work;
    thread::scope(|scope| {
        // Nothing is sent on this channel. It closes when the last of the other threads ends.
        let (running, all_running) = channel::<()>();
        // Each thread waits for its input, since the inputs depend on how many threads there are.
        let mut senders = Vec::new();
        let mut threads = Vec::new();
        for _ in 1..most {
            let (sender, receiver) = sync_channel(1);
            let running = running.clone();
            let wait_and_work = move || {
                let _running = running;
                receiver.recv().ok().map(work)
            };
            let Ok(thread) = thread::Builder::new().spawn_scoped(scope, wait_and_work) else { break };
            senders.push(sender);
            threads.push(thread);
        }
        drop(running);

        let mut inputs = inputs(threads.len() + 1).into_iter();
        let own_input = inputs.next();
        // If the inputs run out, the other senders are dropped, and their threads end without a result.
        for (sender, input) in senders.into_iter().zip(inputs) {
            sender.send(input).expect("the thread waits for its input");
        }

        let mut results = Vec::new();
        if let Some(input) = own_input {
            results.push(work(input));
        }
        // Where there are no threads, as in a browser, there may be no clock to wait by either.
        while !threads.is_empty() && all_running.recv_timeout(WAIT) == Err(RecvTimeoutError::Timeout) {
            while_waiting();
        }
        for thread in threads {
            match thread.join() {
                Ok(result) => results.extend(result),
                Err(panic) => resume_unwind(panic),
            }
        }
        results
    })
}

/// `step` for 0 to `steps - 1`, on up to `threads` threads that each keep one `state`. Steps start
/// in order and those that have started finish, so the error is that of the first step that fails.
/// When this thread finds no step left, it calls `while_waiting` until the others are done.
pub(crate) fn queue<S, T: Send, E: Send>(
    threads: usize,
    steps: usize,
    state: impl Fn() -> S + Sync,
    step: impl Fn(&mut S, usize) -> Result<T, E> + Sync,
    while_waiting: impl Fn(),
) -> Result<Vec<T>, E> {
    let next = AtomicUsize::new(0);
    let take_steps = |_| {
        let mut state = state();
        let mut done = Vec::new();
        loop {
            let at = next.fetch_add(1, Relaxed);
            if at >= steps {
                return done;
            }
            let result = step(&mut state, at);
            if result.is_err() {
                // No thread is to start another step.
                next.store(steps, Relaxed);
            }
            done.push((at, result));
        }
    };
    let shares = in_parallel_with_wait(threads.min(steps), |started| 0..started, take_steps, while_waiting);
    let mut results: Vec<(usize, Result<T, E>)> = shares.into_iter().flatten().collect();
    results.sort_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
