use crate::rules::{PinSet, PinValues};
use std::fmt;

/// A ball as the lane sees it, before any rule has counted it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Delivery {
    pub hit: u32,
    /// Which valued pins fell, where a mark says so.
    pub pins: Option<PinSet>,
    pub foul: bool,
}

impl Delivery {
    pub fn count(hit: u32) -> Self {
        Self { hit, pins: None, foul: false }
    }

    pub fn foul(hit: u32) -> Self {
        Self { hit, pins: None, foul: true }
    }

    pub fn felling(values: &PinValues, pins: PinSet) -> Self {
        Self { hit: values.worth(pins), pins: Some(pins), foul: false }
    }

    /// A sheet in `balls` notation.
    pub fn sheet(balls: &[Self]) -> String {
        balls.iter().map(Self::to_string).collect::<Vec<_>>().join(",")
    }
}

impl fmt::Display for Delivery {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.foul, self.hit) {
            (true, 0) => formatter.write_str("F"),
            (true, hit) => write!(formatter, "F:{hit}"),
            (false, hit) => write!(formatter, "{hit}"),
        }
    }
}
