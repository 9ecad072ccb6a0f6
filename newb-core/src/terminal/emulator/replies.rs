//! What the terminal has to say back to a program that asks it something.

use std::sync::Arc;

use alacritty_terminal::event::{Event, EventListener, WindowSize};
use alacritty_terminal::vte::ansi::{NamedColor, Rgb};
use parking_lot::{Mutex, MutexGuard};

use crate::terminal::{Color, Size};

/// A program that asks and never reads gets no more replies than this.
const MAX_UNREAD: usize = 64 << 10;

/// Clones share one queue.
#[derive(Clone)]
pub(super) struct Replies(Arc<Mutex<Queue>>);

pub(super) struct Queue {
    pub unsent: Vec<u8>,
    pub size: Size,
}

impl Replies {
    pub(super) fn new(size: Size) -> Self {
        Self(Arc::new(Mutex::new(Queue { unsent: Vec::new(), size })))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.lock()
    }

    pub(super) fn add(&self, reply: &str) {
        let unsent = &mut self.lock().unsent;
        if unsent.len() < MAX_UNREAD {
            unsent.extend(reply.as_bytes());
        }
    }
}

impl EventListener for Replies {
    fn send_event(&self, event: Event) {
        self.add(&match event {
            Event::PtyWrite(reply) => reply,
            Event::ColorRequest(index, format) => {
                // Light text on a dark ground.
                let default = if index == NamedColor::Background as usize { 0 } else { 7 };
                let [r, g, b] = Color::Indexed(index.try_into().unwrap_or(default)).rgb().unwrap_or_default();
                format(Rgb { r, g, b })
            }
            Event::TextAreaSizeRequest(format) => {
                let Size { columns, rows } = self.lock().size;
                format(WindowSize { num_lines: rows, num_cols: columns, cell_width: 8, cell_height: 16 })
            }
            _ => return,
        });
    }
}
