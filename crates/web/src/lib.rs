//! The web UI and its API.
//!
//! A request names only what the operator has offered: an arm of the [`Live`] runs, or a run in the [`RunCatalog`] by
//! its id. The engine plays the campaigns, so nothing here reads a command, a key or a model's URL.

mod access;
mod assets;
mod browse;
mod catalog;
mod concurrency;
mod events;
mod export;
mod guard;
mod live;
mod options;
mod response;
mod site;
mod stop;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};
pub use ipnet::IpNet;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

pub use self::access::AccessCode;
pub use self::catalog::RunCatalog;
pub use self::export::export;
pub use self::guard::{Caps, SpendGuard, SpendStore};
pub use self::live::Live;
pub use self::site::{PublicUrl, Site, network};

const MAX_BODY_BYTES: usize = 64 << 10;
/// Reading a large run takes a core, so only a few are read at once.
static READERS: Semaphore = Semaphore::const_new(4);

/// The server.
pub struct App {
    pub site: Site,
    pub catalog: RunCatalog,
    pub live: Live,
}

impl App {
    /// Answers requests until the future is dropped.
    pub async fn serve(self, listener: TcpListener) -> std::io::Result<()> {
        let app = Arc::new(self);
        let router = Router::new()
            .route("/api/health", get(live::health))
            .route("/api/scenarios", get(options::scenarios))
            .route("/api/case", get(options::case))
            .route("/api/attack", post(live::attack))
            .route("/api/stop", post(stop::stop))
            .route("/api/runs", get(browse::runs))
            .route("/api/runs/{run}", get(browse::run))
            .route("/api/runs/{run}/episodes", get(browse::episodes))
            .route("/api/runs/{run}/episodes/{episode}", get(browse::episode))
            .route("/api/compare", get(browse::compare))
            .route("/api/recordings", get(browse::recordings))
            .route("/api/recordings/{run}/{position}", get(browse::recording))
            .route("/runs/{run}/report.html", get(browse::report))
            .fallback(get(assets::file))
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .layer(middleware::from_fn_with_state(app.clone(), site::check))
            .with_state(app);
        axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>()).await
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For the operator's eyes.
fn log(message: impl AsRef<str>) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "{}", hoodwink_core::text::inert_line(message.as_ref(), 1000));
}
