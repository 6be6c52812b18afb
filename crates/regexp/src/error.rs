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
    /// The caller would not let the work go on.
    Stopped,
}

impl Error {
    pub fn message(self) -> &'static str {
        match self {
            Error::Syntax { message, .. } => message,
            Error::TooDeep => "Stack overflow",
            Error::TooLarge => "Regular expression too large",
            Error::Stopped => "Compiling was stopped",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}
