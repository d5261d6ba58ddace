//! Which column holds what, from the header's meanings, the cells below it and the user's flags.

use super::{
    Guidance, LayoutName,
    content::Content,
    header::{Meaning, Role, meaning},
};
use crate::{
    diagnostic::Error,
    log::{problem::LogProblem, row::Row},
    text::clip,
};
use std::{collections::BTreeMap, ops::Range};

#[derive(Clone, Debug, Default)]
pub(in crate::log) struct Columns {
    /// The header; empty if there is none.
    pub names: Vec<String>,
    /// The parts of the bowler's name.
    pub bowler: Vec<usize>,
    /// Whether only the look of the cells says that there are names.
    pub name_is_guessed: bool,
    pub date: Option<usize>,
    pub team: Option<usize>,
    pub handicap: Option<usize>,
    pub total: Option<usize>,
    /// Whether a row's last cell is its total, wherever that falls.
    pub ends_in_total: bool,
    pub game: Option<usize>,
    pub frame_number: Option<usize>,
    pub balls: Balls,
    /// Frame numbers and their columns.
    pub running: Vec<(usize, usize)>,
    /// For a ball's column, the column that flags it as a split.
    pub splits: BTreeMap<usize, usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::log) enum Balls {
    /// The table has totals only.
    #[default]
    None,
    /// Cells that are read one after the other, as one sheet.
    Run(Range<usize>),
    /// A ball a cell, numbered through the game.
    Rolls(Vec<usize>),
    /// For each frame, its cell or its balls' cells.
    Frames(Vec<Vec<usize>>),
    /// One ball a row.
    Turns(usize),
}

struct Header<'a> {
    names: &'a [String],
    meanings: Vec<Meaning>,
}

/// Whether a row is a header at all. Marks such as `F1` and counts look like one, so either
/// a word must be among the names or they must number every frame.
pub(super) fn is_header(names: &[String], frames: usize, guidance: &Guidance) -> bool {
    let header = Header::new(names);
    let words = header.meanings.iter().filter(|meaning| matches!(meaning, Meaning::Word { .. })).count();
    let numbered = match header.numbered_balls() {
        Ok(Balls::Frames(cells)) => cells.len(),
        Ok(Balls::Rolls(cells)) => cells.len(),
        _ => 0,
    };
    let filled = names.iter().filter(|name| !name.is_empty()).count();
    let has_data = header.meanings.iter().zip(names).any(|(meaning, name)| {
        *meaning == Meaning::Unknown
            && !name.contains(char::is_alphabetic)
            && name.contains(|c: char| c.is_ascii_digit())
    });
    let bare = names.iter().filter(|name| name.parse::<u32>().is_ok()).count();
    let is_worded =
        words > 0 && !has_data && bare <= numbered && (filled > 1 || header.ranked(Role::Sheet).len() == 1);
    guidance.names_one_of(names) || is_worded || numbered >= frames.max(2)
}

impl Columns {
    /// `None` if the header does not say where the balls are.
    pub fn from_header(
        names: &[String],
        below: &[Row],
        content: &Content,
        guidance: &Guidance,
    ) -> Result<Option<Self>, Error> {
        let header = Header::new(names);
        let (balls, is_given) = (header.numbered_balls(), guidance.places_balls());
        let balls = if is_given { Balls::None } else { balls? };
        let balls = if balls == Balls::None && !is_given {
            header.named_balls(below, content, guidance)
        } else {
            balls
        };
        let holds_balls = |column: &usize| matches!(&balls, Balls::Turns(own) | Balls::Run(Range { start: own, .. }) if own == column);
        let total = header.only(Role::Total, guidance.total_column.is_some())?;
        let parts = [Role::GivenName, Role::FamilyName].into_iter().filter_map(|role| header.first(role));
        let mut columns = Self {
            names: names.to_vec(),
            bowler: header
                .only(Role::Name, guidance.name_column.is_some())?
                .map_or_else(|| parts.collect(), |name| vec![name]),
            date: header.first(Role::Date),
            team: header.first(Role::Team),
            handicap: header.first(Role::Handicap),
            total: total
                .or(header.first(Role::Pins).filter(|&pins| content.holds_totals(below, pins)))
                .filter(|total| !holds_balls(total)),
            ends_in_total: false,
            name_is_guessed: false,
            game: header.first(Role::Game).filter(|game| !holds_balls(game)),
            frame_number: header.first(Role::FrameNumber),
            running: header.select(|meaning| {
                if let Meaning::Running(frame @ 1..) = meaning { Some(frame) } else { None }
            }),
            splits: header.splits(&balls),
            balls,
        };
        columns.running.sort_unstable();
        columns.guide(guidance)?;
        // Many columns that mean nothing to us are more likely balls than remarks.
        let unexplained = header.meanings.iter().filter(|meaning| {
            !matches!(meaning, Meaning::Word { .. } | Meaning::Blank | Meaning::Running(_))
        });
        let has_totals_only = columns.total.is_some()
            && unexplained.count() <= 2
            && !content.has_unplaced_games(below, columns.total);
        Ok((columns.balls != Balls::None || has_totals_only).then_some(columns))
    }

    /// Lets the user's flags override the guess.
    pub(super) fn guide(&mut self, guidance: &Guidance) -> Result<(), Error> {
        let names = &self.names;
        let find = |flag: &Option<super::Column>| flag.as_ref().map(|column| column.find(names)).transpose();
        if let Some(name) = find(&guidance.name_column)? {
            (self.bowler, self.name_is_guessed) = (vec![name], false);
        }
        self.total = find(&guidance.total_column)?.or(self.total);
        self.date = find(&guidance.date_column)?.or(self.date);
        self.team = find(&guidance.team_column)?.or(self.team);
        self.handicap = find(&guidance.handicap_column)?.or(self.handicap);
        if let Some(sheet) = find(&guidance.sheet_column)? {
            self.balls = Balls::Run(sheet..sheet + 1);
        } else if let Some(range) = &guidance.frame_columns {
            self.balls = Balls::Frames(range.find(names)?.map(|column| vec![column]).collect());
        } else if let Some(range) = &guidance.ball_columns {
            self.balls = Balls::Rolls(range.find(names)?.collect());
        }
        match &self.balls {
            _ if guidance.layout != Some(LayoutName::BallPerLine) => {}
            Balls::Run(cells) => self.balls = Balls::Turns(cells.start),
            Balls::Rolls(cells) if cells.len() == 1 => self.balls = Balls::Turns(cells[0]),
            _ => {}
        }
        // Some trackers have no column for the bowler, and put the name under "team".
        if self.bowler.is_empty() {
            self.bowler.extend(self.team);
        }
        Ok(())
    }
}

impl<'a> Header<'a> {
    fn new(names: &'a [String]) -> Self {
        Self { names, meanings: names.iter().map(|name| meaning(name)).collect() }
    }

    /// What `pick` finds in each column's meaning, with the column.
    fn select<T>(&self, pick: impl Fn(Meaning) -> Option<T>) -> Vec<(T, usize)> {
        self.meanings
            .iter()
            .enumerate()
            .filter_map(|(column, meaning)| Some((pick(*meaning)?, column)))
            .collect()
    }

    /// The columns with a role, the preferred first.
    fn ranked(&self, wanted: Role) -> Vec<(usize, usize)> {
        let mut found = self.select(|meaning| match meaning {
            Meaning::Word { role, rank } if role == wanted => Some(rank),
            _ => None,
        });
        found.sort_unstable();
        found
    }

    fn first(&self, role: Role) -> Option<usize> {
        self.ranked(role).first().map(|(_, column)| *column)
    }

    fn only(&self, role: Role, is_overridden: bool) -> Result<Option<usize>, Error> {
        match self.ranked(role)[..] {
            [(rank, column), (next, _), ..] if rank == next && !is_overridden => Err(self.repeated(column)),
            _ => Ok(self.first(role)),
        }
    }

    fn repeated(&self, column: usize) -> Error {
        LogProblem::RepeatedColumn(clip(&self.names[column], 40)).into()
    }

    /// Columns by their numbers, if those run from 1 without a gap.
    fn in_order(&self, mut numbered: Vec<((usize, usize), usize)>) -> Result<Vec<Vec<usize>>, Error> {
        numbered.sort_unstable();
        let groups: Vec<_> = numbered.chunk_by(|((one, _), _), ((other, _), _)| one == other).collect();
        let first = groups.first().map_or(1, |group| group[0].0.0.min(1));
        if groups.iter().zip(first..).any(|(group, expected)| group[0].0.0 != expected) {
            return Ok(Vec::new());
        }
        match numbered.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(self.repeated(pair[0].1)),
            None => {
                Ok(groups.iter().map(|group| group.iter().map(|(_, column)| *column).collect()).collect())
            }
        }
    }

    fn numbered_balls(&self) -> Result<Balls, Error> {
        let by_ball =
            self.select(
                |meaning| {
                    if let Meaning::Ball { frame, ball } = meaning { Some((frame, ball)) } else { None }
                },
            );
        let mut frames = self.in_order(by_ball)?;
        if frames.is_empty() {
            frames = self.in_order(self.select(|meaning| {
                if let Meaning::Frame(frame) = meaning { Some((frame, 0)) } else { None }
            }))?;
            self.widen_merged(&mut frames);
        }
        let fill = self.ranked(Role::Fill).into_iter().map(|(_, column)| column);
        if let Some(last) = frames.last_mut() {
            let after = last.iter().copied().max();
            last.extend(fill.filter(|&column| Some(column) > after));
            return Ok(Balls::Frames(frames));
        }
        let rolls = self.in_order(
            self.select(|meaning| if let Meaning::Roll(roll) = meaning { Some((roll, 0)) } else { None }),
        )?;
        Ok(if rolls.is_empty() { Balls::None } else { Balls::Rolls(rolls.concat()) })
    }

    /// A header merged over a frame's balls is saved as one name and then blanks.
    fn widen_merged(&self, frames: &mut [Vec<usize>]) {
        let is_blank = |column: &usize| self.meanings.get(*column) == Some(&Meaning::Blank);
        if frames.len() > 1 && is_blank(&(frames[0][0] + 1)) {
            frames.iter_mut().for_each(|cells| cells.extend((cells[0] + 1..).take_while(is_blank)));
        }
    }

    /// One column that holds sheets or single balls. Its cells decide, as words such as `game`,
    /// `balls` and `pins` head counts too.
    fn named_balls(&self, below: &[Row], content: &Content, guidance: &Guidance) -> Balls {
        let columns = |role| self.ranked(role).into_iter().map(|(_, column)| column);
        let last = self.names.iter().rposition(|name| !name.is_empty());
        let cells =
            |column: usize| if Some(column) == last { column..usize::MAX } else { column..column + 1 };
        let is_turns = |column: &usize| {
            guidance.layout.map_or_else(
                || content.holds_single_balls(below, cells(*column)),
                |layout| layout == LayoutName::BallPerLine,
            )
        };
        let unknown = self
            .select(|meaning| (meaning == Meaning::Unknown).then_some(()))
            .into_iter()
            .map(|((), column)| column);
        let likely = || columns(Role::Sheet).chain(columns(Role::Pins)).chain(columns(Role::Game));

        let sheets = likely().find(|&column| content.holds_sheets(below, cells(column)));
        let games = || unknown.clone().find(|&column| content.holds_finished_games(below, cells(column)));
        let turns =
            || columns(Role::Pins).chain(columns(Role::Sheet)).chain(columns(Role::Total)).find(is_turns);
        match sheets.or_else(games) {
            Some(column) => Balls::Run(cells(column)),
            None => turns()
                .map(Balls::Turns)
                .or(self.first(Role::Sheet).map(|column| Balls::Run(cells(column))))
                .unwrap_or_default(),
        }
    }

    fn splits(&self, balls: &Balls) -> BTreeMap<usize, usize> {
        let Balls::Frames(frames) = balls else { return BTreeMap::new() };
        let of_ball = |meaning| match meaning {
            Meaning::Split { frame, ball } => frames
                .get(frame.checked_sub(1)?)
                .filter(|cells| cells.len() > 1)?
                .get(ball.checked_sub(1)?)
                .copied(),
            _ => None,
        };
        self.select(of_ball).into_iter().collect()
    }
}
