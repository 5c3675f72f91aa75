//! Carries requests to the engine and replies back, on loopback alone.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use oneloop_harness::{Result, anyhow, print, warn};
use serde_json::value::RawValue;

use crate::assets;
use crate::engine::{Calls, Engine, MAX_GRAPH_BYTES, refusal};

/// A map file of 1 MiB, as the JSON array in which it comes.
const MAX_REQUEST_BYTES: usize = 5 << 20;
const SEARCHES_AT_ONCE: usize = 2;
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(crate) fn bind(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!("port {port} is taken; give another with --port, or --port 0 for any")
        }
        _ => anyhow!("cannot listen on port {port}: {error}"),
    })
}

pub(crate) fn serve(listener: TcpListener, engine: Engine, opens_browser: bool) -> Result<()> {
    let address = format!("http://{}/", listener.local_addr()?);
    print(format_args!("The playground is at {address}\nCtrl-C stops it."))?;
    if opens_browser && let Err(error) = open::that_detached(&address) {
        warn(format_args!("no browser could be opened ({error}); go to the address yourself"));
    }
    let routes = Router::new()
        .route("/api/{call}", post(call))
        .route("/api/open-graph", post(open_graph).layer(DefaultBodyLimit::max(MAX_GRAPH_BYTES)))
        .fallback(get(asset))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard))
        .with_state(Arc::new(engine));
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().max_blocking_threads(SEARCHES_AT_ONCE).build()?.block_on(async {
        Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await?)
    })
}

/// Another site can point a name of its own at loopback, but the browser then sends that name.
async fn guard(request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    let name = host.map(|host| host.split_once(':').map_or(host, |(name, _port)| name));
    if !matches!(name, Some("127.0.0.1" | "localhost")) {
        return (StatusCode::FORBIDDEN, "the playground answers only at 127.0.0.1").into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn asset(uri: Uri) -> Response {
    match assets::find(uri.path()) {
        Some((media_type, text)) => ([(header::CONTENT_TYPE, media_type)], text).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// `Json` insists on its media type, which a form on another site cannot send.
async fn call(
    State(engine): State<Arc<Engine>>,
    Path(name): Path<String>,
    Json(request): Json<Box<RawValue>>,
) -> Response {
    reply(move || engine.call(&name, request.get().as_bytes())).await
}

/// Nor can a form send this media type.
async fn open_graph(
    State(engine): State<Arc<Engine>>,
    headers: HeaderMap,
    request: Bytes,
) -> Response {
    if headers.get(header::CONTENT_TYPE).is_none_or(|kind| kind != "application/octet-stream") {
        return StatusCode::UNSUPPORTED_MEDIA_TYPE.into_response();
    }
    reply(move || engine.call("open-graph", &request)).await
}

async fn reply(call: impl FnOnce() -> Result<String> + Send + 'static) -> Response {
    match tokio::task::spawn_blocking(call).await {
        Ok(Ok(reply)) => ([(header::CONTENT_TYPE, "application/json")], reply).into_response(),
        Ok(Err(error)) => (StatusCode::BAD_REQUEST, refusal(&error)).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
