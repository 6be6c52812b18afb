//! Where a source's text came from, so that a position can be shown as its author knows it.
//!
//! The parser knows nothing of this. Comments are looked for, and maps decoded, only when someone asks.

mod comments;
mod source_map;
mod translation;
mod vlq;

use std::fmt;
use std::sync::Arc;

pub(crate) use comments::Comments;
pub use source_map::{SourceMap, file_url, resolve_url, text_of_data_url};
pub use translation::Translation;

use crate::Source;

/// A position as people are shown it. It displays as in `app.ts:3:14`.
#[derive(Clone)]
pub struct Place {
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in UTF-16 units.
    pub column: u32,
    /// What the file holds, if that is known.
    pub text: Option<Arc<Source>>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// How code came to be made from a string.
#[derive(Clone)]
pub struct Maker {
    /// The function that made it, then the one that made that function's code, and so on.
    pub functions: Vec<String>,
    /// The script or module that has the last of them.
    pub script: Arc<Source>,
    /// Where that one did so.
    pub offset: u32,
}

impl Maker {
    /// Code can go on making code without end. Those in the middle of such a chain are left out.
    const MAX_FUNCTIONS: usize = 8;

    /// For a call at `offset` in `source`, by the function with this name.
    pub fn new(function: String, source: &Arc<Source>, offset: u32) -> Maker {
        let Some(earlier) = source.maker() else {
            return Maker { functions: vec![function], script: source.clone(), offset };
        };
        let mut maker = earlier.clone();
        if maker.functions.len() == Maker::MAX_FUNCTIONS {
            maker.functions.remove(0);
        }
        maker.functions.insert(0, function);
        maker
    }
}

colobus_persist::persist!(struct Maker { functions, script, offset });
