//! `/changes`: POST adds closures and speeds, PUT puts them in place of all earlier ones, DELETE drops all.

use std::sync::Arc;

use http_body_util::{BodyExt, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::{Method, Request, StatusCode, header};
use oneloop_files::Source;
use oneloop_route::{Changes, Error};
use serde_json::json;

use crate::refusal::{Refusal, Reply, to_json};
use crate::service::Service;

const MOST_BYTES: usize = 64 << 20;

pub(crate) async fn answer(service: &Arc<Service>, request: Request<Incoming>) -> Reply {
    let forbidden =
        |message| Err(Refusal::new("Forbidden", message).with_status(StatusCode::FORBIDDEN));
    if !service.allows_changes {
        return forbidden("the service was started without --allow-changes");
    }
    // Any site that the user visits could otherwise close roads. Browsers always say where such a request is from.
    if request.headers().contains_key(header::ORIGIN) {
        return forbidden("changes are not taken from web pages");
    }
    let method = request.method().clone();
    let body = match method {
        Method::POST | Method::PUT => Some(body_of(service, request).await?),
        Method::DELETE => None,
        _ => {
            return Err(Refusal::new("InvalidUrl", "this route takes POST, PUT and DELETE")
                .with_status(StatusCode::METHOD_NOT_ALLOWED));
        }
    };
    let service = Arc::clone(service);
    let change = move || {
        service.costs.change(
            &body.map_or_else(|| Ok(Changes::new()), |body| read(&body))?,
            method == Method::POST,
        )
    };
    let (version, warnings) = tokio::task::spawn_blocking(change).await??;
    to_json(&json!({ "code": "Ok", "costs_version": version, "warnings": warnings }))
}

async fn body_of(service: &Service, request: Request<Incoming>) -> Result<Bytes, Refusal> {
    let whole = tokio::time::timeout(
        service.caps.time,
        Limited::new(request.into_body(), MOST_BYTES).collect(),
    );
    let too_big = |_| Refusal::new("TooBig", "the changes were cut short, or are more than 64 MiB");
    Ok(whole.await.map_err(|_| Refusal::too_slow())?.map_err(too_big)?.to_bytes())
}

/// Areas to avoid if it is JSON, and otherwise a table.
fn read(body: &[u8]) -> Result<Changes, Error> {
    let (source, mut changes) = (Source::from_bytes("changes", body)?, Changes::new());
    if source.text().trim_start().starts_with('{') {
        changes.read_areas(&source)
    } else {
        changes.read_table(&source)
    }?;
    Ok(changes)
}
