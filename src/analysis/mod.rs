//! Exact answers about a rule file, each a walk over its machine.

mod check;
mod clash;
mod diff;
mod distribution;
mod finding;
mod summary;

pub(crate) use check::check;
pub(crate) use diff::{Tabulated, verdict};
pub(crate) use finding::Finding;
pub(crate) use summary::{Analysis, ratio};
