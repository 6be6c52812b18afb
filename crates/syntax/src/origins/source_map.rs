//! [Source maps](https://tc39.es/ecma426/), as bundlers write them.

use std::sync::{Arc, OnceLock};

use miniserde::json::{self, Number, Value};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::{Place, vlq};
use crate::Source;

/// A longer name or URL is taken for damage. Each of a map's many files may repeat it.
const MAX_NAME_BYTES: usize = 1 << 12;

/// A line and a column, counted from 0.
type Point = (u32, u32);

#[derive(Default)]
pub struct SourceMap {
    /// The name that its files' URLs are relative to.
    base: String,
    files: Vec<File>,
    /// In the order of the generated code.
    segments: Vec<Segment>,
    bytes: usize,
}

struct File {
    root: Arc<str>,
    url: Option<String>,
    text: OnceLock<Option<Arc<Source>>>,
}

struct Segment {
    generated: Point,
    /// [`NO_FILE`] for code that the tool made up.
    file: u32,
    original: Point,
}

const NO_FILE: u32 = u32::MAX;

impl SourceMap {
    /// `None` if it is damaged. `base` is its own name, or the script's if it is inline.
    pub fn parse(json: &str, base: &str) -> Option<SourceMap> {
        let mut map = SourceMap { base: base.into(), ..SourceMap::default() };
        let json: Value = json::from_str(json.trim_start_matches('\u{feff}')).ok()?;
        match field(&json, "sections") {
            Some(sections) => map.add_sections(as_array(sections)?)?,
            None => map.add(&json, (0, 0))?,
        }
        map.segments.sort_by_key(|segment| segment.generated);
        map.segments.shrink_to_fit();
        map.bytes += size_of_val(&map.segments[..]) + size_of_val(&map.files[..]);
        Some(map)
    }

    fn add_sections(&mut self, sections: &[Value]) -> Option<()> {
        for section in sections {
            let number = |name| match field(field(section, "offset")?, name)? {
                Value::Number(Number::U64(number)) => u32::try_from(*number).ok(),
                _ => None,
            };
            let start = (number("line")?, number("column")?);
            self.segments.push(Segment { generated: start, file: NO_FILE, original: (0, 0) });
            self.add(field(section, "map")?, start)?;
        }
        Some(())
    }

    /// Adds a map of the code that begins at `start`.
    fn add(&mut self, json: &Value, start: Point) -> Option<()> {
        let first_file = self.files.len();
        let root: Arc<str> = field(json, "sourceRoot").and_then(as_str).unwrap_or_default().into();
        let texts = field(json, "sourcesContent").and_then(as_array).unwrap_or_default();
        for (index, url) in as_array(field(json, "sources")?)?.iter().enumerate() {
            let url = as_str(url).filter(|url| root.len() + url.len() <= MAX_NAME_BYTES);
            let text = match texts.get(index).and_then(as_str) {
                Some(text) => {
                    self.bytes += text.len();
                    OnceLock::from(Some(Arc::new(Source::new(String::new(), text.into()))))
                }
                None => OnceLock::new(),
            };
            self.bytes += url.map_or(0, str::len);
            self.files.push(File { root: root.clone(), url: url.map(Into::into), text });
        }
        self.add_segments(as_str(field(json, "mappings")?)?, first_file, start)
    }

    fn add_segments(&mut self, mappings: &str, first_file: usize, start: Point) -> Option<()> {
        let mut file = 0;
        let mut original = (0, 0);
        for (line, segments) in (0..).zip(mappings.split(';')) {
            let mut column = 0;
            for mut rest in segments.as_bytes().split(|&byte| byte == b',').filter(|it| !it.is_empty()) {
                advance(&mut column, &mut rest)?;
                let generated = moved((line, column), start)?;
                let mut segment = Segment { generated, file: NO_FILE, original };
                if !rest.is_empty() {
                    advance(&mut file, &mut rest)?;
                    advance(&mut original.0, &mut rest)?;
                    advance(&mut original.1, &mut rest)?;
                    let index = Some(first_file + file as usize).filter(|&index| index < self.files.len())?;
                    segment = Segment { generated, file: index as u32, original };
                }
                self.segments.push(segment);
            }
        }
        Some(())
    }

    /// Where the code at a line and a column, counted from 1, was written. `read` gives the text of a file that the map
    /// does not hold. Without it, the place may have no text.
    pub fn find(
        &self,
        (line, column): (u32, u32),
        read: Option<impl FnOnce(&str) -> Option<String>>,
    ) -> Option<Place> {
        let point = (line - 1, column - 1);
        let before = &self.segments[..self.segments.partition_point(|segment| segment.generated <= point)];
        let segment = before.last().filter(|segment| segment.generated.0 == point.0)?;
        let file = self.files.get(segment.file as usize)?;
        let separator = if file.root.is_empty() || file.root.ends_with('/') { "" } else { "/" };
        let name = resolve_url(&format!("{}{separator}{}", file.root, file.url.as_ref()?), &self.base);
        if let Some(read) = read.filter(|_| file.text.get().is_none()) {
            _ = file.text.set(read(&name).map(|text| Arc::new(Source::new(String::new(), text))));
        }
        Some(Place {
            file: name,
            line: segment.original.0.checked_add(1)?,
            column: segment.original.1.checked_add(1)?,
            text: file.text.get().cloned().flatten(),
        })
    }

    /// The memory that it took when it was decoded.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

fn field<'j>(json: &'j Value, name: &str) -> Option<&'j Value> {
    if let Value::Object(fields) = json { fields.get(name) } else { None }
}

fn as_array(json: &Value) -> Option<&[Value]> {
    if let Value::Array(items) = json { Some(items) } else { None }
}

fn as_str(json: &Value) -> Option<&str> {
    if let Value::String(text) = json { Some(text) } else { None }
}

/// Each number is the difference from the one before of its kind.
fn advance(number: &mut u32, text: &mut &[u8]) -> Option<()> {
    *number = number.checked_add_signed(vlq::read(text)?)?;
    Some(())
}

/// A point in a section that begins at `start`, as a point in the whole.
fn moved((line, column): Point, start: Point) -> Option<Point> {
    Some((line.checked_add(start.0)?, if line == 0 { column.checked_add(start.1)? } else { column }))
}

/// `None` if it is another kind of URL, or damaged.
pub fn text_of_data_url(url: &str) -> Option<String> {
    let (kind, data) = url.strip_prefix("data:")?.split_once(',')?;
    let mut bytes: Vec<u8> = percent_decode_str(data).collect();
    if kind.ends_with(";base64") {
        bytes.retain(|&byte| byte != b'=');
        bytes = data_encoding::BASE64_NOPAD.decode(&bytes).ok()?;
    }
    String::from_utf8(bytes).ok()
}

/// The name that a URL stands for in the file named `base`. A loader's names need be neither URLs nor absolute, and
/// the result is of the same sort as `base`.
pub fn resolve_url(url: &str, base: &str) -> String {
    let is_scheme = |word: &str| word.chars().all(|it| it.is_ascii_alphanumeric() || "+-.".contains(it));
    if url.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme)) {
        return url.into();
    }
    let (origin, path, url) = match base.split_once("://") {
        Some((scheme, rest)) => {
            let rest = rest.split(['?', '#']).next().unwrap_or_default();
            let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            (format!("{scheme}://{host}"), if path.is_empty() { "/" } else { path }, url.into())
        }
        None => (String::new(), base, percent_decode_str(url).decode_utf8_lossy()),
    };
    let mut steps: Vec<&str> = Vec::new();
    if !url.starts_with('/') {
        steps.extend(path.split(std::path::is_separator));
        steps.pop();
    }
    for step in url.split('/') {
        match (step, steps.last()) {
            (".", _) | ("..", Some(&"")) => {}
            ("..", Some(&last)) if last != ".." && last != "." => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    origin + &steps.join("/")
}

/// The `file:` URL for a name, if that is an absolute path.
pub fn file_url(name: &str) -> Option<String> {
    const ESCAPED: AsciiSet = CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'#')
        .add(b'%')
        .add(b'<')
        .add(b'>')
        .add(b'?')
        .add(b'\\')
        .add(b'`')
        .add(b'{')
        .add(b'}');
    if !std::path::Path::new(name).is_absolute() {
        return None;
    }
    let path = name.replace(std::path::MAIN_SEPARATOR, "/");
    Some(format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), &ESCAPED)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_resolve_against_any_sort_of_name() {
        let cases = [
            ("a.map", "app.js", "a.map"),
            ("../src/a%20b.ts", "dist/app.js", "src/a b.ts"),
            ("../../a.ts", "dist/app.js", "../a.ts"),
            ("../../../a.ts", "/dist/app.js", "/a.ts"),
            ("/src/./a.ts", "/dist/app.js", "/src/a.ts"),
            ("../a%20b.ts", "file:///dist/app.js?v=a/b", "file:///a%20b.ts"),
            ("/a.ts", "app://host/dist/app.js", "app://host/a.ts"),
            ("webpack://app/./a.ts", "/dist/app.js", "webpack://app/./a.ts"),
        ];
        for (url, base, name) in cases {
            assert_eq!(resolve_url(url, base), name);
        }
    }

    #[test]
    fn sections_start_at_their_offsets() {
        let json = r#"{"sections": [
            {"offset": {"line": 0, "column": 0}, "map": {"sources": ["a.ts"], "mappings": "AAAA,IAgBE,E"}},
            {"offset": {"line": 1, "column": 5}, "map": {"sourceRoot": "lib", "sources": ["b.ts"], "mappings": "CACA;CADC"}}
        ]}"#;
        let map = SourceMap::parse(json, "out/app.js.map").unwrap();
        let find =
            |line, column| map.find((line, column), Some(|_: &str| None)).map(|place| place.to_string());
        assert_eq!(find(1, 4).unwrap(), "out/a.ts:1:1");
        assert_eq!(find(1, 5).unwrap(), "out/a.ts:17:3");
        assert_eq!(find(2, 7).unwrap(), "out/lib/b.ts:2:1");
        assert_eq!(find(3, 2).unwrap(), "out/lib/b.ts:1:2");
        assert_eq!([find(1, 7), find(2, 6), find(4, 1)], [None, None, None]);
    }

    #[test]
    fn damage_is_refused() {
        let with = |mappings| format!(r#"{{"sources": ["a.ts"], "mappings": "{mappings}"}}"#);
        assert!(SourceMap::parse(&with("AAAA"), "").is_some());
        let damaged = ["AA", "ACAA", "D", "A!AA", "AAAg", "////////AAA"].map(with);
        let deep = r#"{"sections": [{"offset": {"line": 0, "column": 0}, "map": "#.repeat(100_000);
        for json in damaged.iter().map(String::as_str).chain(["", "[]", "{}", r#"{"sections": [1]}"#, &deep])
        {
            assert!(SourceMap::parse(json, "").is_none());
        }
    }
}
