//! From one row of a log of turns to the balls that it adds to a game.

use crate::{
    diagnostic::Error,
    game::Game,
    log::{
        entry::Entry,
        layout::{Balls, Columns, Content},
        problem::LogProblem,
        table::{Holds, balls_in, number},
    },
};

impl Columns {
    pub(super) fn throw_row(&self, game: &mut Game, entry: &mut Entry) -> Result<(), Error> {
        let Balls::Turns(cells) = &self.balls else { return Ok(()) };
        let row = entry.row;
        self.handicap_of(entry)?;
        let mut surplus = self.balls.extent().end.max(self.names.len())..row.cells.len();
        if let Some(column) = surplus.find(|&column| !row.cell(column).is_empty()) {
            let error = entry.blame(column, LogProblem::NotBalls(row.cell(column).into()));
            return Err(error.hint("the other rows end before this cell"));
        }
        self.check_row(entry, &Content { rules: &game.rules })?;

        let filled = || cells.iter().filter(|&&column| !row.cell(column).is_empty());
        let listed = number(entry, self.frame_number, "frame")?;
        // A lone mark may stand in a later box, as on paper.
        if let ([first, _, ..], 2..) = (&cells[..], filled().count())
            && row.cell(*first).is_empty()
        {
            let frame = game.position().0;
            return Err(entry.blame(*first, LogProblem::MissingBall(frame)).in_frame(frame, Some(1)));
        }
        match filled().next() {
            Some(_) => filled().try_for_each(|&column| self.throw_cell(game, entry, column, listed)),
            // Unused, or not played yet; if it is missing, the next row's number shows that.
            None if listed.is_some() || self.ball_number.is_some() => Ok(()),
            None => cells.iter().try_for_each(|&column| self.throw_cell(game, entry, column, listed)),
        }
    }

    fn throw_cell(
        &self,
        game: &mut Game,
        entry: &mut Entry,
        column: usize,
        listed_frame: Option<i64>,
    ) -> Result<(), Error> {
        let holds = if self.frame_notation.is_some() { Holds::OneFrame } else { Holds::OneBall };
        let text = balls_in(entry, column, holds)?;
        let is_padding = holds == Holds::OneBall && matches!(text.trim_end_matches(['0', '.']), "" | "-");
        if let Some((listed, frame_column)) = listed_frame.zip(self.frame_number) {
            let actual = game.position().0;
            let has_ended = game.state.is_between_frames() && listed == game.records.len() as i64;
            // Some logs number the fill balls as further frames.
            let is_fill = game.state.is_filling() && listed > actual as i64;

            if is_padding && (has_ended || game.is_complete()) {
                return Ok(());
            } else if listed != actual as i64 && !is_fill && !game.is_complete() {
                return Err(entry.blame(frame_column, LogProblem::WrongFrame { listed, actual }));
            }
        }
        if let Some((listed, ball_column)) =
            number(entry, self.ball_number, "ball's number")?.zip(self.ball_number)
        {
            let (frame, actual) = game.position();
            // Fill balls may be numbered on, or as in a further frame.
            let fits = listed == actual as i64
                || game.state.is_filling() && listed == i64::from(game.state.thrown) + 1;
            if is_padding && listed > 1 && game.state.is_between_frames() {
                return Ok(());
            } else if !fits && !game.is_complete() {
                let problem = LogProblem::WrongBall { frame, listed, actual };
                return Err(entry.blame(ball_column, problem).in_frame(frame, Some(actual)));
            }
        }
        entry.sheet.clear();
        entry.parts.clear();
        let thrown = match self.frame_notation {
            Some(notation) => {
                entry.sheet.push_str("[[");
                entry.push(column, text);
                entry.sheet.push_str("]]");
                game.enter_frame(&entry.sheet, notation)
            }
            None => {
                self.push_flagged(entry, column, text)?;
                game.enter(&entry.sheet)
            }
        };
        thrown.map_err(|error| entry.date_cell().unwrap_or_else(|| entry.place(error)))
    }
}
