//! Tests of the crate through its public API.

mod against_regress;
mod generator;
mod limits;
mod matches;
mod snapshots;

use std::ops::Range;

use colobus_regexp::{Error, Flags, Input, Matcher, Regex, UNSET, check};

type Spans = Option<Vec<Option<Range<usize>>>>;

fn utf16(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

/// Compiles `/pattern/flags`, and asserts that the syntax check comes to the same verdict.
fn compile(literal: &str) -> Result<Regex, Error> {
    let (pattern, flags) = literal[1..].rsplit_once('/').unwrap();
    let pattern = utf16(pattern);
    let flags = Flags::parse(&utf16(flags)).unwrap();
    let regex = Regex::new(&pattern, flags, 0);
    assert_eq!(check(&pattern, flags, 0, &mut |_| true).err(), regex.as_ref().err().copied(), "{literal}");
    regex
}

/// Searches `text`, and asserts that its Latin-1 form, if it has one, gives the same.
fn find(regex: &Regex, text: &[u16], start: usize, sticky: bool) -> Spans {
    let mut matcher = Matcher::default();
    let mut search = |input| -> Spans {
        let captures = matcher.find(regex, input, start, sticky, &mut |_| true).unwrap()?;
        let span = |pair: &[u32]| (pair != [UNSET, UNSET]).then(|| pair[0] as usize..pair[1] as usize);
        Some(captures.chunks(2).map(span).collect())
    };
    let latin1: Option<Vec<u8>> = text.iter().map(|&unit| u8::try_from(unit).ok()).collect();
    let spans = search(Input::Utf16(text));
    if let Some(latin1) = &latin1 {
        assert_eq!(search(Input::Latin1(latin1)), spans, "{latin1:?} on\n{}", regex.program());
    }
    spans
}
