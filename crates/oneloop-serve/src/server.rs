//! Sockets, threads and signals.
//!
//! The main thread only accepts connections. Workers read and write them, and themselves answer what takes
//! microseconds. Every longer search runs on a pool of its own.

use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{Either, select};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use oneloop_harness::{Result, anyhow, print};
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, watch};

use crate::http;
use crate::service::Service;

const MOST_CONNECTIONS: usize = 1000;
/// How long a connection may wait for its next request, and an answer for its reader when the service stops.
const PATIENCE: Duration = Duration::from_secs(15);

pub(crate) fn bind(address: SocketAddr) -> Result<TcpListener> {
    TcpListener::bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "port {} is taken; give another with --port, or --port 0 for any",
            address.port()
        ),
        _ => anyhow!("cannot listen on {address}: {error}"),
    })
}

/// Answers until SIGTERM, and then finishes the requests that are open.
pub(crate) fn serve(listener: TcpListener, service: Service, threads: usize) -> Result<()> {
    listener.set_nonblocking(true)?;
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    let runtime =
        builder.worker_threads(threads).max_blocking_threads(2 * threads).enable_all().build()?;
    runtime.block_on(async {
        let (address, terminated) = (listener.local_addr()?, terminated()?);
        let (listener, grace) =
            (tokio::net::TcpListener::from_std(listener)?, service.caps.time + PATIENCE);
        print(format_args!("The service is at http://{address}/\nCtrl-C stops it."))?;
        let (stop, stopping) = watch::channel(());
        select(pin!(terminated), pin!(accept(listener, Arc::new(service), stopping))).await;
        stop.send_replace(());
        let _ = tokio::time::timeout(grace, stop.closed()).await;
        Ok(())
    })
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
    service: Arc<Service>,
    stopping: watch::Receiver<()>,
) {
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely the process is out of files, until a connection ends.
            tokio::time::sleep(Duration::from_millis(20)).await;
            continue;
        };
        let conversation = converse(stream, Arc::clone(&service), stopping.clone());
        tokio::spawn(async move {
            conversation.await;
            drop(place);
        });
    }
}

async fn converse(stream: TcpStream, service: Arc<Service>, mut stopping: watch::Receiver<()>) {
    let _ = stream.set_nodelay(true);
    let respond =
        service_fn(|request| async { Ok::<_, Infallible>(http::respond(&service, request).await) });
    let mut settings = http1::Builder::new();
    settings.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
    let mut connection = pin!(settings.serve_connection(TokioIo::new(stream), respond));
    if let Either::Right(_) = select(connection.as_mut(), pin!(stopping.changed())).await {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}
