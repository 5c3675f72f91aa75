//! The service without a socket.

use std::time::Duration;

use oneloop::Limits;
use oneloop_route::Graph;

use crate::query::Query;
use crate::service::{Caps, Service};

/// The body of the response to `url`.
pub fn answer(graph: &Graph, url: &str) -> Vec<u8> {
    let caps = Caps { coordinates: 10, cells: 100, time: Duration::MAX };
    let service = Service::new(graph.clone(), [0.0; 4], caps, false);
    let (path, options) = url.split_once('?').unwrap_or((url, ""));
    let query = Query::parse(path, options);
    let reply = query.and_then(|query| service.answer(graph, query, &Limits::none()));
    reply.unwrap_or_else(|refusal| refusal.body())
}
