//! Logs of one ball a row, where bowlers take turns.

use super::{
    Event, Labels, bowler_key,
    entry::Entry,
    layout::{Columns, Content},
    problem::LogProblem,
    row::Row,
    table::{Holds, balls_in, number},
};
use crate::{diagnostic::Error, game::Game, rules::Rules, sheet::ScoreOptions};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Games are reported in the order of their first balls, but no more than this many wait for
/// an earlier one, which may never finish.
const MOST_WAITING: usize = 2000;

pub(super) struct Turns<'a> {
    rules: &'a Rules,
    options: ScoreOptions,
    columns: &'a Columns,
    ball_column: usize,
    file: &'a str,
    lanes: FxHashMap<String, Lane<'a>>,
    /// By first line: the games under way, and the results behind them.
    queue: BTreeMap<usize, Option<(Labels<'a>, Event)>>,
}

/// One bowler's latest game.
struct Lane<'a> {
    labels: Labels<'a>,
    /// The row's date and game number, where the table has them. A change starts a new game.
    occasion: (String, String),
    last_row: Row,
    game: Game,
    /// After a refused ball nothing says where the bowler's next game begins.
    is_lost: bool,
    is_reported: bool,
}

impl<'a> Turns<'a> {
    pub fn new(
        rules: &'a Rules,
        options: ScoreOptions,
        columns: &'a Columns,
        ball_column: usize,
        file: &'a str,
    ) -> Self {
        Self {
            rules,
            options,
            columns,
            ball_column,
            file,
            lanes: FxHashMap::default(),
            queue: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, row: &Row) {
        let mut entry = self.columns.start(row, self.file);
        if let Some(reason) = self.columns.reason_to_skip(row, &Content { rules: self.rules }) {
            return self.report(entry.labels.detached(self.file), Event::Skipped(reason.into()));
        }
        let key = bowler_key(entry.labels.bowler.as_deref().unwrap_or_default());
        let text_of = |column: Option<usize>| row.label(column).unwrap_or_default().into_owned();
        let occasion = (super::day_key(&text_of(self.columns.date)), text_of(self.columns.game));
        let is_numbered = !occasion.1.is_empty();
        let mut lane = match self.lanes.remove(&key) {
            Some(lane)
                if lane.occasion == occasion && (is_numbered || lane.is_lost || !lane.game.is_complete()) =>
            {
                lane
            }
            earlier => {
                earlier.into_iter().for_each(|lane| self.close(lane));
                entry.labels.handicap = self.columns.handicap_of(&entry).unwrap_or_default();
                self.queue.insert(row.line, None);
                Lane {
                    labels: entry.labels.detached(self.file),
                    occasion,
                    last_row: Row::default(),
                    game: self.rules.game(),
                    is_lost: false,
                    is_reported: false,
                }
            }
        };
        if lane.is_lost {
            let reason = "a ball after this bowler's refused one: where the next game starts is unknown";
            self.report(entry.labels.detached(self.file), Event::Skipped(reason.into()));
        } else if let Err(error) = self.throw(&mut lane.game, &mut entry) {
            lane.is_lost = is_numbered || !lane.game.is_complete();
            lane.is_reported = true;
            self.report(lane.labels.clone(), Event::Refused(error));
        } else if lane.game.is_complete() && !is_numbered {
            return self.close(lane);
        }
        lane.last_row.clone_from(row);
        self.lanes.insert(key, lane);
    }

    /// The results that need wait no longer; at the log's end, all of them.
    pub fn ready(&mut self, is_at_end: bool) -> Vec<(Labels<'a>, Event)> {
        if is_at_end {
            std::mem::take(&mut self.lanes).into_values().for_each(|lane| self.close(lane));
        }
        let mut ready = Vec::new();
        loop {
            let is_crowded = self.queue.len() > MOST_WAITING;
            let Some(first) = self.queue.first_entry().filter(|first| first.get().is_some() || is_crowded)
            else {
                return ready;
            };
            ready.extend(first.remove());
        }
    }

    fn report(&mut self, labels: Labels<'a>, event: Event) {
        self.queue.insert(labels.line, Some((labels, event)));
    }

    fn throw(&self, game: &mut Game, entry: &mut Entry) -> Result<(), Error> {
        let (row, column) = (entry.row, self.ball_column);
        self.columns.handicap_of(entry)?;
        let text = balls_in(entry, column, Holds::OneBall)?;
        let mut surplus = (column + 1).max(self.columns.names.len())..row.cells.len();
        if let Some(column) = surplus.find(|&column| !row.cell(column).is_empty()) {
            return Err(entry
                .blame(column, LogProblem::NotBalls(row.cell(column).into()))
                .hint("this log has one ball a line"));
        }
        if let Some((listed, frame_column)) =
            number(entry, self.columns.frame_number, "frame")?.zip(self.columns.frame_number)
        {
            let actual = game.position().0;
            let has_ended = game.state.is_between_frames();
            if has_ended && listed == game.records.len() as i64 && matches!(text, "" | "0" | "-") {
                return Ok(());
            } else if listed != actual as i64
                && !(game.state.is_filling() && listed > actual as i64)
                && !game.is_complete()
            {
                return Err(entry.blame(frame_column, LogProblem::WrongFrame { listed, actual }));
            }
        }
        self.columns.push_flagged(entry, column, text)?;
        game.enter(&entry.sheet).map_err(|error| entry.date_cell().unwrap_or_else(|| entry.place(error)))?;
        // Whether such a column has the running total or the final one, the last row has the final.
        let recorded = if game.is_complete() { number(entry, self.columns.total, "total")? } else { None };
        match recorded.zip(self.columns.total).filter(|(recorded, _)| *recorded != game.points) {
            Some((recorded, column)) => {
                Err(entry.blame(column, LogProblem::WrongTotal { recorded, total: game.points }))
            }
            None => Ok(()),
        }
    }

    fn close(&mut self, Lane { labels, last_row, game, is_reported, .. }: Lane<'a>) {
        if is_reported {
            return;
        }
        let at_last_ball = |error: Error| {
            error.relocated(|_| Some(last_row.site(self.file, last_row.span_of(self.ball_column))))
        };
        let event = match game.conclude(self.options) {
            Ok(mut card) => {
                card.warnings = card.warnings.iter().cloned().map(at_last_ball).collect();
                Event::Scored(Box::new(card))
            }
            Err(error) => Event::Refused(
                at_last_ball(error)
                    .hint("if a ball is missing further up, this bowler's earlier totals may be wrong too"),
            ),
        };
        self.report(labels, event);
    }
}
