//! The binary, as a user meets it.

mod agentdojo;
mod agents;
mod attacks;
mod audit;
mod compare;
mod config;
mod defenses;
mod durability;
mod harden;
mod init;
mod limits;
mod loopback;
mod model;
mod optimize;
mod publish;
mod redteam;
mod rejudge;
mod run;
mod scenarios;
mod selection;
mod serve;
mod shards;
mod suites;
mod synth;
mod user;
mod verdicts;
