//! A source whose reads can be ended from another thread.
//!
//! A read from a pipe or a terminal may wait for ever, and nothing portable interrupts it. So a
//! thread that nobody joins does the reading, and passes the bytes on through a channel.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

type Source = Box<dyn Read + Send>;
/// The result of one read. An empty block is the end.
type Block = io::Result<Vec<u8>>;

/// Replaces `source` with a relay of it. If no thread can start, `source` is left as it was.
pub fn relay(source: &mut Source, block_size: usize) -> io::Result<Stopper> {
    let (give_source, take_source) = sync_channel::<Source>(1);
    let (sender, blocks) = sync_channel(1);
    let stopper = Stopper { is_stopped: Arc::default(), sender: sender.clone() };
    thread::Builder::new().spawn(move || {
        if let Ok(source) = take_source.recv() {
            pass_on(source, block_size, &sender);
        }
    })?;
    let relay = Relay { blocks, block: Cursor::default(), is_stopped: Arc::clone(&stopper.is_stopped) };
    let original = std::mem::replace(source, Box::new(relay));
    give_source.send(original).expect("the thread waits for its source");
    Ok(stopper)
}

/// Sends blocks until the source ends or fails, or the relay is dropped.
fn pass_on(mut source: Source, block_size: usize, sender: &SyncSender<Block>) {
    let mut buffer = vec![0; block_size];
    loop {
        let block = source.read(&mut buffer).map(|count| buffer[..count].to_vec());
        let is_last = !block.as_ref().is_ok_and(|bytes| !bytes.is_empty());
        let sent = sender.send(block);
        if is_last || sent.is_err() {
            return;
        }
    }
}

struct Relay {
    blocks: Receiver<Block>,
    /// The block that is being given out.
    block: Cursor<Vec<u8>>,
    is_stopped: Arc<AtomicBool>,
}

impl Read for Relay {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.is_stopped.load(SeqCst) {
            return Err(stopped());
        }
        if self.block.position() == self.block.get_ref().len() as u64 {
            let block = self.blocks.recv().map_err(|_| stopped())?;
            self.block = Cursor::new(block?);
        }
        self.block.read(buffer)
    }
}

pub struct Stopper {
    is_stopped: Arc<AtomicBool>,
    sender: SyncSender<Block>,
}

impl Stopper {
    /// Ends the read that is waiting, and makes every later one fail.
    pub fn stop(&self) {
        self.is_stopped.store(true, SeqCst);
        // If the channel is full, then no read is waiting.
        let _ = self.sender.try_send(Err(stopped()));
    }
}

fn stopped() -> io::Error {
    io::Error::other("the run has ended")
}
