//! Policies: learned from clean episodes, checked on recordings, enforced in production.
