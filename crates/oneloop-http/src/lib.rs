//! Sockets, threads and signals, for the route service and the playground.
//!
//! The main thread only accepts connections. Workers read and write them, and themselves answer what takes
//! microseconds. Every longer search runs on a pool of its own.

mod socket;

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{Either, select};
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, watch};

use crate::socket::Socket;

const MOST_CONNECTIONS: usize = 1000;
/// How long a connection may wait for its next request, and a reply for its reader.
pub const PATIENCE: Duration = Duration::from_secs(15);

/// A reply with its whole body.
pub type Reply = Response<Full<Bytes>>;

/// What answers requests.
pub trait Responder: Send + Sync + 'static {
    /// When the client goes, the future is dropped.
    fn respond(self: &Arc<Self>, request: Request<Incoming>) -> impl Future<Output = Reply> + Send;
}

/// Takes the port, so that one that is taken is told before any long work.
///
/// # Errors
/// When it cannot be had, in words for the user.
pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    TcpListener::bind(address).map_err(|error| {
        io::Error::other(match error.kind() {
            ErrorKind::AddrInUse => format!(
                "port {} is taken; give another with --port, or --port 0 for any",
                address.port()
            ),
            _ => format!("cannot listen on {address}: {error}"),
        })
    })
}

/// Answers until SIGTERM, and then gives the open requests `grace` to finish. `announce` is called once all
/// is ready. There are twice as many threads for long work as there are `threads`.
///
/// # Errors
/// When the threads cannot be started, or `announce` fails.
pub fn serve<E: From<io::Error>>(
    listener: TcpListener,
    responder: impl Responder,
    threads: usize,
    grace: Duration,
    announce: impl FnOnce(SocketAddr) -> Result<(), E>,
) -> Result<(), E> {
    listener.set_nonblocking(true)?;
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    let runtime =
        builder.worker_threads(threads).max_blocking_threads(2 * threads).enable_all().build()?;
    let served = runtime.block_on(async {
        let (address, terminated) = (listener.local_addr()?, terminated()?);
        let listener = tokio::net::TcpListener::from_std(listener)?;
        announce(address)?;
        let (stop, stopping) = watch::channel(());
        select(pin!(terminated), pin!(accept(listener, Arc::new(responder), stopping))).await;
        stop.send_replace(());
        let _ = tokio::time::timeout(grace, stop.closed()).await;
        Ok(())
    });
    runtime.shutdown_background();
    served
}

#[cfg(unix)]
fn terminated() -> io::Result<impl Future> {
    let mut signal = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    Ok(async move { signal.recv().await })
}

#[cfg(not(unix))]
fn terminated() -> io::Result<impl Future> {
    Ok(std::future::pending::<()>())
}

async fn accept(
    listener: tokio::net::TcpListener,
    responder: Arc<impl Responder>,
    stopping: watch::Receiver<()>,
) {
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely the process is out of files, until a connection ends.
            tokio::time::sleep(Duration::from_millis(20)).await;
            continue;
        };
        let (responder, stopping) = (Arc::clone(&responder), stopping.clone());
        tokio::spawn(async move {
            converse(stream, |request| responder.respond(request), PATIENCE, stopping).await;
            drop(place);
        });
    }
}

/// When the client goes, the future of its reply is dropped, which stops the work.
async fn converse<F: Future<Output = Reply>>(
    stream: TcpStream,
    respond: impl Fn(Request<Incoming>) -> F,
    patience: Duration,
    mut stopping: watch::Receiver<()>,
) {
    let socket = Socket::new(stream, patience);
    let respond = service_fn(|request| async {
        match select(pin!(respond(request)), pin!(socket.abandoned())).await {
            Either::Left((response, _)) => Ok(response),
            Either::Right((error, _)) => Err(error),
        }
    });
    let mut settings = http1::Builder::new();
    settings.timer(TokioTimer::new()).header_read_timeout(patience).half_close(true);
    let mut connection = pin!(settings.serve_connection(TokioIo::new(&socket), respond));
    if let Either::Right(_) = select(connection.as_mut(), pin!(stopping.changed())).await {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::{self, Shutdown};
    use std::thread;

    use super::*;

    const REQUEST: &[u8] = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n";
    const NEVER: Duration = Duration::from_hours(1);

    /// Holds a whole conversation in which each reply takes `delay` and has `size` bytes.
    fn converse_with<T: Send + 'static>(
        (delay, size): (Duration, usize),
        patience: Duration,
        client: fn(net::TcpStream) -> T,
    ) -> T {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut stream = net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        stream.write_all(REQUEST).unwrap();
        let client = thread::spawn(move || client(stream));
        let (stream, _) = listener.accept().unwrap();
        stream.set_nonblocking(true).unwrap();
        let respond = |_| async move {
            tokio::time::sleep(delay).await;
            Response::new(Full::from(vec![b'x'; size]))
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(async {
            let (stream, (_stop, stopping)) =
                (TcpStream::from_std(stream).unwrap(), watch::channel(()));
            let conversation = converse(stream, respond, patience, stopping);
            tokio::time::timeout(Duration::from_mins(1), conversation)
                .await
                .expect("it never ends");
        });
        client.join().unwrap()
    }

    #[test]
    fn a_client_that_half_closes_gets_each_reply_whole() {
        let text = converse_with((Duration::from_millis(200), 3), NEVER, |mut stream| {
            stream.write_all(REQUEST).unwrap();
            stream.shutdown(Shutdown::Write).unwrap();
            io::read_to_string(stream).unwrap()
        });
        let replies: Vec<_> = text.split_terminator("\r\n\r\nxxx").collect();
        assert_eq!(replies.len(), 2, "{text}");
        assert!(replies.iter().all(|reply| reply.starts_with("HTTP/1.1 200 OK")), "{text}");
    }

    #[test]
    fn work_ends_when_its_client_has_gone() {
        converse_with((NEVER, 0), NEVER, drop);
    }

    #[test]
    fn a_reply_that_is_not_read_is_dropped() {
        let mut stream =
            converse_with((Duration::ZERO, 64 << 20), Duration::from_millis(300), |stream| stream);
        let error = stream.read_to_end(&mut Vec::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }
}
