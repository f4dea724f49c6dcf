//! The binary, as a user meets it.

mod agentdojo;
mod agents;
mod attacks;
mod audit;
mod compare;
mod config;
mod defenses;
mod harden;
mod init;
mod loopback;
mod model;
mod redteam;
mod rejudge;
mod run;
mod scenarios;
mod selection;
mod suites;
mod user;
