//! Figures for each bowler. `docs/stats.md` defines them.

mod bowler;
mod counts;
mod handicap;

pub(crate) use bowler::{Figures, Ledger, Played, Totals};
pub(crate) use counts::{Chances, Counts};
pub(crate) use handicap::Handicap;
