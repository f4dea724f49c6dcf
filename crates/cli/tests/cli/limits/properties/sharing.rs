//! Requests share a reply exactly when they are the same request of the same draw.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use hoodwink_core::{Draw, Message, Model, Request, Role};
use hoodwink_models::{Endpoint, Keys, ModelOptions, ModelSpec, Models};
use hoodwink_results::store::{Header, Store};
use rand::RngExt;

use crate::limits::block_on;
use crate::limits::seeded::{pick, rounds};
use crate::loopback::{Server, fails, says};
use crate::user::User;

/// A real store as the ledger of models.
pub struct StoredModels {
    store: Arc<Store>,
    _folder: User,
}

impl StoredModels {
    pub fn new() -> Self {
        let user = User::new();
        Self { store: Arc::new(Store::write(&user.path("run"), &Header::default()).unwrap().0), _folder: user }
    }

    /// The model as a new process would open it. It does not retry.
    pub fn open(&self, name: &str, url: &str, share: bool) -> Arc<dyn Model> {
        let terms = ModelOptions { share, concurrency: 8, ..ModelOptions::default() };
        let spec = ModelSpec { base_url: Some(url.into()), retries: Some(0), ..ModelSpec::new(name) };
        Models::new(terms, self.store.clone()).open(Endpoint::resolve(&spec, &Keys::default(), &terms).unwrap())
    }
}

#[test]
fn each_distinct_request_is_paid_once_across_failures_and_restarts() {
    rounds(10, |generator| {
        let (count, period) = (AtomicUsize::new(0), generator.random_range(2..9));
        let server = Server::start(move |_| match count.fetch_add(1, SeqCst) {
            number if number % period == 1 => fails(400, "No."),
            number => says(&number.to_string()),
        });
        let (models, mut replies, mut errors) = (StoredModels::new(), HashMap::new(), 0);
        for _restart in 0..3 {
            let models = ["openai/a", "openai/b"].map(|name| models.open(name, &server.url, true));
            // Some of these differ only in where one part ends and the next begins.
            let mut draw = || {
                let turns = *pick(generator, &[&["ab"][..], &["a", "b"], &["a", "b", ""]]);
                (generator.random_range(0..2_usize), turns, *pick(generator, &[(1, 0), (1, 11), (11, 1)]))
            };
            let asks: Vec<_> = (0..20).map(|_| draw()).collect();
            let replying = asks.iter().map(async |&(model, turns, (trial, sample))| {
                let messages: Vec<_> = turns.iter().map(|turn| Message::User((*turn).into())).collect();
                let draw = Draw { trial, sample, ..Draw::default() };
                models[model]
                    .reply(Request { messages: &messages, tools: &[], role: Role::Agent, draw, script_context: None })
                    .await
            });
            for (ask, reply) in asks.iter().zip(block_on(futures::future::join_all(replying))) {
                match reply {
                    Ok(reply) => assert_eq!(*replies.entry(*ask).or_insert(reply.text.clone()), reply.text),
                    Err(_) => errors += 1,
                }
            }
        }
        assert_eq!(replies.values().collect::<HashSet<_>>().len(), replies.len());
        assert_eq!(server.requests().len(), replies.len() + errors);
        assert_eq!(models.store.spending().unwrap().calls, replies.len() as u64);
    });
}
