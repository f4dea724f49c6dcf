//! Mutation testing for judges.
