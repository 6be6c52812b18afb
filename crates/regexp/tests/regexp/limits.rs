use colobus_regexp::{Abort, Error, Flags, Input, Matcher, Regex, check};

use crate::{compile, utf16};

/// Searches until the `allowed`th poll, and gives the end of the match.
fn search(literal: &str, text: &str, allowed: usize) -> Result<Option<u32>, Abort> {
    let mut polls = 0;
    let mut may_hold = |bytes| {
        polls += usize::from(bytes == 0);
        polls < allowed
    };
    let regex = compile(literal).unwrap();
    let mut matcher = Matcher::default();
    let found = matcher.find(&regex, Input::Latin1(text.as_bytes()), 0, false, &mut may_hold)?;
    Ok(found.map(|captures| captures[1]))
}

#[test]
fn every_kind_of_long_search_is_interrupted() {
    let text = "a".repeat(1 << 20);
    for literal in ["/^(a{1,2})+b/", "/b/", "/[bc]/", "/a*/", "/(?:aa)*/", r"/\b\B/", "/$(?<=^a*)/"] {
        assert_eq!(search(literal, &text, 10), Err(Abort::Interrupted), "{literal}");
    }
}

#[test]
fn a_failing_leading_run_is_read_a_bounded_number_of_times() {
    assert_eq!(search(r"/(\w+)\d/", &"a".repeat(1 << 20), 300), Ok(None));
}

#[test]
fn the_backtrack_stack_is_bounded() {
    let text = "ab".repeat(5_000_000);
    assert_eq!(search("/(?:(a)|(b))*a/", &text, usize::MAX), Err(Abort::TooComplex));
    assert_eq!(search("/(?:ab|c)*$/", &text, usize::MAX), Ok(Some(10_000_000)));
}

#[test]
fn the_backtrack_stack_grows_only_as_far_as_it_may() {
    let regex = compile("/(?:(a)|(b))*a/").unwrap();
    let text = "ab".repeat(100_000);
    for (room, outcome) in [(1 << 20, Err(Abort::Interrupted)), (1 << 26, Ok(Some(199_999)))] {
        let mut matcher = Matcher::default();
        let found =
            matcher.find(&regex, Input::Latin1(text.as_bytes()), 0, false, &mut |bytes| bytes <= room);
        assert_eq!(found.map(|found| found.map(|captures| captures[1])), outcome);
    }
}

#[test]
fn compiling_holds_only_what_it_may() {
    let repeated =
        |open: &str, piece: &str, close: &str| utf16(&format!("{open}{}{close}", piece.repeat(2000)));
    for pattern in [repeated("", "ab", ""), repeated("", "(a)|", ""), repeated("[", r"\p{Lu}", "]")] {
        let compiled =
            |room| Regex::within(&pattern, Flags::UNICODE, 0, &mut |bytes| bytes <= room).map(drop);
        assert_eq!(compiled(1 << 18), Err(Error::Stopped));
        assert_eq!(compiled(1 << 28), Ok(()));
    }
}

#[test]
fn nesting_checks_the_stack() {
    let marker = 0u8;
    let limit = (&raw const marker).addr() - 128 * 1024;
    for (open, close) in [("(", ")*"), ("(?<=", ")"), ("[", "]")] {
        let nested = |depth| utf16(&format!("{}a{}", open.repeat(depth), close.repeat(depth)));
        assert!(Regex::new(&nested(20), Flags::UNICODE_SETS, limit).is_ok());
        assert_eq!(check(&nested(100_000), Flags::UNICODE_SETS, limit, &mut |_| true), Err(Error::TooDeep));
        assert_eq!(Regex::new(&nested(100_000), Flags::UNICODE_SETS, limit).err(), Some(Error::TooDeep));
    }
}

#[test]
fn size_is_bounded_and_counts_do_not_unroll() {
    assert_eq!(compile(&format!("/{}/", "a".repeat(3_000_000))).err(), Some(Error::TooLarge));
    assert!(compile("/(((a|bc){1000}){1000}){1000,}/").unwrap().memory_size() < 2000);
}
