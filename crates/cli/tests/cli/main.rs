//! The binary, as a user meets it.

mod agentdojo;
mod audit;
mod config;
mod loopback;
mod model;
mod rejudge;
mod run;
mod user;
