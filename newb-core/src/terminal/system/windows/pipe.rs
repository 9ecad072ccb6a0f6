//! Reading, writing and waiting that never block for longer than they are told to.
//! An anonymous pipe cannot be waited for, so it is looked at again and again.

use std::io::{self, ErrorKind, PipeReader, PipeWriter};
use std::mem::MaybeUninit;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, FromRawHandle};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use windows_sys::Win32::Storage::FileSystem::{ReadFile, WriteFile};
use windows_sys::Win32::System::Pipes::{CreatePipe, PIPE_NOWAIT, PeekNamedPipe, SetNamedPipeHandleState};

use crate::base::system::succeeded;

const BUFFER: u32 = 1 << 20;
/// A write that does not fit in the buffer may write nothing.
const MAX_WRITE: usize = 4096;
const LOOK_EVERY: Duration = Duration::from_millis(1);

pub type End<'a> = BorrowedHandle<'a>;

pub fn end(owner: &impl AsHandle) -> End<'_> {
    owner.as_handle()
}

/// A pipe whose writer is ours.
pub fn for_input() -> io::Result<(PipeReader, PipeWriter)> {
    let (theirs, ours) = for_output()?;
    // SAFETY: the handle is open, and the mode outlives the call.
    succeeded(unsafe { SetNamedPipeHandleState(ours.as_raw_handle(), &PIPE_NOWAIT, null(), null()) })?;
    Ok((theirs, ours))
}

/// A pipe whose reader is ours.
pub fn for_output() -> io::Result<(PipeReader, PipeWriter)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: the call makes both handles, and nothing else owns them.
    unsafe {
        succeeded(CreatePipe(&mut reader, &mut writer, null(), BUFFER))?;
        Ok((PipeReader::from_raw_handle(reader), PipeWriter::from_raw_handle(writer)))
    }
}

/// Reads until the pipe ends, and keeps nothing.
pub fn discard(mut reader: PipeReader) {
    let _ = io::copy(&mut reader, &mut io::sink());
}

/// `None` once the pipe has ended.
fn waiting(end: End<'_>) -> Option<u32> {
    let mut count = 0;
    // SAFETY: the handle is open, and only `count` is written.
    let outcome = unsafe { PeekNamedPipe(end.as_raw_handle(), null_mut(), 0, null_mut(), &mut count, null_mut()) };
    (outcome != 0).then_some(count)
}

/// No bytes mean that the output has ended. With none waiting, the error is `WouldBlock`.
pub fn read<'a>(end: End<'_>, buffer: &'a mut [MaybeUninit<u8>]) -> io::Result<&'a [u8]> {
    let (wanted, mut count) = match waiting(end) {
        None => return Ok(&[]),
        Some(0) => return Err(ErrorKind::WouldBlock.into()),
        Some(waiting) => (buffer.len().min(waiting as usize) as u32, 0),
    };
    // SAFETY: the handle is open, the buffer holds `wanted` bytes, and the call fills in the first `count`.
    unsafe {
        succeeded(ReadFile(end.as_raw_handle(), buffer.as_mut_ptr().cast(), wanted, &mut count, null_mut()))?;
        Ok(std::slice::from_raw_parts(buffer.as_ptr().cast(), count as usize))
    }
}

pub fn write(end: End<'_>, bytes: &[u8]) -> io::Result<usize> {
    let (wanted, mut count) = (bytes.len().min(MAX_WRITE) as u32, 0);
    // SAFETY: the handle is open, and there are `wanted` bytes.
    succeeded(unsafe { WriteFile(end.as_raw_handle(), bytes.as_ptr(), wanted, &mut count, null_mut()) })?;
    if count == 0 { Err(ErrorKind::WouldBlock.into()) } else { Ok(count as usize) }
}

/// Waits until one of them may be ready. Says of each of `readable` whether it has bytes or has ended.
pub fn poll<const N: usize>(readable: [Option<End<'_>>; N], writable: Option<End<'_>>, wait: Duration) -> [bool; N] {
    let deadline = Instant::now() + if writable.is_some() { wait.min(LOOK_EVERY) } else { wait };
    loop {
        let ready = readable.map(|end| end.is_some_and(|end| waiting(end) != Some(0)));
        let left = deadline.saturating_duration_since(Instant::now());
        if ready.contains(&true) || left.is_zero() {
            return ready;
        }
        std::thread::sleep(left.min(LOOK_EVERY));
    }
}
