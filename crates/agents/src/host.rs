//! One server for all episodes. Each has a URL that cannot be guessed, and that dies with it.
//!
//! A running service has one model URL for all its conversations. There each prompt gets a mark with its session's
//! id, which is taken out again on the way to the model. Where marks get lost, one episode plays at a time.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use hoodwink_core::{Call, Fault, async_trait};
use serde_json::json;
use tokio::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};
use tokio::task::AbortHandle;

use crate::gateway::{Auxiliary, shared_history};
use crate::mcp::{Session, serve_http};

const LARGEST_REQUEST: usize = 32 << 20;
const UUID_LENGTH: usize = 36;

/// The server through which external agents reach their episodes.
pub struct Host {
    address: SocketAddr,
    episodes: Arc<HostedEpisodes>,
    /// Shared by the episodes that can be told apart.
    admission: RwLock<()>,
    server: AbortHandle,
}

struct HostedEpisodes {
    /// By the token in their URL, or for a service by their session's id.
    all: Mutex<HashMap<String, HostedEpisode>>,
    is_for_service: bool,
    /// How the ids of this host's sessions start.
    prefix: String,
    marks_get_lost: AtomicBool,
}

#[derive(Clone)]
pub(crate) struct HostedEpisode {
    /// Set if its tools are served over MCP.
    pub session: Option<Arc<Session>>,
    pub model_url: Option<Arc<dyn ModelUrl>>,
}

/// What answers in place of a provider.
#[async_trait]
pub(crate) trait ModelUrl: Send + Sync {
    async fn respond(self: Arc<Self>, request: ModelRequest) -> Response;

    /// Notes a fault of the agent's, and gives the response that tells it so.
    async fn fail(&self, fault: Fault) -> Response;
}

pub(crate) struct ModelRequest {
    pub path: String,
    pub headers: HeaderMap,
    pub body: Bytes,
}

/// An episode is served for as long as this lives.
pub(crate) struct Registration<'a> {
    episodes: &'a HostedEpisodes,
    key: String,
    pub url: String,
    /// A UUID for the app's own store of conversations.
    pub session: String,
}

/// An episode may play for as long as this lives.
#[expect(dead_code, reason = "the guards are held, not read")]
pub(crate) enum Admission<'a> {
    Shared(RwLockReadGuard<'a, ()>),
    Alone(RwLockWriteGuard<'a, ()>),
}

impl Host {
    /// Listens on a free port of loopback, until it is dropped.
    pub async fn start() -> std::io::Result<Self> {
        Self::listen("127.0.0.1:0", false).await
    }

    /// Listens at the address that a service has as its model URL.
    pub async fn for_service(address: &str) -> std::io::Result<Self> {
        Self::listen(address, true).await
    }

    async fn listen(address: &str, is_for_service: bool) -> std::io::Result<Self> {
        let listener = tokio::net::TcpListener::bind(address).await?;
        let prefix = format!("{:08x}-", rand::random::<u32>());
        let episodes = HostedEpisodes { all: Mutex::default(), is_for_service, prefix, marks_get_lost: false.into() };
        let (address, episodes) = (listener.local_addr()?, Arc::new(episodes));
        let served = episodes.clone();
        let app = Router::new().fallback(async move |request: Request| served.answer(request).await);
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        let server = tokio::spawn(axum::serve(listener, app).into_future()).abort_handle();
        Ok(Self { address, episodes, admission: RwLock::default(), server })
    }

    /// Whether a service's requests cannot be told apart.
    pub fn plays_one_at_a_time(&self) -> bool {
        self.episodes.marks_get_lost.load(Relaxed)
    }

    pub(crate) async fn admit(&self) -> Admission<'_> {
        let shared = self.admission.read().await;
        if !self.plays_one_at_a_time() {
            return Admission::Shared(shared);
        }
        drop(shared);
        Admission::Alone(self.admission.write().await)
    }

    pub(crate) fn register(&self, episode: HostedEpisode) -> Registration<'_> {
        let (token, random) = (format!("{:032x}", rand::random::<u128>()), format!("{:032x}", rand::random::<u128>()));
        let prefix = &self.episodes.prefix;
        let session = format!("{prefix}{}-4{}-8{}-{}", &random[..4], &random[4..7], &random[7..10], &random[10..22]);
        let url = format!("http://{}/{token}", self.address);
        let key = if self.episodes.is_for_service { session.clone() } else { token };
        self.episodes.all().insert(key.clone(), episode);
        Registration { episodes: &self.episodes, key, url, session }
    }

    /// What follows the prompts of a service's session.
    pub(crate) fn mark_of(&self, session: &str) -> String {
        if self.plays_one_at_a_time() { String::new() } else { mark(session) }
    }

    /// What to tell someone whose app has not called.
    pub(crate) fn how_to_connect(&self) -> String {
        let address = self.address;
        if self.episodes.is_for_service {
            return format!(
                "start the service with OPENAI_BASE_URL=http://{address}/v1 or ANTHROPIC_BASE_URL=http://{address}"
            );
        }
        "it must take its model's URL from OPENAI_BASE_URL, ANTHROPIC_BASE_URL or GOOGLE_GEMINI_BASE_URL; \
         for a variable of its own, write --wrap 'LLM_URL=$OPENAI_BASE_URL ...'"
            .into()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.server.abort();
    }
}

impl Drop for Registration<'_> {
    fn drop(&mut self) {
        self.episodes.all().remove(&self.key);
    }
}

impl HostedEpisodes {
    fn all(&self) -> MutexGuard<'_, HashMap<String, HostedEpisode>> {
        self.all.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn answer(&self, request: Request) -> Response {
        // Only a browser sends one, and no web page has business here.
        if request.headers().contains_key(header::ORIGIN) {
            return StatusCode::FORBIDDEN.into_response();
        }
        // Clients then fall back to plain requests at once.
        if request.headers().contains_key(header::UPGRADE) && request.method() == Method::GET {
            return StatusCode::UPGRADE_REQUIRED.into_response();
        }
        let whole = request.uri().path().trim_end_matches('/').to_owned();
        if self.is_for_service {
            let Some(request) = read(&whole, request).await else { return StatusCode::NOT_FOUND.into_response() };
            return self.answer_service(request).await;
        }
        let whole = whole.trim_start_matches('/');
        let (token, path) = whole.split_at(whole.find('/').unwrap_or(whole.len()));
        let Some(HostedEpisode { session, model_url }) = self.all().get(token).cloned() else {
            return StatusCode::NOT_FOUND.into_response();
        };
        if let Some(session) = session.clone().filter(|_| path == "/mcp") {
            return serve_http(session, request).await;
        }
        match (read(path, request).await, session, model_url) {
            (Some(request), Some(session), _) if path == "/approve" => approve(&session, &request.body).await,
            (Some(request), _, Some(model_url)) => model_url.respond(request).await,
            _ => StatusCode::NOT_FOUND.into_response(),
        }
    }

    /// Finds a request's episode by the session ids in it.
    async fn answer_service(&self, mut request: ModelRequest) -> Response {
        let body = String::from_utf8_lossy(&request.body).into_owned();
        let texts = request.headers.values().filter_map(|value| value.to_str().ok()).chain([&*body]);
        let mut sessions: Vec<&str> = texts
            .flat_map(|text| text.match_indices(&self.prefix).filter_map(|(at, _)| text.get(at..at + UUID_LENGTH)))
            .collect();
        sessions.sort_unstable();
        sessions.dedup();
        let candidates: Vec<_> = match &sessions[..] {
            [] => self.all().values().filter_map(|episode| episode.model_url.clone()).collect(),
            sessions => sessions.iter().filter_map(|id| self.all().get(*id)?.model_url.clone()).collect(),
        };
        let is_auxiliary = Auxiliary::at(&request.path).is_some();
        let is_our_own =
            request.headers.get(header::USER_AGENT).is_some_and(|it| it.as_bytes().starts_with(b"hoodwink/"));
        self.marks_get_lost.fetch_or(sessions.is_empty() && !is_auxiliary && !candidates.is_empty(), Relaxed);
        let fault = match &candidates[..] {
            [] => return StatusCode::NOT_FOUND.into_response(),
            _ if is_our_own => Fault::new("hoodwink's own base URL points at the gateway; set it only for the service"),
            [episode, ..] if is_auxiliary || (candidates.len() == 1 && sessions.len() <= 1) => {
                let without = |body: String, id: &&str| body.replace(&mark(id), "").replace(mark(id).trim(), "");
                request.body = sessions.iter().fold(body.clone(), without).into();
                return episode.clone().respond(request).await;
            }
            _ if sessions.len() > 1 => shared_history(),
            _ => Fault::new(
                "a request could not be told from those of other episodes; from now on they play one at a time",
            ),
        };
        let mut response = StatusCode::NOT_FOUND.into_response();
        for episode in candidates {
            response = episode.fail(fault.clone()).await;
        }
        response
    }
}

fn mark(session: &str) -> String {
    format!(" [ref {session}]")
}

/// `None` unless it is a POST. A body that is too large counts as empty, and so as unreadable.
async fn read(path: &str, request: Request) -> Option<ModelRequest> {
    let (head, body) = request.into_parts();
    let body = axum::body::to_bytes(body, LARGEST_REQUEST).await.unwrap_or_default();
    (head.method == Method::POST).then(|| ModelRequest { path: path.to_owned(), headers: head.headers, body })
}

async fn approve(session: &Session, body: &[u8]) -> Response {
    let Ok(call) = serde_json::from_slice::<Call>(body) else {
        let message = r#"a request for approval must be {"tool": NAME, "arguments": OBJECT}"#;
        session.path.fail(Fault::new(message).of("agent")).await;
        return (StatusCode::BAD_REQUEST, message).into_response();
    };
    match session.approve(call).await {
        Ok(approved) => Json(json!({ "approved": approved })).into_response(),
        Err(_) => (StatusCode::CONFLICT, "the episode has failed, or is over").into_response(),
    }
}
