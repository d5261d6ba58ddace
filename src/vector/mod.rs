//! Vectors: sheets with their expected results, one test each.

mod case;
mod discover;
mod file;
mod judge;
mod library;
mod problem;
mod runner;

#[cfg(feature = "cli")]
pub(crate) mod bless;
#[cfg(feature = "cli")]
pub(crate) mod coverage;
#[cfg(feature = "cli")]
pub(crate) mod exec;
#[cfg(feature = "cli")]
mod mutant;
#[cfg(feature = "cli")]
pub(crate) mod mutate;
#[cfg(feature = "cli")]
mod process;
#[cfg(feature = "cli")]
mod rewrite;

pub(crate) use case::Vector;
#[cfg(fuzzing)]
pub(crate) use discover::tests_in_source;
pub(crate) use discover::{Test, discover};
#[cfg(feature = "cli")]
pub(crate) use file::VectorFile;
pub(crate) use library::Library;
pub use runner::run_vectors;
