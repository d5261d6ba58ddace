//! The machine as a flat table over bytes, for plain lines. It allocates nothing, and answers
//! only for a legal, finished game: for all else the grammar is the authority.

use super::{Alphabet, Budget, Edge, Machine, StateId, frame_width};
use crate::{
    interpreter::Delivery,
    rules::{Mark, Rulebook},
};
use std::hint::select_unpredictable;

const MOST_CELLS: usize = 1 << 21;
/// The row of a line that is not plain. All its cells lead back to it.
const DEAD: u32 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// One ball a token: `10,7,3`.
    Tokens,
    /// One ball a character, and gaps only between frames: `X 7/`.
    Runs,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Where the next state's row starts.
    next: u32,
    points: i32,
}

/// What a column of the table stands for. The counts come first, so a count is its own column.
#[derive(Clone, Copy)]
enum Symbol<'r> {
    Ball(Delivery),
    Mark(&'r [Mark]),
    Gap,
    /// No byte has this column. Its points are the largest number that digits may run up to.
    Room,
    /// Nor this one. Its points are the width of the frame that has just ended, if one has.
    Ended,
    Other,
}

pub(crate) struct ByteTable {
    style: Style,
    columns: [u16; 256],
    cells: Vec<Cell>,
    largest_count: usize,
    room_column: usize,
    ended_column: usize,
    has_wide_racks: bool,
    start: u32,
    end: u32,
}

impl ByteTable {
    /// `None` if the rules are too large to tabulate in passing, or respell the digits.
    pub fn new(book: &Rulebook, style: Style) -> Option<Self> {
        let largest_count = book.largest_rack().max(9);
        let mut symbols: Vec<_> =
            (0..=largest_count).map(|count| Symbol::Ball(Delivery::count(count))).collect();
        let mut add = |symbol| {
            symbols.push(symbol);
            symbols.len() as u16 - 1
        };
        let (other, room, gap, foul) =
            (add(Symbol::Other), add(Symbol::Room), add(Symbol::Gap), add(Symbol::Ball(Delivery::foul(0))));
        let ended = add(Symbol::Ended);
        let mut columns = [other; 256];
        let mut assign = |byte: u8, column| {
            columns[usize::from(byte)] = column;
            columns[usize::from(byte.to_ascii_lowercase())] = column;
        };
        let common = (b'0'..=b'9').zip(0..).chain([(b'-', 0), (b'G', 0), (b'F', foul)]);
        let gaps = b" \t,;|".iter().filter(|_| style == Style::Runs).map(|&byte| (byte, gap));
        common.chain(gaps).for_each(|(byte, column)| assign(byte, column));
        let mut marks: Vec<_> = book.marks.iter().collect();
        // Longer marks last, so that a byte that starts one is left to the grammar.
        marks.sort_by_key(|(form, _)| form.len());
        for (form, marks) in marks {
            match form.as_bytes() {
                [b'0'..=b'9', ..] => return None,
                [only] => assign(*only, add(Symbol::Mark(marks))),
                longer => assign(*longer.first()?, other),
            };
        }

        let machine = Machine::explore(book, Alphabet::Everything, &mut Budget::medium()).ok()?;
        let (width, end) = (symbols.len(), machine.end()?);
        if (machine.len() + 1) * width > MOST_CELLS {
            return None;
        }
        let builder = Builder {
            book,
            machine: &machine,
            style,
            width,
            most_balls: book.frames.iter().map(|f| f.balls).max()?,
        };
        let mut cells = vec![Cell::default(); width];
        for id in 0..machine.len() {
            cells.extend(symbols.iter().map(|&symbol| builder.cell(id, symbol).unwrap_or_default()));
        }
        let (start, end, has_wide_racks) =
            (builder.row(Machine::START), builder.row(end), book.largest_rack() > 10);
        Some(Self {
            style,
            columns,
            cells,
            largest_count: largest_count as usize,
            room_column: room.into(),
            ended_column: ended.into(),
            has_wide_racks,
            start,
            end,
        })
    }

    /// If the bytes start with a finished game: its total, and how many bytes it takes.
    #[inline]
    pub fn scan(&self, bytes: &[u8]) -> Option<(i64, usize)> {
        match (self.style, self.has_wide_racks) {
            (Style::Tokens, _) => self.scan_tokens(bytes),
            (Style::Runs, false) => self.scan_runs::<false>(bytes),
            (Style::Runs, true) => self.scan_runs::<true>(bytes),
        }
    }

    /// The total of a finished game as a table's cells are put together: `[[10,0][7,3]…]`.
    pub fn scan_list(&self, bytes: &[u8]) -> Option<i64> {
        let mut rest = bytes
            .strip_prefix(b"[")
            .filter(|_| self.style == Style::Tokens && bytes.len() <= crate::limits::SHEET_BYTES)?;
        let (mut row, mut total) = (self.start, 0);
        while row != self.end {
            let (mut width, mut balls) = (0, 0);
            while width == 0 {
                rest = rest.strip_prefix(if balls == 0 { b"[" } else { b"," })?;
                let (column, after) = self.token(rest, 0)?;
                let cell = self.cell(row, column)?;
                (row, total, balls, rest) =
                    (cell.next, total + i64::from(cell.points), balls + 1, &rest[after..]);
                width = self.cell(row, self.ended_column)?.points;
            }
            for _ in balls..width {
                rest = rest.strip_prefix(b",0").unwrap_or(rest);
            }
            rest = rest.strip_prefix(b"]")?;
        }
        (rest == b"]").then_some(total)
    }

    #[inline]
    fn cell(&self, row: u32, column: usize) -> Option<Cell> {
        self.cells.get(row as usize + column).copied()
    }

    #[inline]
    fn scan_tokens(&self, bytes: &[u8]) -> Option<(i64, usize)> {
        let (mut row, mut total, mut at) = (self.start, 0, 0);
        loop {
            // A count and a comma, without a branch on its length, which no processor can predict.
            while let Some(&[first, second, third]) = bytes.get(at..at + 3) {
                let (tens, units) = (first.wrapping_sub(b'0'), second.wrapping_sub(b'0'));
                let is_long = units < 10;
                let count =
                    select_unpredictable(is_long, usize::from(tens) * 10 + usize::from(units), tens.into());
                if (tens >= 10)
                    | (select_unpredictable(is_long, third, second) != b',')
                    | (count > self.largest_count)
                {
                    break;
                }
                let cell = self.cell(row, count)?;
                (row, total, at) = (cell.next, total + i64::from(cell.points), at + 2 + usize::from(is_long));
                if row == self.end {
                    return Some((total, at));
                }
            }
            let (column, after) = self.token(bytes, at)?;
            let cell = self.cell(row, column)?;
            (row, total) = (cell.next, total + i64::from(cell.points));
            match bytes.get(after) {
                Some(b',' | b';' | b' ' | b'\t') if row != self.end && row != DEAD => at = after + 1,
                _ => return (row == self.end).then_some((total, after)),
            }
        }
    }

    /// The column of the token at or after some spaces, and where it ends.
    #[inline]
    fn token(&self, bytes: &[u8], mut at: usize) -> Option<(usize, usize)> {
        while *bytes.get(at)? == b' ' {
            at += 1;
        }
        let (first, mut after) = (bytes[at], at + 1);
        let mut column = self.columns[usize::from(first)].into();
        while let Some(digit) =
            bytes.get(after).filter(|next| next.is_ascii_digit() && first.is_ascii_digit())
        {
            (column, after) = (column * 10 + usize::from(digit - b'0'), after + 1);
            if column > self.largest_count {
                return None;
            }
        }
        Some((column, after))
    }

    #[inline]
    fn scan_runs<const WIDE: bool>(&self, bytes: &[u8]) -> Option<(i64, usize)> {
        let (mut row, mut total, mut at) = (self.start, 0, 0);
        while row != self.end {
            let byte = *bytes.get(at)?;
            let mut column = usize::from(self.columns[usize::from(byte)]);
            // Whether `10` is one ball or two is for the grammar to say.
            if byte == b'0' && at > 0 && bytes[at - 1] == b'1' {
                return None;
            }
            at += 1;
            if WIDE && matches!(byte, b'1'..=b'9') {
                let room = self.cell(row, self.room_column)?.points as usize;
                let longer = |column: usize, at: usize| {
                    Some(column * 10 + char::from(*bytes.get(at)?).to_digit(10)? as usize)
                };
                while let Some(number) = longer(column, at).filter(|number| *number <= room) {
                    (column, at) = (number, at + 1);
                }
            }
            let cell = self.cell(row, column)?;
            (row, total) = (cell.next, total + i64::from(cell.points));
            if row == DEAD {
                return None;
            }
        }
        Some((total, at))
    }
}

struct Builder<'a> {
    book: &'a Rulebook,
    machine: &'a Machine,
    style: Style,
    width: usize,
    most_balls: u8,
}

impl Builder<'_> {
    fn row(&self, id: StateId) -> u32 {
        ((id + 1) * self.width) as u32
    }

    fn cell(&self, id: StateId, symbol: Symbol) -> Option<Cell> {
        let state = self.machine.state(id);
        let edge = match symbol {
            Symbol::Ball(ball) => self.machine.edge(id, ball)?,
            Symbol::Mark(marks) => self.machine.marked_edge(self.book, id, marks)?,
            Symbol::Gap => return state.is_at_edge().then(|| Cell { next: self.row(id), points: 0 }),
            Symbol::Room if self.book.frames[usize::from(state.frame)].rack > 10 => {
                return Some(Cell { next: DEAD, points: state.rack.standing as i32 });
            }
            Symbol::Ended if state.thrown == 0 && !state.is_filling() => {
                let frame = if state.is_over() {
                    self.book.last_frame()
                } else {
                    usize::from(state.frame).checked_sub(1)?
                };
                return Some(Cell { next: DEAD, points: frame_width(self.book, frame) as i32 });
            }
            Symbol::Room | Symbol::Ended | Symbol::Other => return None,
        };
        let points = edge.points.try_into().ok().filter(|_| !self.could_be_padding(id, edge))?;
        Some(Cell { next: self.row(edge.target()), points })
    }

    /// Misses that make a short frame of their own might instead pad the frame before.
    fn could_be_padding(&self, id: StateId, edge: &Edge) -> bool {
        let state = self.machine.state(id);
        let ends_early =
            edge.outcome().is_some() && !state.is_filling() && state.thrown + 1 < self.most_balls;
        self.style == Style::Runs && edge.ball == Delivery::count(0) && ends_early
    }
}
