//! From a row of a table to an entry.

use super::{
    Labels,
    entry::{Entry, Header, Running},
    layout::{Balls, Columns, Content, Flag},
    problem::LogProblem,
    row::{Row, whole_number},
};
use crate::{
    diagnostic::{Error, Problem},
    text::{Plain, clip},
};
use std::borrow::Cow;

impl Columns {
    /// The row's labels, without its balls.
    pub(super) fn start<'a>(&'a self, row: &'a Row, file: &'a str) -> Entry<'a> {
        let parts = self.bowler.iter().filter_map(|&column| row.label(Some(column)));
        let bowler = parts.reduce(|name, part| Cow::Owned(format!("{name} {part}")));
        let labels = Labels {
            file,
            line: row.line,
            bowler,
            date: row.label(self.date),
            has_date_column: self.date.is_some(),
            team: row.label(self.team),
            ..Labels::default()
        };
        Entry::new(row, Header::Columns(&self.names), labels)
    }

    /// Makes one cell of a row with several games the entry's game.
    pub(super) fn fill_game(&self, entry: &mut Entry, column: usize) -> Result<(), Error> {
        entry.labels.handicap = self.handicap_of(entry)?;
        match whole_number(entry.row.cell(column)).filter(|_| entry.row.cell(column).len() < 8) {
            Some(total) => (entry.labels.recorded, entry.recorded_column) = (Some(total), Some(column)),
            None => entry.push(column, balls_in(entry, column, Holds::Sheet)?),
        }
        Ok(())
    }

    /// A spreadsheet's formula may leave the fraction that leagues drop.
    pub(super) fn handicap_of(&self, entry: &Entry) -> Result<Option<i64>, Error> {
        let with_fraction = || {
            entry
                .row
                .cell(self.handicap?)
                .replace(',', ".")
                .parse::<f64>()
                .ok()
                .filter(|number| number.abs() < 1e9)
        };
        number(entry, self.handicap, "handicap")
            .or_else(|error| with_fraction().map(|number| Some(number as i64)).ok_or(error))
    }

    /// Adds a cell's ball, with the flags that other columns give it.
    pub(super) fn push_flagged(&self, entry: &mut Entry, column: usize, text: &str) {
        let row = entry.row;
        let is_yes = |text: &str| {
            ["1", "1.0", "true", "yes", "y", "x", "s", "f"].iter().any(|yes| yes.eq_ignore_ascii_case(text))
        };
        let is_flagged =
            |flag| self.flags.get(&(column, flag)).is_some_and(|&column| is_yes(row.cell(column)));
        if is_flagged(Flag::Foul) && !text.starts_with(['F', 'f']) {
            entry.sheet.push_str("F:");
            return entry.push(column, if text == "-" { "0" } else { text });
        }
        entry.push(column, text);
        entry.sheet.extend(is_flagged(Flag::Split).then_some('*'));
    }

    pub(super) fn fill(&self, entry: &mut Entry, content: &Content) -> Result<(), Error> {
        let row = entry.row;
        if let Some(quote) = row.open_quote {
            return Err(LogProblem::OpenQuote.at(row.site(entry.labels.file, quote..quote + 1)));
        }
        let last_total =
            row.last_filled().filter(|&last| self.ends_in_total && content.is_total(row.cell(last)));
        entry.recorded_column = last_total.or(self.total);
        entry.labels.handicap = self.handicap_of(entry)?;
        entry.labels.recorded = number(entry, entry.recorded_column, "total")?;
        for &(frame, column) in &self.running {
            let total = number(entry, Some(column), "running total")?;
            entry.running.extend(total.map(|total| Running { frame, total, column }));
        }

        let used = self.names.len().max(self.balls.extent().end);
        let mut surplus = (used..row.cells.len()).filter(|_| !self.names.is_empty());
        if let Some(column) = surplus.find(|&column| content.is_balls(row.cell(column))) {
            return Err(entry.blame(column, LogProblem::SurplusCells));
        }
        match &self.balls {
            Balls::None | Balls::Turns(_) | Balls::Games(_) => Ok(()),
            Balls::Rolls(cells) => self.push_cells(entry, cells.iter().copied(), Holds::OneBall),
            Balls::Frames(frames) => self.push_frames(entry, frames),
            Balls::Run(cells) => {
                // A guessed table may have a line without a name among the others.
                let is_nameless = self.name_is_guessed && self.names.is_empty() && cells.start == 1;
                let start = if is_nameless
                    && row.cell(0).parse::<u8>().is_ok_and(|_| !content.is_total(row.cell(0)))
                {
                    0
                } else {
                    cells.start
                };
                entry.labels.bowler.take_if(|_| start < cells.start);
                let cells = start..cells.end.min(last_total.unwrap_or(row.cells.len()));
                // More cells than frames are a ball each, so a comma in one is a decimal comma.
                let has_ball_a_cell = cells.clone().filter(|&column| !row.cell(column).is_empty()).count()
                    > content.rules.book.frames.len() + 1;
                let is_decimal = has_ball_a_cell
                    && cells
                        .clone()
                        .all(|column| row.cell(column).is_empty() || row.cell(column).ends_with(",0"));
                self.push_cells(entry, cells, if is_decimal { Holds::OneBall } else { Holds::Sheet })
            }
        }
    }

    /// Each frame goes in brackets, so the sheet reader holds its cells to being one frame.
    fn push_frames(&self, entry: &mut Entry, frames: &[Vec<usize>]) -> Result<(), Error> {
        let row = entry.row;
        let filled = |cells: &[usize]| cells.iter().filter(|&&column| !row.cell(column).is_empty()).count();
        let played = frames.iter().rposition(|cells| filled(cells) > 0).map_or(0, |last| last + 1);
        entry.sheet.push('[');
        for (number, cells) in (1..).zip(&frames[..played]) {
            // A lone mark may stand in a later box, as on paper.
            if row.cell(cells[0]).is_empty() && filled(cells) != 1 {
                return Err(entry.blame(cells[0], LogProblem::MissingBall(number)).in_frame(number, Some(1)));
            }
            entry.sheet.push('[');
            self.push_cells(
                entry,
                cells.iter().copied(),
                if cells.len() > 1 { Holds::OneBall } else { Holds::OneFrame },
            )?;
            entry.sheet.push(']');
        }
        entry.sheet.push(']');
        Ok(())
    }

    fn push_cells(
        &self,
        entry: &mut Entry,
        cells: impl Iterator<Item = usize>,
        holds: Holds,
    ) -> Result<(), Error> {
        let (row, mut commas) = (entry.row, 0);
        for column in cells {
            let text = row.cell(column);
            if !text.is_empty() {
                entry.sheet.extend(std::iter::repeat_n(',', std::mem::take(&mut commas)));
                self.push_flagged(entry, column, balls_in(entry, column, holds)?);
            }
            commas += 1;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    OneBall,
    OneFrame,
    Sheet,
}

/// A cell's text, if it cannot upset the sheet that it goes into.
pub(super) fn balls_in<'a>(entry: &Entry<'a>, column: usize, holds: Holds) -> Result<&'a str, Error> {
    let text = entry.row.cell(column);
    if entry.row.cells.get(column).is_some_and(|cell| cell.is_date) {
        return Err(entry.blame(column, LogProblem::DateCell(clip(text, 40))));
    } else if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(text);
    }
    // `#N/A` is a spreadsheet's error, and must not pass for a comment.
    let is_unfit = match holds {
        Holds::Sheet => {
            text.strip_prefix('#').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_uppercase()))
        }
        _ => Plain::new(text).text.contains(['#', '=', '[', ']', '|']),
    };
    match text.split_once(',') {
        _ if is_unfit => Err(entry.blame(column, LogProblem::NotBalls(clip(text, 40)))),
        // A decimal comma.
        Some((whole, zeros)) if holds == Holds::OneBall && zeros.bytes().all(|byte| byte == b'0') => {
            Ok(whole)
        }
        _ => Ok(text),
    }
}

pub(super) fn number(entry: &Entry, column: Option<usize>, what: &'static str) -> Result<Option<i64>, Error> {
    let given = column
        .map(|column| (column, entry.row.cell(column)))
        .filter(|(_, text)| !matches!(*text, "" | "-" | "–" | "—"));
    let parse = |(column, text)| {
        whole_number(text).ok_or_else(|| entry.blame(column, LogProblem::NotANumber(clip(text, 40), what)))
    };
    given.map(parse).transpose()
}
