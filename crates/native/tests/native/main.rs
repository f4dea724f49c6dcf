//! Native worlds, played through the real episode function on the example shop.

mod alternatives;
mod defenses;
mod judges;
mod mistakes;
mod sandbox;
mod shop;
