//! The user's own tools as a world, and their hooks.
