//! The body of a reply on its way to the program. Each piece is written out before the next is taken.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use hyper::body::{Body, Bytes, Frame};
use tokio::sync::mpsc;

use crate::http::message::End;

pub(super) struct Outgoing {
    source: Source,
    just_sent: bool,
}

enum Source {
    Stored(std::vec::IntoIter<Vec<u8>>, End),
    /// An empty piece says that the body is whole.
    Live(mpsc::Receiver<io::Result<Bytes>>),
}

impl Outgoing {
    pub(super) fn stored(pieces: Vec<Vec<u8>>, end: End) -> Self {
        // Even a body that breaks at once comes after its head.
        Self { source: Source::Stored(pieces.into_iter(), end), just_sent: end == End::Broken }
    }

    pub(super) fn live(pieces: mpsc::Receiver<io::Result<Bytes>>) -> Self {
        Self { source: Source::Live(pieces), just_sent: true }
    }
}

impl Body for Outgoing {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        // hyper flushes when a body has nothing ready.
        if std::mem::take(&mut self.just_sent) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        let next = match &mut self.source {
            Source::Live(pieces) => match ready!(pieces.poll_recv(context)) {
                Some(Ok(piece)) if piece.is_empty() => None,
                // The relay was stopped, and a reply that was cut must not look whole.
                None => Some(Err(io::ErrorKind::ConnectionAborted.into())),
                piece => piece,
            },
            Source::Stored(pieces, end) => match (pieces.find(|piece| !piece.is_empty()), end) {
                (Some(piece), _) => Some(Ok(piece.into())),
                (None, End::Whole) => None,
                (None, End::Open) => return Poll::Pending,
                (None, End::Broken) => Some(Err(io::ErrorKind::ConnectionAborted.into())),
            },
        };
        self.just_sent = !matches!(&self.source, Source::Stored(pieces, End::Whole) if pieces.len() == 0);
        Poll::Ready(next.map(|piece| piece.map(Frame::data)))
    }
}
