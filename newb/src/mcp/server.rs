//! The two threads of the server. One reads messages and answers at once what needs no tool. The other
//! takes tool calls in their order, as each may rely on the one before.

use std::io::{self, BufRead, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use newb_core::base::error::{Error, Result};
use parking_lot::Mutex;
use serde_json::Value;

use super::call::{Call, Stop};
use super::protocol::{self, Incoming, ToolRequest};
use super::tools::{self, Tools};

const MAX_MESSAGE_BYTES: u64 = 16 << 20;
/// Once the client has closed its end, a call has this long to finish, and then this long to stop.
const LAST_WAITS: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(10)];

/// The calls that have no reply yet, each with its request's id.
type OpenCalls = Arc<Mutex<Vec<(Value, Call)>>>;

/// Serves until stdin ends. What is still running then ends with this process.
pub(crate) fn serve() -> Result<()> {
    let (open, (calls, queue), (finished, progress)) = (OpenCalls::default(), mpsc::channel(), mpsc::channel());
    let worker = std::thread::Builder::new().name("newb-tools".to_owned()).spawn({
        let open = Arc::clone(&open);
        move || work(queue, &open, finished)
    });
    let worker = worker.map_err(|cause| Error::fatal(format!("Cannot start a thread: {cause}.")))?;
    let read = listen(calls, &open).map_err(|cause| Error::fatal(format!("Cannot read from the client: {cause}.")));
    for wait in LAST_WAITS {
        let silence = std::iter::repeat_with(|| progress.recv_timeout(wait)).find_map(Result::err);
        if silence == Some(RecvTimeoutError::Disconnected) {
            let _ = worker.join();
            break;
        }
        open.lock().iter().for_each(|(_, call)| call.stop(Stop::ClientGone));
    }
    read
}

fn listen(calls: Sender<(ToolRequest, Call)>, open: &OpenCalls) -> io::Result<()> {
    let (mut input, tools) = (io::stdin().lock(), tools::definitions());
    loop {
        let mut line = Vec::new();
        match input.by_ref().take(MAX_MESSAGE_BYTES).read_until(b'\n', &mut line)? as u64 {
            0 => return Ok(()),
            MAX_MESSAGE_BYTES if !line.ends_with(b"\n") => {
                send(&protocol::refusal(&format!("A message may have {} MiB at most.", MAX_MESSAGE_BYTES >> 20)));
                input.skip_until(b'\n')?;
            }
            _ => match protocol::read(&line, &tools) {
                Incoming::Reply(reply) => send(&reply),
                Incoming::Call(request) => {
                    let call = Call::default();
                    open.lock().push((request.asker.id.clone(), call.clone()));
                    let _ = calls.send((request, call));
                }
                Incoming::Cancel(id) => {
                    open.lock().iter().filter(|(own, _)| *own == id).for_each(|(_, call)| call.stop(Stop::Cancelled));
                }
                Incoming::Nothing => {}
            },
        }
    }
}

fn work(queue: Receiver<(ToolRequest, Call)>, open: &OpenCalls, finished: Sender<()>) {
    let mut tools = Tools::default();
    for (ToolRequest { asker, tool, arguments }, call) in queue {
        let result = (!call.is_stopped()).then(|| {
            catch_unwind(AssertUnwindSafe(|| tools.call(&tool, arguments, &call))).unwrap_or_else(|_| {
                tools = Tools::default();
                Err(Error::undecided("newb crashed in this call, which is a bug in newb. The panic is on stderr."))
            })
        });
        open.lock().remove(0);
        match result.filter(|_| !call.is_stopped()) {
            Some(Ok(text)) => send(&asker.tool_result(&text, false)),
            Some(Err(error)) => send(&asker.tool_result(&error.to_string(), true)),
            None => {}
        }
        let _ = finished.send(());
    }
    // From here on it is waited for, so that a session's `teardown` is not cut short.
    drop(finished);
}

/// A client that cannot be written to has gone, and stdin is about to say so.
fn send(message: &Value) {
    let mut output = io::stdout().lock();
    let _ = output.write_all(format!("{message}\n").as_bytes()).and_then(|()| output.flush());
}
