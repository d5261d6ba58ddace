use super::{Context, Type};

/// Words of the language that are not names of values.
pub(crate) const RESERVED_WORDS: &[&str] =
    &["true", "false", "and", "or", "not", "in", "if", "then", "else", "min", "max", "next"];

/// A value that the interpreter offers to formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    Frame,
    Frames,
    Ball,
    Balls,
    Rack,
    Hit,
    Standing,
    Fresh,
    Fill,
    Down,
    First,
    Cleared,
    Streak,
    Score,
}

impl Name {
    /// Params may not take these. A name added later must stay out of that check, since files
    /// may already have a param of that name, which then wins.
    pub const ALL: [(Self, &'static str); 14] = [
        (Self::Frame, "frame"),
        (Self::Frames, "frames"),
        (Self::Ball, "ball"),
        (Self::Balls, "balls"),
        (Self::Rack, "rack"),
        (Self::Hit, "hit"),
        (Self::Standing, "standing"),
        (Self::Fresh, "fresh"),
        (Self::Fill, "fill"),
        (Self::Down, "down"),
        (Self::First, "first"),
        (Self::Cleared, "cleared"),
        (Self::Streak, "streak"),
        (Self::Score, "score"),
    ];

    pub fn parse(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, spelling)| *spelling == word).map(|(name, _)| *name)
    }

    pub fn kind(self) -> Type {
        match self {
            Self::Fresh | Self::Fill | Self::Cleared => Type::Condition,
            _ => Type::Number,
        }
    }

    pub fn is_visible_in(self, context: Context) -> bool {
        use Context::{Ball, FrameScore, Outcome, Score};
        match self {
            Self::Frame | Self::Frames => true,
            Self::Ball | Self::Balls | Self::Rack | Self::Standing => {
                matches!(context, Ball | Outcome | Score)
            }
            Self::Hit | Self::Fresh | Self::Fill => context == Ball,
            Self::Down | Self::First | Self::Cleared => matches!(context, Outcome | Score),
            Self::Streak => context == Score,
            Self::Score => context == FrameScore,
        }
    }
}
