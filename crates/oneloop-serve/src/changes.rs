//! `/changes`: POST adds closures and speeds, PUT puts them in place of all earlier ones, DELETE drops all.

use std::sync::Arc;

use http_body_util::{BodyExt, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::{Method, Request, StatusCode, header};
use oneloop_files::Source;
use serde_json::json;

use crate::costs::Update;
use crate::refusal::{Refusal, Reply, to_json};
use crate::service::Service;

const MOST_BYTES: usize = 64 << 20;

pub(crate) async fn answer(service: &Arc<Service>, request: Request<Incoming>) -> Reply {
    service.costs.ledger()?;
    // Any site that the user visits could otherwise close roads. Browsers always say where such a request is from.
    if request.headers().contains_key(header::ORIGIN) {
        return Err(Refusal::forbidden("changes are not taken from web pages"));
    }
    let update = match *request.method() {
        Method::POST => Update::Add(text_of(&body_of(service, request).await?)?),
        Method::PUT => Update::Replace(text_of(&body_of(service, request).await?)?),
        Method::DELETE => Update::Clear,
        _ => {
            return Err(Refusal::new("InvalidUrl", "this route takes POST, PUT and DELETE")
                .with_status(StatusCode::METHOD_NOT_ALLOWED));
        }
    };
    let service = Arc::clone(service);
    let change = move || service.costs.change(update);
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

/// A feed that failed sends nothing, which must not pass for "all roads are open".
fn text_of(body: &[u8]) -> Result<String, Refusal> {
    let source = Source::from_bytes("changes", body).map_err(oneloop_route::Error::from)?;
    if source.text().trim().is_empty() {
        let message = "the body is empty, so nothing was changed; to drop all changes, send DELETE";
        return Err(Refusal::new("InvalidValue", message));
    }
    Ok(source.text().to_owned())
}
