//! Machine code gives the bytecode matcher's answers.

#![cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), unix))]

#[path = "../../regexp/tests/regexp/generator.rs"]
mod generator;

use std::sync::atomic::{AtomicUsize, Ordering};

use colobus_regexp::{Abort, Flags, Input, Regex};
use colobus_regexp_native::{Matcher, NativeCode};
use generator::Generator;

const ATOMS: &[&str] =
    &["😀", "[^😀]", r"\ud83d", r"\ude00", "[αγεηλ-ν]", "abcab", "[^]", r"\W", r"\p{Lu}", "a{4,9}"];
const TEXT: &[&str] = &["😀", "ſ", "λ", "\u{2028}", "abcab", "aaaa"];

fn utf16(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

fn compile(pattern: &str, flags: &str) -> Option<Regex> {
    Regex::new(&utf16(pattern), Flags::parse(&utf16(flags)).unwrap(), 0).ok()
}

#[test]
fn random_patterns_agree() {
    let mut native = Matcher::new(true);
    let mut bytecode = colobus_regexp::Matcher::default();
    let mut compiled = 0;
    let mut matched = 0;
    let quiet = AtomicUsize::new(0);
    for seed in 0..1500 {
        let mut generator = Generator::new(seed, ATOMS, TEXT);
        let depth = generator.rng.u32(0..3);
        let pattern = generator.disjunction(depth);
        let flags = generator.pick(&["", "", "i", "m", "s", "u", "iu"]);
        let Some(regex) = compile(&pattern, flags) else { continue };
        let code = NativeCode::default();
        for _ in 0..24 {
            let mut wide = utf16(
                &(0..3).map(|_| generator.text(4).repeat(generator.rng.usize(1..8))).collect::<String>(),
            );
            // This may leave half of a pair.
            wide.truncate(generator.rng.usize(..50));
            let narrow: Vec<u8> = wide.iter().map(|&unit| unit as u8).collect();
            let start = generator.rng.usize(..=wide.len() / 2);
            let sticky = generator.rng.u8(..4) == 0;
            for input in [Input::Utf16(&wide), Input::Latin1(&narrow)] {
                let mut polls = 0..20;
                let Ok(expected) = bytecode
                    .find(&regex, input, start, sticky, &mut |bytes| bytes > 0 || polls.next().is_some())
                else {
                    continue;
                };
                assert_eq!(
                    native.find((&regex, &code), input, start, sticky, &quiet),
                    Ok(expected),
                    "seed {seed}: /{pattern}/{flags} on {input:?} from {start}, sticky: {sticky}\n{}",
                    regex.program()
                );
                matched += usize::from(expected.is_some());
            }
        }
        compiled += usize::from(code.memory_size() > 0);
    }
    assert!(compiled > 1300 && matched > 20_000, "{compiled} compiled, {matched} matched");
}

#[test]
fn only_hot_patterns_are_compiled() {
    let regex = compile(r"\d+", "").unwrap();
    let code = NativeCode::default();
    let mut matcher = Matcher::new(false);
    let mut search = || {
        let found = matcher.find((&regex, &code), Input::Latin1(b"a12"), 0, false, &AtomicUsize::new(0));
        assert_eq!(found, Ok(Some(&[1, 3][..])));
    };
    search();
    assert_eq!(code.memory_size(), 0);
    for _ in 0..10_000 {
        search();
    }
    assert_eq!(code.hot_widths(), [true, false]);
    while code.memory_size() == 0 {
        std::thread::yield_now();
    }
    search();
}

#[test]
fn the_stack_grows_and_then_gives_way_to_bytecode() {
    let regex = compile("(a|ab)*$", "").unwrap();
    let code = NativeCode::default();
    let mut matcher = Matcher::new(true);
    for length in [10, 10_000, 1_000_000, 10_000_000] {
        let text = vec![b'a'; length as usize];
        let found = matcher.find((&regex, &code), Input::Latin1(&text), 0, false, &AtomicUsize::new(0));
        let expected = [0, length, length - 1, length];
        assert_eq!(found, if length < 10_000_000 { Ok(Some(&expected[..])) } else { Err(Abort::TooComplex) });
    }
}

#[test]
fn endless_backtracking_can_be_interrupted() {
    for pattern in
        ["(a*)*[bc]", &format!("{}[bc]", ".*".repeat(20)), &format!("{}[bc]", "(?:aa?|a)".repeat(60))]
    {
        let regex = compile(pattern, "").unwrap();
        let code = NativeCode::default();
        let word = AtomicUsize::new(0);
        let mut matcher = Matcher::new(true);
        assert_eq!(matcher.find((&regex, &code), Input::Latin1(b""), 0, false, &word), Ok(None));
        std::thread::scope(|scope| {
            scope.spawn(|| word.store(usize::MAX, Ordering::Relaxed));
            assert_eq!(
                matcher.find((&regex, &code), Input::Latin1(&[b'a'; 100]), 0, false, &word),
                Err(Abort::Interrupted)
            );
        });
    }
}
