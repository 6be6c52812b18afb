use colobus_regexp::Flags;

use crate::{Spans, compile, find, utf16};

fn unescape(text: &str) -> Vec<u16> {
    let mut parts = text.split("\\u{");
    let mut units = utf16(parts.next().unwrap());
    for part in parts {
        let (digits, rest) = part.split_once('}').unwrap();
        let code = u32::from_str_radix(digits, 16).unwrap();
        units.extend(char::from_u32(code).map_or(vec![code as u16], |c| utf16(&c.to_string())));
        units.extend(utf16(rest));
    }
    units
}

fn show(spans: Spans) -> String {
    let Some(spans) = spans else { return "none".into() };
    let spans = spans.into_iter().map(|span| span.map_or("-".into(), |span| format!("{span:?}")));
    spans.collect::<Vec<_>>().join(" ")
}

#[test]
fn cases() {
    for line in include_str!("matches.txt").lines().filter(|line| line.starts_with('/')) {
        let [literal, text, expected] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        assert_eq!(show(find(&compile(literal).unwrap(), &unescape(text), 0, false)), expected, "{line}");
    }
}

#[test]
fn start_and_sticky() {
    let at =
        |literal, text, start, sticky| show(find(&compile(literal).unwrap(), &utf16(text), start, sticky));
    assert_eq!(at("/b/y", "abab", 2, false), "3..4");
    assert_eq!(at("/b/", "abab", 2, true), "none");
    assert_eq!(at("/(?<=a)b/", "abab", 3, true), "3..4");
    assert_eq!(at("/^a/", "aa", 1, false), "none");
    assert_eq!(at("/$/", "a", 1, false), "1..1");
    assert_eq!(at("/$/", "a", 2, false), "none");
    assert_eq!(at("/./u", "😀", 1, true), "0..2");
}

#[test]
fn matches_far_into_the_input() {
    for literal in ["/needle/", "/n[e]+dle/", "/[mn]eedle/", r"/\w+/"] {
        let regex = compile(literal).unwrap();
        for at in (1 << 14) - 7..(1 << 14) + 2 {
            let text = utf16(&format!("{}needle ", " ".repeat(at)));
            assert_eq!(show(find(&regex, &text, 0, false)), format!("{at}..{}", at + 6), "{literal}");
        }
    }
}

#[test]
fn group_names() {
    let regex = compile("/(?<b>.)(.)|(?<a>.)(?<b>.)/").unwrap();
    let names: Vec<_> = regex.group_names().iter().map(|name| (&*name.name, &*name.groups)).collect();
    assert_eq!(names, [("b", &[1, 4][..]), ("a", &[3])]);
    assert_eq!(regex.capture_count(), 5);
}

#[test]
fn flags() {
    let parse = |letters| Flags::parse(&utf16(letters)).map(|flags| flags.to_string());
    assert_eq!(parse("yvsmigd").unwrap(), "dgimsvy");
    assert_eq!([parse("gg"), parse("uv"), parse("x")], [None, None, None]);
}

#[test]
fn an_opening_is_found_at_every_place_in_a_long_text() {
    let regex = compile("/abcdefgh|bcdexyzw/").unwrap();
    let filler = utf16(&"abcdefg_".repeat(150));
    for at in 0..filler.len() - 8 {
        let mut text = filler.clone();
        text[at..at + 8].copy_from_slice(&utf16("bcdexyzw"));
        assert_eq!(find(&regex, &text, 0, false), Some(vec![Some(at..at + 8)]));
    }
}
