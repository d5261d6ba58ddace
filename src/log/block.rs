//! Scores the rows of a log whose layout is known.

use super::{
    Consumer, Event, Guidance, Labels,
    audit::Auditor,
    entry::{Entry, Header},
    framing::{Framing, Record, line_length},
    json,
    layout::{self, Balls, Columns, Content, Layout},
    line,
    problem::LogProblem,
    row::{Row, Splitter},
};
use crate::diagnostic::Error;

/// How many refused sheets in one block get the search for another reading.
const HINTS_A_BLOCK: usize = 25;

/// Turns rows into entries, whatever the layout.
pub(super) struct Extractor<'a> {
    pub file: &'a str,
    pub layout: &'a Layout,
    pub content: Content<'a>,
    pub guidance: &'a Guidance,
    splitter: Option<Splitter>,
    /// The columns of the last JSON object, whose keys the next most likely has too.
    json_columns: Option<Columns>,
}

/// What becomes of a row: an entry to audit, or an event as it stands.
pub(super) type Visit<'v> = dyn FnMut(&mut Entry, Option<Event>) + 'v;

impl<'a> Extractor<'a> {
    pub fn new(file: &'a str, layout: &'a Layout, content: Content<'a>, guidance: &'a Guidance) -> Self {
        let splitter =
            if let Layout::Table(delimiter, _) = layout { Some(Splitter::new(*delimiter)) } else { None };
        Self { file, layout, content, guidance, splitter, json_columns: None }
    }

    pub fn record(&mut self, record: &Record, visit: &mut Visit) {
        match (&mut self.splitter, self.layout) {
            (Some(splitter), _) => {
                let row = splitter.row(record);
                self.row(&row, visit);
            }
            (None, Layout::Json) => {
                if let Err(error) = self.object(record, visit) {
                    let (row, labels) =
                        (Row::default(), Labels { file: self.file, line: record.line, ..Labels::default() });
                    visit(&mut Entry::new(&row, Header::None, labels), Some(Event::Refused(error)));
                }
            }
            (None, _) => {
                let row = line::row(self.content.rules, record);
                if !row.is_blank() {
                    visit(&mut line::entry(&row, self.file), None);
                }
            }
        }
    }

    pub fn row(&mut self, row: &Row, visit: &mut Visit) {
        match self.layout {
            _ if row.is_blank() || row.is_comment() => {}
            Layout::Table(_, columns) => self.cells(columns, row, Header::Columns(&columns.names), visit),
            _ => self.record(&row.record(), visit),
        }
    }

    fn cells(&self, columns: &Columns, row: &Row, header: Header, visit: &mut Visit) {
        let start = || Entry { header, ..columns.start(row, self.file) };
        if let Some(reason) = columns.reason_to_skip(row, &self.content).filter(|_| row.open_quote.is_none())
        {
            return visit(&mut start(), Some(Event::Skipped(reason.into())));
        }
        let games = if let Balls::Games(cells) = &columns.balls { &cells[..] } else { &[] };
        let mut games = games
            .iter()
            .filter(|&&column| row.open_quote.is_none() && !matches!(row.cell(column), "" | "-"))
            .peekable();
        if games.peek().is_none() {
            let mut entry = start();
            let refusal = columns.fill(&mut entry, &self.content).err();
            if entry.labels.bowler.is_none() && !columns.bowler.is_empty() && !columns.names.is_empty() {
                visit(
                    &mut start(),
                    Some(Event::Note(format!("the game in line {} has no bowler's name", row.line).into())),
                );
            }
            visit(&mut entry, refusal.map(Event::Refused));
        }
        for &column in games {
            let mut entry = start();
            let refusal = columns.fill_game(&mut entry, column).err();
            visit(&mut entry, refusal.map(Event::Refused));
        }
    }

    fn object(&mut self, record: &Record, visit: &mut Visit) -> Result<(), Error> {
        let Some((names, row)) = json::row(record, self.file)? else { return Ok(()) };
        let at_row = |error: Error| error.or_located(row.site(self.file, 0..row.text.len()));
        if self.json_columns.as_ref().is_none_or(|known| known.names != names || known.balls == Balls::None) {
            self.json_columns = layout::Header::new(&names, &self.content, self.guidance)
                .columns(std::slice::from_ref(&row))
                .map_err(at_row)?;
        }
        let no_sheet = || {
            at_row(LogProblem::BadJson("it has no `rolls` or `sheet`".into()).into())
                .hint("or name the key with --sheet-column")
        };
        self.cells(self.json_columns.as_ref().ok_or_else(no_sheet)?, &row, Header::None, visit);
        Ok(())
    }
}

/// The events of some rows, gathered into one part of the output.
pub(super) struct Gatherer<'a, C: Consumer> {
    pub part: C::Part,
    consumer: &'a C,
    auditor: &'a Auditor<'a>,
    hints_left: usize,
}

impl<'a, C: Consumer> Gatherer<'a, C> {
    pub fn new(consumer: &'a C, auditor: &'a Auditor<'a>) -> Self {
        Self { part: C::Part::default(), consumer, auditor, hints_left: HINTS_A_BLOCK }
    }

    pub fn visit(&mut self, entry: &mut Entry, event: Option<Event>) {
        let event = event.unwrap_or_else(|| self.auditor.audit(entry, &mut self.hints_left));
        self.consumer.take(&mut self.part, &entry.labels, event);
    }

    pub fn block(&mut self, extractor: &mut Extractor, bytes: &[u8], first_line: usize) {
        let (Layout::Lines, Some(table)) = (extractor.layout, self.auditor.table) else {
            let records = extractor.layout.framing().records(bytes, first_line);
            return records
                .for_each(|record| extractor.record(&record, &mut |entry, event| self.visit(entry, event)));
        };
        let (mut rest, mut labels) =
            (bytes, Labels { file: extractor.file, line: first_line, ..Labels::default() });
        while !rest.is_empty() {
            let length = match line::plain(table, rest) {
                Some(line::PlainLine { total, bowler, has_claim, length }) => {
                    (labels.bowler, labels.recorded) = (bowler, has_claim.then_some(total));
                    self.consumer.take(&mut self.part, &labels, Event::Plain(total));
                    length
                }
                None => {
                    let length = line_length(rest);
                    for record in Framing::Lines.records(&rest[..length], labels.line) {
                        extractor.record(&record, &mut |entry, event| self.visit(entry, event));
                    }
                    length
                }
            };
            (rest, labels.line) = (&rest[length..], labels.line + 1);
        }
    }
}
