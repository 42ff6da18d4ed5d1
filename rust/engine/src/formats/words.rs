//! Reading a move's text word by word, as people type it.

use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

use crate::core::keyword::Keyword;
use crate::{Fault, ensure, quoted};

/// The longest text of a move, in bytes.
pub const MAX_MOVE_BYTES: usize = 1000;

/// The unread part of a move's text.
#[derive(Clone, Copy, Debug)]
pub struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    /// Runs `read` over the whole of `text`, and names the text in any error.
    pub fn parse<T>(
        text: &'a str,
        read: impl FnOnce(&mut Words<'a>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let whole = || {
            ensure!(text.len() <= MAX_MOVE_BYTES, "a move has at most {MAX_MOVE_BYTES} bytes");
            let mut words = Words(text.trim());
            let value = read(&mut words)?;
            ensure!(words.is_empty(), "{} is left over", quoted(words.0));
            Ok(value)
        };
        whole().map_err(|fault| format!("{} is not a move: {fault}", quoted(text)))
    }

    /// Whether all has been read.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text up to the next space. `what` names it if it is missing.
    pub fn word(&mut self, what: &str) -> Result<&'a str, Fault> {
        ensure!(!self.is_empty(), "the {what} is missing");
        let (word, rest) = self.0.split_once(char::is_whitespace).unwrap_or((self.0, ""));
        self.0 = rest.trim_start();
        Ok(word)
    }

    /// Takes the next word if it is `expected`.
    pub fn accept(&mut self, expected: &str) -> bool {
        let mut ahead = *self;
        let found = ahead.word("").is_ok_and(|word| word.eq_ignore_ascii_case(expected));
        if found {
            *self = ahead;
        }
        found
    }

    /// One of a closed set of words.
    pub fn keyword<K: Keyword>(&mut self) -> Result<K, Fault> {
        K::from_word(self.word(K::NOUN)?)
    }

    /// A whole number.
    pub fn number<N: FromStr<Err = ParseIntError>>(&mut self, what: &str) -> Result<N, Fault> {
        whole_number(self.word(what)?, what)
    }

    /// Coordinates: `1,-2`, `1, -2` or `(1, -2)`.
    pub fn pair(&mut self, what: &str) -> Result<(i16, i16), Fault> {
        let malformed = || format!("write the {what} as x,y");
        let (x, rest) = self.0.split_once(',').ok_or_else(malformed)?;
        let mut rest = Words(rest.trim_start());
        let (x, y) = match x.strip_prefix('(') {
            Some(x) => {
                let (y, after) = rest.0.split_once(')').ok_or_else(malformed)?;
                rest = Words(after.trim_start());
                (x, y)
            }
            None => (x, rest.word("y").map_err(|_| malformed())?),
        };
        *self = rest;
        Ok((whole_number(x.trim(), "x")?, whole_number(y.trim(), "y")?))
    }
}

fn whole_number<N: FromStr<Err = ParseIntError>>(text: &str, what: &str) -> Result<N, Fault> {
    text.parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::InvalidDigit | IntErrorKind::Empty if text.parse::<i64>().is_err() => {
            format!("the {what} {} is not a whole number", quoted(text))
        }
        _ => format!("the {what} {} is out of range", quoted(text)),
    })
}
