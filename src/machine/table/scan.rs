//! The loops over bytes.

use super::{ByteTable, Cell, DEAD, Style};
use std::hint::select_unpredictable;

impl ByteTable {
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
