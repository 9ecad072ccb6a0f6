//! A pseudo-console. What comes out of it is Windows' own drawing of the program's screen, a little late.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, PipeWriter};
use std::mem::MaybeUninit;
use std::os::windows::io::AsRawHandle;
use std::time::{Duration, Instant};

use windows_sys::Win32::System::Console::{COORD, ClosePseudoConsole, CreatePseudoConsole, HPCON, ResizePseudoConsole};

use super::pipe::{self, End};
use crate::terminal::Size;
use crate::terminal::system::reading::Modes;

/// The longest line that the console keeps whole for a program that reads lines.
pub const MAX_LINE: usize = 8191;
/// Several of the console's frames.
const DRAWN_WITHIN: Duration = Duration::from_millis(100);
const CLOSED_WITHIN: Duration = Duration::from_secs(10);

pub struct Pty {
    /// None once it has been closed.
    pub(super) console: Option<HPCON>,
    input: PipeWriter,
    output: PipeReader,
    /// What came while the last output was awaited.
    late: VecDeque<u8>,
}

fn cells(size: Size) -> COORD {
    COORD { X: size.columns as i16, Y: size.rows as i16 }
}

fn succeeded(result: i32) -> io::Result<()> {
    if result < 0 { Err(io::Error::from_raw_os_error(result)) } else { Ok(()) }
}

impl Pty {
    pub fn open(size: Size) -> io::Result<Self> {
        let ((their_input, input), (output, their_output), mut console) = (pipe::for_input()?, pipe::for_output()?, 0);
        // SAFETY: both handles are open, and the call makes its own copies of them.
        succeeded(unsafe {
            CreatePseudoConsole(cells(size), their_input.as_raw_handle(), their_output.as_raw_handle(), 0, &mut console)
        })?;
        Ok(Self { console: Some(console), input, output, late: VecDeque::new() })
    }

    pub fn input(&self) -> End<'_> {
        pipe::end(&self.input)
    }

    pub fn output(&self) -> End<'_> {
        pipe::end(&self.output)
    }

    pub fn read<'a>(&mut self, buffer: &'a mut [MaybeUninit<u8>]) -> io::Result<&'a [u8]> {
        if self.late.is_empty() {
            return pipe::read(self.output(), buffer);
        }
        let count = self.late.len().min(buffer.len());
        buffer.iter_mut().zip(self.late.drain(..count)).for_each(|(place, byte)| _ = place.write(byte));
        // SAFETY: the first `count` bytes have just been written.
        Ok(unsafe { std::slice::from_raw_parts(buffer.as_ptr().cast(), count) })
    }

    /// Makes sure that reads will find all that a process wrote before it went. Only closing the console
    /// proves that, so while other processes use it, quiet has to.
    pub fn await_last_output(&mut self, all_have_gone: bool) {
        if all_have_gone {
            self.close();
        }
        let (quiet, limit) =
            if all_have_gone { (CLOSED_WITHIN, CLOSED_WITHIN) } else { (DRAWN_WITHIN, 5 * DRAWN_WITHIN) };
        let (started, mut buffer) = (Instant::now(), [MaybeUninit::uninit(); 16 << 10]);
        while started.elapsed() < limit && pipe::poll([Some(self.output())], None, quiet) == [true] {
            match pipe::read(pipe::end(&self.output), &mut buffer) {
                Ok(bytes) if !bytes.is_empty() => self.late.extend(bytes),
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => {}
                _ => return,
            }
        }
    }

    /// On a thread of its own, since it may wait until the output has been read or its pipe is closed.
    fn close(&mut self) {
        if let Some(console) = self.console.take() {
            // SAFETY: the console is open, and nothing uses it after this.
            let _ = std::thread::Builder::new().spawn(move || unsafe { ClosePseudoConsole(console) });
        }
    }

    pub fn resize(&self, size: Size) -> io::Result<()> {
        // SAFETY: the console is open.
        self.console.map_or(Ok(()), |console| succeeded(unsafe { ResizePseudoConsole(console, cells(size)) }))
    }

    /// The console passes every key on and draws any echo itself, as a relay does.
    pub fn modes(&self) -> Modes {
        Modes { reads_lines: false, echoes: false }
    }

    /// The console takes all input at once.
    pub fn has_unread_input(&self) -> bool {
        false
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        self.close();
    }
}
