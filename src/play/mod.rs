//! Keeping score live.

mod board;
mod contest;
mod keypad;
mod save;
mod terminal;

pub(crate) use contest::{Action, Contest, MOST_BOWLERS};
pub(crate) use save::SaveFile;
pub(crate) use terminal::run as run_in_terminal;

use crate::diagnostic::Error;

/// A contest, and the file that has every ball of it.
pub(crate) struct Session {
    pub contest: Contest,
    pub file: Option<SaveFile>,
}

impl Session {
    /// An action counts only once it is saved. Gives what happened, in words.
    pub fn act(&mut self, action: &Action) -> Result<String, Error> {
        let mut changed = self.contest.clone();
        let happened = changed.act(action)?;
        if let Some(file) = &mut self.file {
            file.write(&changed)?;
        }
        self.contest = changed;
        Ok(happened)
    }
}
