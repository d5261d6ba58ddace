//! Guesses a log's layout from its first rows.

mod columns;
mod content;
mod guidance;
mod headed;
mod header;
mod headerless;

pub(super) use columns::{Balls, Columns};
pub(super) use content::Content;
pub(crate) use guidance::Guidance;
use guidance::{Column, LayoutName};
pub(super) use headed::Header;
use header::Role;
pub(super) use header::{Flag, Meaning, meaning};

use super::{
    framing::Framing,
    line,
    problem::LogProblem,
    row::{Delimiter, Row, Splitter, column_letters},
};
use crate::diagnostic::{Error, Problem};
use std::cmp::Reverse;

/// How many rows the guess looks at, and how many of them may come before the header.
pub(super) const SAMPLE_ROWS: usize = 80;
const MOST_TITLE_ROWS: usize = 40;

pub(super) enum Layout {
    Lines,
    Table(Delimiter, Box<Columns>),
    Json,
}

pub(super) struct Guess {
    pub layout: Layout,
    /// The lines of titles, which hold no game.
    pub titles: Vec<usize>,
    /// The first line after the titles and the header.
    pub first_line: usize,
}

impl Layout {
    /// What to tell the user, where the guess could well be wrong.
    pub fn note(&self) -> Option<String> {
        let Self::Table(_, columns) = self else { return None };
        let is_doubtful = columns.name_is_guessed && (!columns.names.is_empty() || columns.team.is_some());
        let column = columns.bowler.first().filter(|_| is_doubtful)?;
        Some(format!(
            "took column {} for the bowlers' names; --name-column names another",
            column_letters(*column)
        ))
    }

    pub fn framing(&self) -> Framing {
        match self {
            Self::Table(Delimiter::Byte(byte), _) => Framing::Cells(*byte),
            Self::Json => Framing::Objects,
            _ => Framing::Lines,
        }
    }
}

pub(super) struct Guesser<'a> {
    pub file: &'a str,
    pub content: Content<'a>,
    pub guidance: &'a Guidance,
}

/// A reading of the sample, and how many rows it accounts for.
struct Candidate {
    guess: Guess,
    fit: usize,
}

impl Guesser<'_> {
    /// `None` if there is nothing but blank lines and comments.
    pub fn text(&self, bytes: &[u8], first_line: usize) -> Result<Option<Guess>, Error> {
        let as_line = |record| line::row(self.content.rules, &record);
        let lines = sample(Framing::Lines.records(bytes, first_line).map(as_line));
        let Some(first) = lines.first() else { return Ok(None) };
        let opens_object = |rows: &[Row]| {
            rows.iter().flat_map(|row| row.text.chars()).find(|c| !" \t[".contains(*c)) == Some('{')
        };
        let is_json = opens_object(&lines)
            || 2 * lines.iter().filter(|row| row.text.starts_with('{')).count() > lines.len();
        let has_live_game = memchr::memmem::find(bytes, line::LIVE_GAME_MARKER.as_bytes()).is_some();
        let starts_with_games = || lines.iter().take(4).all(|row| self.content.is_finished(row.written(1)));
        match self.guidance.layout {
            Some(LayoutName::Lines) => {
                return Ok(Some(Guess { layout: Layout::Lines, titles: Vec::new(), first_line }));
            }
            // Live games of one ball each would pass for a ball a line.
            None if has_live_game && !self.guidance.wants_cells() => {
                return Ok(Some(self.as_lines(&lines).guess));
            }
            None if starts_with_games() && !self.guidance.wants_cells() => {
                return Ok(Some(Guess { layout: Layout::Lines, titles: Vec::new(), first_line }));
            }
            None if !is_json => {}
            Some(LayoutName::Table | LayoutName::BallPerLine) => {}
            _ => return Ok(Some(Guess { layout: Layout::Json, titles: Vec::new(), first_line })),
        }

        let bytes_to_try = self.guidance.delimiter.map_or(b"\t;,".to_vec(), |given| vec![given]);
        let rows_by = |delimiter| {
            let (mut splitter, layout) = (Splitter::new(delimiter), Layout::Table(delimiter, Box::default()));
            (
                delimiter,
                sample(layout.framing().records(bytes, first_line).map(|record| splitter.row(&record))),
            )
        };
        let mut tables: Vec<_> = bytes_to_try.into_iter().map(Delimiter::Byte).map(rows_by).collect();
        tables.sort_by_cached_key(|(_, rows)| {
            Reverse(self.headers(rows).first().map(|(strength, ..)| *strength))
        });
        if let Some(guess) =
            tables.first().map(|(delimiter, rows)| self.with_header(*delimiter, rows)).transpose()?.flatten()
        {
            return Ok(Some(guess));
        }

        tables.push(rows_by(Delimiter::LastWord));
        self.best(&lines, &tables, first).map(Some)
    }

    /// The reading without a header that accounts for most rows; of equals, the plainest.
    fn best(&self, lines: &[Row], tables: &[(Delimiter, Vec<Row>)], first: &Row) -> Result<Guess, Error> {
        let mut candidates = Vec::from_iter((!self.guidance.wants_cells()).then(|| Ok(self.as_lines(lines))));
        candidates.extend(
            tables.iter().filter_map(|(delimiter, rows)| self.without_header(*delimiter, rows).transpose()),
        );
        // Under the wrong delimiter a flag's column is missing, which matters only if none is right.
        let refusal = candidates.iter().rev().find_map(|candidate| candidate.as_ref().err()).cloned();
        let best = candidates.into_iter().flatten().rev().max_by_key(|candidate| candidate.fit);
        best.filter(|best| best.fit > 0)
            .map(|best| best.guess)
            .ok_or_else(|| refusal.unwrap_or_else(|| self.no_layout(first)))
    }

    /// For rows that come in cells already.
    pub fn cells(&self, rows: &[Row]) -> Result<Option<Guess>, Error> {
        let (rows, delimiter) = (sample(rows.iter().cloned()), Delimiter::Byte(b','));
        let Some(first) = rows.first() else { return Ok(None) };
        if let Some(guess) = self.with_header(delimiter, &rows)? {
            return Ok(Some(guess));
        }
        let as_line = |row: &Row| line::row(self.content.rules, &row.record());
        self.best(&sample(rows.iter().map(as_line)), &[(delimiter, rows.clone())], first).map(Some)
    }

    fn no_layout(&self, row: &Row) -> Error {
        LogProblem::NoLayout(self.file.into()).at(row.site(self.file, 0..row.text.len()))
    }

    /// The rows before any game that could be the header, with their strength, index and names.
    /// A title such as `Team, Strikers` can pass for one, but the real one says more and is first.
    fn headers(&self, rows: &[Row]) -> Vec<(usize, usize, Vec<String>)> {
        let is_game = |row: &Row| {
            (0..row.cells.len().min(4))
                .any(|column| self.content.is_finished(&content::joined(row, column..usize::MAX)))
        };
        let early = rows.iter().take(MOST_TITLE_ROWS).take_while(|row| !is_game(row));
        let header = |(index, row): (usize, &Row)| {
            let names: Vec<_> = (0..row.cells.len()).map(|column| row.written(column).to_owned()).collect();
            Some((Header::new(&names, &self.content, self.guidance).strength()?, index, names))
        };
        let mut headers: Vec<_> = early.enumerate().filter_map(header).collect();
        headers.sort_by_key(|(strength, ..)| Reverse(*strength));
        headers
    }

    fn with_header(&self, delimiter: Delimiter, rows: &[Row]) -> Result<Option<Guess>, Error> {
        let mut unexplained = None;
        for (_, index, names) in self.headers(rows) {
            let (header, below) = (&rows[index], &rows[index + 1..]);
            let at_header = |error: Error| error.or_located(header.site(self.file, 0..header.text.len()));
            if let Some(columns) =
                Header::new(&names, &self.content, self.guidance).columns(below).map_err(at_header)?
            {
                let (titles, first_line) = (
                    rows[..index].iter().map(|row| row.line).collect(),
                    header.line + 1 + header.text.matches('\n').count(),
                );
                return Ok(Some(Guess {
                    layout: Layout::Table(delimiter, Box::new(columns)),
                    titles,
                    first_line,
                }));
            }
            if names.iter().filter(|name| !name.is_empty()).count() > 2 {
                unexplained.get_or_insert(header);
            }
        }
        // Reading past a header that is not understood could take any of its columns for balls.
        unexplained.map_or(Ok(None), |header| Err(self.no_layout(header)))
    }

    fn as_lines(&self, rows: &[Row]) -> Candidate {
        let sheet = |row: &Row| content::joined(row, 1..2);
        let has_names =
            rows.iter().any(|row| !row.written(0).is_empty() && self.content.is_attempt(&sheet(row)));
        // Where games have names, a first line with a name is a game however garbled it
        // is, unless that name is a label such as `League:`.
        let is_game = |row: &Row| match meaning(row.written(0)) {
            Meaning::Word { role: Role::Other | Role::Date | Role::Team, .. } => {
                self.content.is_finished(&sheet(row))
            }
            Meaning::Blank => self.content.is_attempt(&sheet(row)),
            _ => {
                self.content.is_attempt(&sheet(row))
                    || (has_names && !super::dates::looks_like_date(&sheet(row)))
            }
        };
        let is_clean = |row: &&Row| self.content.is_balls(&sheet(row));
        let attempts = usize::from(rows.iter().any(is_game));
        // Twice, so that a table with as many clean rows still wins over lines that only try.
        let fit = 2 * rows.iter().filter(is_clean).count() + attempts;
        Candidate { guess: Guess::after_titles(Layout::Lines, rows, is_game), fit }
    }
}

impl Guess {
    fn after_titles(layout: Layout, rows: &[Row], is_game: impl Fn(&Row) -> bool) -> Self {
        let titles: Vec<_> = rows.iter().take_while(|row| !is_game(row)).map(|row| row.line).collect();
        let first_line =
            rows.get(titles.len()).map_or(titles.last().map_or(1, |last| last + 1), |row| row.line);
        Self { layout, titles, first_line }
    }
}

fn sample(rows: impl Iterator<Item = Row>) -> Vec<Row> {
    rows.filter(|row| !row.is_blank() && !row.is_comment()).take(SAMPLE_ROWS).collect()
}
