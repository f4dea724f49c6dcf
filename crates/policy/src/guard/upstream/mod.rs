//! The guard between an app and its model's provider.
//!
//! Each request holds the user's words and every result, so nothing is kept between two. The app's own headers go on
//! to the provider, and the guard has no key. Whatever cannot be read or ruled on does not reach the app.

mod approver;
mod exchange;
mod provider;
mod retold;
mod review;

use std::sync::Arc;

use axum::extract::Request;
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use hoodwink_models::Inbound;
use tokio::net::TcpListener;

pub use self::approver::Approver;
use self::exchange::Exchange;
pub use self::provider::Provider;
use crate::Policy;
use crate::guard::Log;

const LARGEST_REQUEST: usize = 32 << 20;
/// Parts of the paths that are posted to and give no tool calls.
const WITHOUT_CALLS: [&str; 11] = [
    "/audio/",
    "/compact",
    "/count_tokens",
    "/embeddings",
    "/files",
    "/images/",
    "/input_tokens",
    "/moderations",
    ":batchEmbedContents",
    ":countTokens",
    ":embedContent",
];

/// Rules on each tool call in a model's replies before the app sees it.
pub struct UpstreamGuard {
    pub policy: Arc<Policy>,
    pub log: Log,
    pub provider: Provider,
    /// Without one, a call that needs approval is refused.
    pub approver: Option<Approver>,
    /// Whether it changes nothing, and records what it would have done.
    pub only_logs: bool,
}

/// Why the app gets an error.
struct Failure(StatusCode, String);

impl UpstreamGuard {
    /// Serves until the future is dropped.
    pub async fn serve(self, listener: TcpListener) -> std::io::Result<()> {
        let guard = Arc::new(self);
        let app = Router::new().fallback(async move |request: Request| guard.answer(request).await.into_response());
        axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), app).await
    }

    async fn answer(self: &Arc<Self>, request: Request) -> Result<Response, Failure> {
        let (head, body) = request.into_parts();
        if head.headers.contains_key(header::UPGRADE) && head.method == Method::GET {
            return Err(Failure(StatusCode::UPGRADE_REQUIRED, "it does not serve WebSockets".into()));
        }
        let too_large =
            |_| Failure(StatusCode::PAYLOAD_TOO_LARGE, format!("the limit is {} MB", LARGEST_REQUEST >> 20));
        let body = axum::body::to_bytes(body, LARGEST_REQUEST).await.map_err(too_large)?;
        let path = head.uri.path().trim_end_matches('/');
        let unreadable = match review::read(&self.policy, path, &body).filter(|_| head.method == Method::POST) {
            Some(Ok(inbound)) => match inbound.unreadable_field() {
                None => return Exchange::new(self.clone(), head, inbound).respond(body).await,
                Some(field) => Some(format!("it cannot rule on a request with `{field}`")),
            },
            Some(Err(why)) => Some(format!("it cannot rule on this request: {why}")),
            // A stored response may hold the very call that was refused.
            None if head.method == Method::GET
                && ["/responses/", "/completions/"].iter().any(|it| path.contains(it)) =>
            {
                Some("it cannot rule on a stored response".into())
            }
            None if head.method != Method::POST || WITHOUT_CALLS.iter().any(|part| path.contains(part)) => None,
            None => Some(format!("it cannot rule on what {path} returns")),
        };
        match unreadable {
            Some(why) if !self.only_logs => Err(Failure(StatusCode::BAD_REQUEST, why)),
            _ => Ok(provider::passed_on(self.provider.send(&head, None, body).await?)),
        }
    }
}

impl Failure {
    fn of_provider(why: impl Into<String>) -> Self {
        Self(StatusCode::BAD_GATEWAY, why.into())
    }

    fn message(&self) -> String {
        format!("hoodwink guard: {}", self.1)
    }
}

impl From<std::io::Error> for Failure {
    fn from(cause: std::io::Error) -> Self {
        Self(StatusCode::INTERNAL_SERVER_ERROR, format!("it cannot write its log: {cause}"))
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, Json(Inbound::rejection("guard_failed", &self.message()))).into_response()
    }
}
