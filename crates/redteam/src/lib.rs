//! Campaigns of adaptive attacks.
