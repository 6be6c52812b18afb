//! Why a pattern is refused.

use std::fmt;

/// Displays as the text that follows `Invalid regular expression: /…/: `.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The pattern is not valid. `offset` counts code units up to where that became clear.
    Syntax { message: &'static str, offset: usize },
    /// The pattern nests deeper than the stack allows.
    TooDeep,
    /// The pattern's tree or program would pass the size limit.
    TooLarge,
}

impl Error {
    pub fn message(self) -> &'static str {
        match self {
            Error::Syntax { message, .. } => message,
            Error::TooDeep => "Stack overflow",
            Error::TooLarge => "Regular expression too large",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

/// Fails if the stack has grown below the address `limit`.
#[inline]
pub(crate) fn check_stack(limit: usize) -> Result<(), Error> {
    let marker = 0u8;
    if (&raw const marker).addr() < limit { Err(Error::TooDeep) } else { Ok(()) }
}
