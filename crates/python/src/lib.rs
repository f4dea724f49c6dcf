//! Starts the Python workers that are embedded in the binary.
