//! A connection that notices a client who has gone, or who has stopped reading.

use std::io::{self, ErrorKind, IoSlice};
use std::pin::Pin;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::io::{AsyncRead, AsyncWrite, Interest, ReadBuf, Ready};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

/// How every HTTP reply begins.
const FIRST_BYTE: &[u8] = b"H";
/// How often a client that waits is looked at.
const WATCH_INTERVAL: Duration = Duration::from_millis(25);

/// Hyper reads and writes it while a request watches it, both in one task.
pub(crate) struct Socket(Mutex<State>);

struct State {
    stream: TcpStream,
    /// Whether a reply is partly written.
    is_replying: bool,
    /// Whether the first byte of the next reply has been sent already.
    is_ahead: bool,
    patience: Duration,
    /// Runs while the client takes nothing.
    stall: Option<Pin<Box<Sleep>>>,
}

impl Socket {
    /// A write fails once the client has taken nothing for as long as `patience`.
    pub(crate) fn new(stream: TcpStream, patience: Duration) -> Self {
        let _ = stream.set_nodelay(true);
        Self(State { stream, is_replying: false, is_ahead: false, patience, stall: None }.into())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends when the client has gone, while its reply is being worked out.
    pub(crate) async fn abandoned(&self) -> io::Error {
        loop {
            sleep(WATCH_INTERVAL).await;
            if let Err(error) = self.state().probe() {
                return error;
            }
        }
    }
}

impl State {
    /// A client that has gone and one that has only finished sending look the same until they are written to. So
    /// the reply's first byte is sent ahead: the former resets the connection, and the latter reads on.
    fn probe(&mut self) -> io::Result<()> {
        let readiness = self.stream.ready(Interest::READABLE).now_or_never().transpose()?;
        if readiness.is_some_and(Ready::is_read_closed) && !self.is_replying && !self.is_ahead {
            match self.stream.try_write(FIRST_BYTE) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                sent => self.is_ahead = sent? > 0,
            }
        }
        self.stream.take_error()?.map_or(Ok(()), Err)
    }
}

impl AsyncRead for &Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.state().stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for &Socket {
    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let State { stream, is_replying, is_ahead, patience, stall } = &mut *self.state();
        *is_replying = true;
        if std::mem::take(is_ahead) {
            return Poll::Ready(Ok(FIRST_BYTE.len()));
        }
        let written = Pin::new(&mut *stream).poll_write_vectored(context, parts);
        if written.is_ready() {
            *stall = None;
            return written;
        }
        ready!(stall.get_or_insert_with(|| Box::pin(sleep(*patience))).as_mut().poll(context));
        // Otherwise the system would go on holding its part of the reply.
        stream.set_zero_linger()?;
        Poll::Ready(Err(ErrorKind::TimedOut.into()))
    }

    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.state().is_replying = false;
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.state().stream).poll_shutdown(context)
    }
}
