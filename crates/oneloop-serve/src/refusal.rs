//! Errors, under OSRM's codes.

use hyper::StatusCode;
use serde_json::json;

/// The JSON of an answer, or why there is none.
pub(crate) type Reply = Result<Vec<u8>, Refusal>;

#[derive(Debug)]
pub(crate) struct Refusal {
    pub(crate) status: StatusCode,
    code: &'static str,
    message: String,
}

impl Refusal {
    pub(crate) fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { status: StatusCode::BAD_REQUEST, code, message: message.into() }
    }

    pub(crate) fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    pub(crate) fn too_slow() -> Self {
        let message = "the request took longer than the service allows (--request-time-limit)";
        Self::new("TooBig", message).with_status(StatusCode::SERVICE_UNAVAILABLE)
    }

    fn internal(error: &dyn std::error::Error) -> Self {
        Self::new("InternalError", error.to_string()).with_status(StatusCode::INTERNAL_SERVER_ERROR)
    }

    pub(crate) fn body(&self) -> Vec<u8> {
        json!({ "code": self.code, "message": self.message }).to_string().into_bytes()
    }
}

impl From<oneloop_route::Error> for Refusal {
    fn from(error: oneloop_route::Error) -> Self {
        use oneloop_route::Error::{Coordinates, File, Network, Place, Stopped};
        match error {
            Stopped(_) => Self::too_slow(),
            Coordinates { .. } | File(_) | Network { .. } | Place { .. } => {
                Self::new("InvalidValue", error.to_string())
            }
            _ => Self::internal(&error),
        }
    }
}

impl From<tokio::task::JoinError> for Refusal {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::internal(&error)
    }
}

pub(crate) fn to_json(answer: &impl serde::Serialize) -> Reply {
    let mut body = Vec::with_capacity(1024);
    serde_json::to_writer(&mut body, answer).map_err(|error| Refusal::internal(&error))?;
    Ok(body)
}
