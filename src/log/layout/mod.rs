//! Guesses a log's layout from its first rows.

mod columns;
mod content;
mod guidance;
mod header;
mod headerless;

pub(super) use columns::{Balls, Columns};
pub(super) use content::Content;
pub(crate) use guidance::Guidance;
use guidance::{Column, LayoutName};
pub(super) use header::{Meaning, meaning};

use super::{
    framing::Framing,
    line,
    problem::LogProblem,
    row::{Delimiter, Row, Splitter},
};
use crate::diagnostic::{Error, Problem};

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

        let bytes_to_try = self.guidance.delimiter.map_or(b",;\t".to_vec(), |given| vec![given]);
        let rows_by = |delimiter| {
            let (mut splitter, layout) = (Splitter::new(delimiter), Layout::Table(delimiter, Box::default()));
            (
                delimiter,
                sample(layout.framing().records(bytes, first_line).map(|record| splitter.row(&record))),
            )
        };
        let mut tables: Vec<_> = bytes_to_try.into_iter().map(Delimiter::Byte).map(rows_by).collect();
        let header_width = |rows: &[Row]| {
            self.headers(rows)
                .map(|(_, names)| names.iter().filter(|name| meaning(name) != Meaning::Unknown).count())
                .max()
        };
        tables.sort_by_cached_key(|(_, rows)| std::cmp::Reverse(header_width(rows)));
        if let Some(guess) =
            tables.first().map(|(delimiter, rows)| self.with_header(*delimiter, rows)).transpose()?.flatten()
        {
            return Ok(Some(guess));
        }

        let mut candidates = Vec::from_iter((!self.guidance.wants_cells()).then(|| self.as_lines(&lines)));
        tables.push(rows_by(Delimiter::LastWord));
        for (delimiter, rows) in &tables {
            candidates.extend(self.without_header(*delimiter, rows)?);
        }
        // `max_by_key` keeps the last of equals, and the earlier candidates are the plainer.
        let best =
            candidates.into_iter().rev().max_by_key(|candidate| candidate.fit).filter(|best| best.fit > 0);
        best.map(|best| Some(best.guess)).ok_or_else(|| self.no_layout(first))
    }

    /// For rows that come in cells already.
    pub fn cells(&self, rows: &[Row]) -> Result<Option<Guess>, Error> {
        let (rows, delimiter) = (sample(rows.iter().cloned()), Delimiter::Byte(b','));
        let Some(first) = rows.first() else { return Ok(None) };
        if let Some(guess) = self.with_header(delimiter, &rows)? {
            return Ok(Some(guess));
        }
        let as_line = |row: &Row| line::row(self.content.rules, &row.record());
        let lines = (!self.guidance.wants_cells()).then(|| self.as_lines(&sample(rows.iter().map(as_line))));
        let best = self
            .without_header(delimiter, &rows)?
            .into_iter()
            .chain(lines)
            .rev()
            .max_by_key(|candidate| candidate.fit);
        best.filter(|best| best.fit > 0).map(|best| Some(best.guess)).ok_or_else(|| self.no_layout(first))
    }

    fn no_layout(&self, row: &Row) -> Error {
        LogProblem::NoLayout(self.file.into()).at(row.site(self.file, 0..row.text.len()))
    }

    /// The rows that could be the header: those that come before any game.
    fn headers<'s>(&'s self, rows: &'s [Row]) -> impl Iterator<Item = (usize, Vec<String>)> + 's {
        let is_game = |row: &Row| {
            (0..row.cells.len().min(4))
                .any(|column| self.content.is_finished(&content::joined(row, column..usize::MAX)))
        };
        let early = rows.iter().take(MOST_TITLE_ROWS).take_while(move |row| !is_game(row));
        let named = early
            .map(|row| (0..row.cells.len()).map(|column| row.written(column).to_owned()).collect::<Vec<_>>());
        named.enumerate().filter(|(_, names)| {
            columns::is_header(names, self.content.rules.book.frames.len(), self.guidance)
        })
    }

    fn with_header(&self, delimiter: Delimiter, rows: &[Row]) -> Result<Option<Guess>, Error> {
        let mut unexplained = None;
        let mut headers: Vec<_> = self.headers(rows).collect();
        // A title such as `Team, Strikers` can pass for a header, but the real one says more.
        headers.sort_by_cached_key(|(_, names)| {
            std::cmp::Reverse(
                names
                    .iter()
                    .filter(|name| !matches!(meaning(name), Meaning::Unknown | Meaning::Blank))
                    .count(),
            )
        });
        for (index, names) in headers {
            let (header, below) = (&rows[index], &rows[index + 1..]);
            let at_header = |error: Error| error.or_located(header.site(self.file, 0..header.text.len()));
            if let Some(columns) =
                Columns::from_header(&names, below, &self.content, self.guidance).map_err(at_header)?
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
        // Where games have names, a first line with a name is a game however garbled it is.
        let is_game = |row: &Row| {
            self.content.is_attempt(&sheet(row))
                || (has_names && !row.written(0).is_empty() && !super::dates::looks_like_date(&sheet(row)))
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
