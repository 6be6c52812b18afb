//! The regular expressions by which a client picks scripts.

use colobus_regexp::{Flags, Input, Matcher, Regex};
use colobus_vm::Cx;

use crate::protocol::{Outcome, refused};

/// How often a search may ask for more time or memory before it is taken to have failed.
const MAX_EXTENSIONS: usize = 1 << 10;

pub struct Pattern(Regex);

impl Pattern {
    pub fn new(cx: &Cx, text: &str) -> Outcome<Pattern> {
        let units: Vec<u16> = text.encode_utf16().collect();
        let regex = Regex::new(&units, Flags::empty(), cx.machine.limit());
        regex.map(Pattern).map_err(|error| refused(format!("Invalid regular expression: {error}")))
    }

    pub fn is_found_in(&self, text: &str) -> bool {
        let units: Vec<u16> = text.encode_utf16().collect();
        let mut extensions = 0..MAX_EXTENSIONS;
        let mut goes_on = |_| extensions.next().is_some();
        Matcher::default()
            .find(&self.0, Input::Utf16(&units), 0, false, &mut goes_on)
            .is_ok_and(|it| it.is_some())
    }
}
