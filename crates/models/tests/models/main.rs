//! The models as a caller meets them, against a loopback server that stands in for the paid APIs.

mod anthropic;
mod budget;
mod caching;
mod chat;
mod errors;
mod gemini;
mod inbound;
mod logs;
mod prices;
mod providers;
mod responses;
mod settings;
mod sharing;
mod simulated;
mod support;
mod thinking;
mod tool_names;
