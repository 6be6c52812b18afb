//! JavaScript that the engine itself made from another language.

use std::sync::Arc;

use super::vlq;
use crate::Source;

/// How far past a point the two texts are compared.
const MAX_FOLLOWED_BYTES: usize = 256;

pub struct Translation {
    pub written: Arc<Source>,
    /// An offset in the JavaScript and the one in `written` that it came from, in the order of the first.
    pub points: Box<[(u32, u32)]>,
}

impl Translation {
    /// Operators have no points of their own, so this goes on from the last point while the texts agree but for blanks.
    pub(crate) fn written_offset(&self, generated: &[u8], offset: u32) -> u32 {
        let before = &self.points[..self.points.partition_point(|point| point.0 <= offset)];
        let Some(&(from, to)) = before.last() else { return 0 };
        let solid = |text, start: u32| {
            let rest = <[u8]>::get(text, start as usize..).unwrap_or_default();
            (start..).zip(rest).take(MAX_FOLLOWED_BYTES).filter(|(_, byte)| !byte.is_ascii_whitespace())
        };
        let pairs = solid(generated, from).zip(solid(self.written.bytes(), to));
        let mut agreeing = pairs.take_while(|(ours, theirs)| ours.1 == theirs.1);
        agreeing.find(|(ours, _)| ours.0 == offset).map_or(to, |(_, theirs)| theirs.0)
    }

    /// A source map that holds the written text.
    pub(crate) fn data_url(&self, generated: &Source) -> String {
        let mut mappings = String::new();
        let mut last_line = 1;
        let mut last = [1, 0, 1, 1];
        for &(from, to) in &self.points {
            let (line, column) = generated.line_column(from);
            if line > last_line {
                mappings.extend((last_line..line).map(|_| ';'));
                last_line = line;
                last[0] = 1;
            } else if !mappings.is_empty() {
                mappings.push(',');
            }
            let written = self.written.line_column(to);
            let numbers = [column, 0, written.0, written.1];
            for (number, last) in numbers.into_iter().zip(last) {
                vlq::write(i64::from(number) - i64::from(last), &mut mappings);
            }
            last = numbers;
        }
        let name = miniserde::json::to_string(self.written.name());
        let text = miniserde::json::to_string(&*String::from_utf8_lossy(self.written.bytes()));
        let json = format!(
            r#"{{"version":3,"sources":[{name}],"sourcesContent":[{text}],"names":[],"mappings":"{mappings}"}}"#
        );
        format!("data:application/json;base64,{}", data_encoding::BASE64.encode(json.as_bytes()))
    }
}

colobus_persist::persist!(struct Translation { written, points });

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{SourceMap, text_of_data_url};

    #[test]
    fn its_map_agrees_with_its_places() {
        let written = Arc::new(Source::new("/src/a.ts".into(), "type T = 1;\nlet a: T  =  b  +  c;".into()));
        let points = [(1, 12), (5, 16), (9, 25)].into();
        let source = Arc::new(Source::translated("\nlet a = b + c;".into(), Translation { written, points }));
        let json = text_of_data_url(&source.source_map_url().unwrap()).unwrap();
        let map = SourceMap::parse(&json, source.name()).unwrap();
        for (offset, expected) in [(1, "/src/a.ts:2:1"), (5, "/src/a.ts:2:5"), (9, "/src/a.ts:2:14")] {
            let place = map.find(source.line_column(offset), Some(|_: &str| None)).unwrap();
            assert_eq!(place.to_string(), expected);
            assert_eq!(place.text.unwrap().line_text(1), "type T = 1;");
            assert_eq!(source.place(offset).to_string(), expected);
        }
        assert_eq!(source.place(11).column, 17);
    }
}
