//! A shell on a virtual file system.
