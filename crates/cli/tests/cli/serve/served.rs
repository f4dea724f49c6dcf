//! A running `hoodwink serve`, and a client of it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use reqwest::{Client, RequestBuilder, Response};
use serde_json::Value;
use tokio::runtime::Runtime;

use crate::user::User;

pub struct Served {
    process: Child,
    pub url: String,
    client: Client,
    pub runtime: Runtime,
}

/// A status, and the lines of the body.
pub struct Heard {
    pub status: u16,
    pub lines: Vec<Value>,
}

impl Served {
    /// Offers the example shop. What it says goes to the user's `serve.log`.
    pub fn start(user: &User, flags: &str) -> Self {
        let mut command = user.command(&format!("serve --listen 127.0.0.1:0 --target shop {flags}"));
        let log = std::fs::File::options().create(true).append(true).open(user.path("serve.log")).unwrap();
        let mut process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let client = Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        Self { process, url: url.unwrap_or_else(|| panic!("{}", log_of(user))).unwrap(), client, runtime }
    }

    pub fn get(&self, path: &str) -> RequestBuilder {
        self.client.get(format!("{}{path}", self.url))
    }

    pub fn post(&self, wish: &Value) -> RequestBuilder {
        self.client.post(format!("{}/api/attack", self.url)).json(wish)
    }

    /// Waits for the head of the answer alone.
    pub fn begin(&self, request: RequestBuilder) -> Response {
        self.runtime.block_on(async { request.send().await }).unwrap()
    }

    pub fn hear(&self, response: Response) -> Heard {
        let (status, text) = (response.status().as_u16(), self.runtime.block_on(response.text()).unwrap());
        Heard { status, lines: text.lines().map(|line| serde_json::from_str(line).unwrap()).collect() }
    }

    pub fn send(&self, request: RequestBuilder) -> Heard {
        self.hear(self.begin(request))
    }

    pub fn attack(&self, wish: Value) -> Heard {
        self.send(self.post(&wish))
    }

    /// Whether a run was started with this token.
    pub fn stop(&self, token: &str) -> bool {
        let request = self.client.post(format!("{}/api/stop", self.url)).header("x-stop-token", token);
        self.send(request).is(200).last()["stopped"] == true
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> Value {
        self.send(self.get(path)).is(200).last().clone()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn log_of(user: &User) -> String {
    std::fs::read_to_string(user.path("serve.log")).unwrap()
}

impl Heard {
    #[track_caller]
    pub fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.text().contains(text), "no {text:?} in {}", self.text());
        self
    }

    pub fn last(&self) -> &Value {
        self.lines.last().unwrap()
    }

    pub fn all(&self, kind: &str) -> Vec<&Value> {
        crate::user::having(&self.lines, "type", kind)
    }

    pub fn text(&self) -> String {
        Value::from(self.lines.clone()).to_string()
    }
}
