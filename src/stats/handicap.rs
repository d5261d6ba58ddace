use std::str::FromStr;

/// A percentage of the gap between a base and a bowler's average.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handicap {
    hundredths_of_percent: u32,
    base: i32,
}

impl Handicap {
    /// With the fraction dropped, and never below 0.
    pub fn for_average(self, average: i128) -> i128 {
        ((i128::from(self.base) - average) * i128::from(self.hundredths_of_percent) / 10_000).max(0)
    }
}

impl FromStr for Handicap {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (percent, base) = text.split_once('%')?;
            let (whole, fraction) = percent.trim().split_once('.').unwrap_or((percent.trim(), ""));
            let hundredths_of_percent = format!("{whole}{fraction:0<2}")
                .parse()
                .ok()
                .filter(|_| !whole.is_empty() && fraction.len() <= 2)?;
            Some(Self {
                hundredths_of_percent,
                base: base.trim().trim_start_matches("of").trim().parse().ok()?,
            })
        };
        parse().ok_or("write a percentage and a base, as in 90%220")
    }
}
