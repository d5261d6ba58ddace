//! From a row of a table to an entry.

use super::{
    Labels,
    entry::{Entry, Header, Running},
    layout::{Balls, Columns, Content, Meaning, meaning},
    problem::LogProblem,
    row::{Row, whole_number},
};
use crate::{
    diagnostic::{Error, Problem},
    text::{Plain, clip},
};
use std::borrow::Cow;

/// What people write in the name's cell of a row that sums up the others.
const SUMMARY_NAMES: [&str; 12] = [
    "total",
    "totals",
    "grand total",
    "team total",
    "subtotal",
    "sum",
    "average",
    "averages",
    "avg",
    "mean",
    "series",
    "all",
];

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
            team: row.label(self.team),
            ..Labels::default()
        };
        Entry::new(row, Header::Columns(&self.names), labels)
    }

    /// Why a row holds no game, if that is so.
    pub(super) fn reason_to_skip(&self, row: &Row) -> Option<&'static str> {
        let repeats = |(column, name): (usize, &String)| row.written(column).eq_ignore_ascii_case(name);
        if !self.names.is_empty() && self.names.iter().enumerate().all(repeats) {
            return Some("a repeated header");
        }
        let cells = self.balls.extent();
        let mut filled = (cells.start..cells.end.min(row.cells.len()))
            .map(|column| row.cell(column))
            .filter(|text| !text.is_empty())
            .peekable();
        let has_balls = filled.peek().is_some();
        if has_balls
            && filled.all(|text| {
                (4..10).contains(&text.len())
                    && text.starts_with(char::is_alphabetic)
                    && matches!(meaning(text), Meaning::Roll(_))
            })
        {
            return Some("a second line of the header");
        }
        let name = self.bowler.first().map(|&column| row.cell(column));
        let is_summary = |text: &str| {
            SUMMARY_NAMES.iter().any(|name| name.eq_ignore_ascii_case(text.trim_end_matches(':')))
        };
        let is_plain_row = || name != Some("") && !name.is_some_and(is_summary) && !is_summary(row.cell(0));
        let sums_up = if has_balls {
            name.is_some_and(|name| name.len() > 3 && is_summary(name))
        } else {
            !is_plain_row()
        };
        sums_up.then_some("a summary row")
    }

    pub(super) fn fill(&self, entry: &mut Entry, content: &Content) -> Result<(), Error> {
        let row = entry.row;
        if let Some(quote) = row.open_quote {
            return Err(LogProblem::OpenQuote.at(row.site(entry.labels.file, quote..quote + 1)));
        }
        let last_total =
            row.last_filled().filter(|&last| self.ends_in_total && content.is_total(row.cell(last)));
        entry.recorded_column = last_total.or(self.total);
        entry.labels.handicap = number(entry, self.handicap, "handicap")?;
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
            Balls::None | Balls::Turns(_) => Ok(()),
            Balls::Rolls(cells) => self.push_cells(entry, cells.iter().copied(), Holds::OneBall),
            Balls::Frames(frames) => self.push_frames(entry, frames),
            Balls::Run(cells) => {
                // A guessed table may have a line without a name among the others.
                let is_nameless = self.name_is_guessed && cells.start == 1;
                let start = if is_nameless
                    && row.cell(0).parse::<u8>().is_ok_and(|_| !content.is_total(row.cell(0)))
                {
                    0
                } else {
                    cells.start
                };
                entry.labels.bowler.take_if(|_| start < cells.start);
                self.push_cells(
                    entry,
                    start..cells.end.min(last_total.unwrap_or(row.cells.len())),
                    Holds::Sheet,
                )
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
                entry.push(column, balls_in(entry, column, holds)?);
                let flag = self.splits.get(&column).map(|&flag| row.cell(flag).to_lowercase());
                entry.sheet.extend(
                    flag.filter(|flag| {
                        matches!(flag.as_str(), "1" | "1.0" | "true" | "yes" | "y" | "x" | "s")
                    })
                    .map(|_| '*'),
                );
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
