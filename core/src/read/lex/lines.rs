//! Decoding: bytes become normalised lines, within the limits on size and memory.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use encoding_rs::{Decoder, UTF_8};

use crate::base::geometry::MAX_CELLS;
use crate::base::text::fold;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::lex::nesting::Elements;
use crate::read::text::{Place, Text};

/// The longest line, and the longest JSON object. The largest board fits, with its goal.
pub(crate) const MAX_BYTES: usize = 80 << 20;

/// The deepest nesting of brackets.
pub(crate) const MAX_DEPTH: usize = 32;

/// A longer line is given one element of its list at a time.
const LONG_LINE: usize = 4096;

/// What any reader may use, so that a small limit never refuses an ordinary puzzle.
const MIN_BUDGET: u64 = 8 << 20;

/// Upper estimates of the memory that is built from a byte of text, from a cell and from a row.
const BYTE_COST: u64 = 4;
const CELL_COST: u64 = 120;
const ROW_COST: u64 = 400;

/// The reader's input. Each stage holds the one before it as its last field, and has its methods
/// for this type alone, so the reader is compiled once for all kinds of stream.
pub(crate) type Stream<'a> = dyn BufRead + 'a;

/// The lines of an input. Nothing is read before it is asked for.
#[derive(Debug)]
pub(crate) struct Lines<R: ?Sized> {
    decoder: Decoder,
    /// Whether the last character was `\r`, whose `\n` may come with the next read.
    after_return: bool,
    text: String,
    /// Where the next line starts in `text`, and in the input.
    start: usize,
    next: Place,
    /// The state of a long line, while its parts are being given.
    elements: Option<Elements>,
    ahead: VecDeque<Text>,
    budget: u64,
    /// The estimated memory of all that was read since the last puzzle.
    spent: u64,
    more: bool,
    /// Why the lines ended early, if they did.
    pub(crate) failure: Option<ReadError>,
    input: R,
}

impl<R> Lines<R> {
    /// The lines of an input whose first character stands at `origin`.
    pub(crate) fn new(input: R, origin: Place, memory_limit: Option<u64>) -> Self {
        Self {
            decoder: UTF_8.new_decoder(),
            after_return: false,
            text: String::new(),
            start: 0,
            next: origin,
            elements: None,
            ahead: VecDeque::new(),
            budget: memory_limit.unwrap_or(u64::MAX).max(MIN_BUDGET),
            spent: 0,
            more: true,
            failure: None,
            input,
        }
    }
}

impl Lines<Stream<'_>> {
    /// The line that comes after `index` others, without its line end.
    pub(crate) fn peek(&mut self, index: usize) -> Option<&Text> {
        while self.ahead.len() <= index {
            let line = self.read().map_err(|failure| self.fail(failure)).ok()??;
            self.ahead.push_back(line);
        }
        self.ahead.get(index)
    }

    /// That line, if it can be had without waiting. Those before it have been peeked at.
    pub(crate) fn arrived(&mut self, index: usize) -> Option<&Text> {
        (index < self.ahead.len() || self.text[self.start..].contains('\n'))
            .then(|| self.peek(index))?
    }

    /// Whether a line that is not empty has begun to arrive, so that reading it will not stall.
    pub(crate) fn has_arrived(&self) -> bool {
        self.ahead.iter().any(|line| !line.trim_ascii().is_empty())
            || !self.text[self.start..].trim_ascii_start().is_empty()
    }

    /// Drops lines that were peeked at.
    pub(crate) fn skip(&mut self, count: usize) {
        self.ahead.drain(..count.min(self.ahead.len()));
    }

    /// Puts back the rest of a line that was taken.
    pub(crate) fn put_back(&mut self, rest: Text) {
        (!rest.is_empty()).then(|| self.ahead.push_front(rest));
    }

    /// Gives back the memory of a puzzle that has been handed on.
    pub(crate) fn refund(&mut self) {
        self.spent = 0;
    }

    /// Ends the input here, for a reason.
    pub(crate) fn abandon(&mut self, reason: ReadError) {
        self.ahead.clear();
        self.fail(reason);
    }

    fn fail(&mut self, reason: ReadError) {
        (self.text, self.start, self.more) = (String::new(), 0, false);
        self.failure.get_or_insert(reason);
    }

    /// Appends what one read gives to `text`. Every kind of line end becomes `\n`.
    fn fill(&mut self) -> io::Result<()> {
        let bytes = match self.input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            result => result?,
        };
        self.more = !bytes.is_empty();
        let mut decoded = String::with_capacity((3 * bytes.len() + 16).min(1 << 16));
        let (_, used, _) = self.decoder.decode_to_string(bytes, &mut decoded, !self.more);
        self.input.consume(used);
        // Without an early exit, this tests many bytes at once.
        let is_plain = |byte| matches!(byte, b' '..=b'~' | b'\n');
        if !self.after_return && decoded.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            self.text.push_str(&std::mem::take(&mut decoded));
        }
        for symbol in decoded.chars() {
            match (std::mem::replace(&mut self.after_return, symbol == '\r'), symbol) {
                (true, '\n') => {}
                (_, ' '..='~' | '\n') => self.text.push(symbol),
                _ => self.text.extend(fold(symbol)),
            }
        }
        Ok(())
    }

    fn read(&mut self) -> Result<Option<Text>> {
        let Some(length) = self.measure()? else { return Ok(None) };
        let (text, rest) = self.text[self.start..].split_at(length);
        let line = Text::new(text, self.next);
        if rest.starts_with('\n') {
            self.next = Place { line: self.next.line.saturating_add(1), column: 1 };
            (self.start, self.elements) = (self.start + length + 1, None);
        } else {
            (self.start, self.next) = (self.start + length, self.next.after(text));
        }
        Ok(Some(line))
    }

    /// Reads until a whole line, or an element of a long one, is there, and returns its length.
    fn measure(&mut self) -> Result<Option<usize>> {
        let (mut length, mut tally, at) = (0, Tally::default(), self.next);
        loop {
            let mut is_whole = false;
            while let Some(&byte) = self.text.as_bytes().get(self.start + length) {
                is_whole = byte == b'\n'
                    || length > 0
                        && self.elements.as_ref().is_some_and(|list| list.starts_with(byte));
                if is_whole {
                    break;
                } else if byte == 0 {
                    let cause =
                        "this is not text; save a workbook as CSV, a document as UTF-8 text";
                    return Err(at.error(cause).of_kind(ReadErrorKind::Unreadable));
                }
                length += 1;
                tally.pass(byte);
                match &mut self.elements {
                    Some(elements) => elements.pass(byte),
                    None if length > LONG_LINE => {
                        (length, tally) = (0, Tally::default());
                        self.elements = Some(Elements::default());
                    }
                    None => {}
                }
            }
            let cost = length as u64 * BYTE_COST + tally.cost;
            if tally.fields.max(tally.length) > MAX_CELLS + 64 {
                return Err(at.too_many_cells());
            } else if length > MAX_BYTES {
                let cause = format!("this line is over the limit of {} MiB", MAX_BYTES >> 20);
                return Err(at.limit(cause));
            } else if self.spent + cost > self.budget {
                let cause = "reading this needs more memory than option `memory-limit` allows";
                return Err(at.error(cause).of_kind(ReadErrorKind::Memory));
            } else if is_whole || !self.more {
                self.spent += cost + if length > 0 { ROW_COST } else { 0 };
                return Ok((is_whole || length > 0).then_some(length));
            }
            self.text.drain(..std::mem::take(&mut self.start));
            self.fill().map_err(|error| {
                let cause = format!("the input cannot be read: {error}");
                at.error(cause).of_kind(ReadErrorKind::Unreadable)
            })?;
        }
    }
}

/// What a line could become, counted byte by byte while it arrives.
#[derive(Default)]
struct Tally {
    /// The fields since the last colon, which all belong to one board.
    fields: usize,
    cost: u64,
    /// The length of the current field, and how many digits it ends in.
    length: usize,
    digits: usize,
    previous: u8,
}

impl Tally {
    #[inline]
    fn pass(&mut self, byte: u8) {
        /// No tile has more digits, so further ones are cells of their own.
        const MAX_DIGITS: usize = 7;
        const ROW_ENDS: [bool; 256] = set(b"/;|])}");
        const SEPARATORS: [bool; 256] = set(b"/;|])} ,\t[({");
        let (ends_row, is_separator) = (ROW_ENDS[usize::from(byte)], SEPARATORS[usize::from(byte)]);
        self.length = if is_separator { 0 } else { self.length + 1 };
        self.digits = if byte.is_ascii_digit() { self.digits + 1 } else { 0 };
        let is_empty_field = byte == self.previous && matches!(byte, b',' | b';' | b'\t' | b'|');
        let starts_field = self.length == 1 || is_empty_field;
        let is_cell = starts_field || !is_separator && !(2..=MAX_DIGITS).contains(&self.digits);
        self.fields = if byte == b':' { 0 } else { self.fields + usize::from(starts_field) };
        self.cost += u64::from(is_cell) * CELL_COST + u64::from(ends_row) * ROW_COST;
        self.previous = byte;
    }
}

/// A set of bytes that is tested without a branch.
const fn set(mut bytes: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    while let [byte, rest @ ..] = bytes {
        (set[*byte as usize], bytes) = (true, rest);
    }
    set
}
