//! Fitting an object's entries on one line, in columns, or one to a line.

use colobus_vm::{Cx, JsResult};
use unicode_width::UnicodeWidthStr;

use super::Options;
use crate::text::text_strides;

/// A list with more entries goes in columns.
const MAX_UNGROUPED: usize = 6;
const MAX_COLUMNS: usize = 15;
/// The comma and the space after an entry.
const GAP: usize = 2;

#[derive(Default)]
pub struct Block {
    /// What comes before the braces, as in `[Function: save]`.
    pub base: String,
    pub open: String,
    pub close: char,
    pub entries: Vec<String>,
    pub is_list: bool,
    /// Node keeps the spaces inside the braces of an empty one.
    pub is_iterator: bool,
    /// How many of the entries are numbers.
    pub numbers: usize,
    pub has_omission: bool,
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Block {
    pub fn omit(&mut self, count: usize, noun: &str) {
        self.has_omission = count > 0;
        self.entries.extend(self.has_omission.then(|| format!("... {}", counted(count, noun))));
    }

    pub fn sort_from(&mut self, cx: &Cx, start: usize) -> JsResult<()> {
        let mut entries = self.entries.split_off(start);
        let mut order: Vec<usize> = (0..entries.len()).collect();
        colobus_vm::sort(cx, &mut order, |&a, &b| Ok(entries[a] < entries[b]))?;
        self.entries.extend(order.into_iter().map(|index| std::mem::take(&mut entries[index])));
        Ok(())
    }

    /// `height` is how much deeper the object that was opened last in this one lies.
    pub fn render(mut self, cx: &Cx, indent: usize, height: usize, options: &Options) -> JsResult<String> {
        let count = self.entries.len();
        if self.is_list && count > MAX_UNGROUPED && options.tall > 0 {
            self.arrange_in_columns(cx, indent, options)?;
        }
        let Block { base, open, close, entries, is_iterator, .. } = self;
        let mut width = count * GAP + indent + open.encode_utf16().count();
        let mut is_flat = height < options.tall && entries.len() == count;
        for piece in entries.iter().chain([&base]).flat_map(|text| text_strides(text)) {
            cx.poll()?;
            width += piece.encode_utf16().count();
            is_flat &= !piece.contains('\n');
        }
        let mut text = if base.is_empty() { open } else { format!("{base} {open}") };
        if count > 0 || is_iterator {
            let (before, after) = if is_flat && width + 10 <= options.line_width {
                (" ".to_owned(), " ".to_owned())
            } else {
                (format!("\n{}  ", " ".repeat(indent)), format!("\n{}", " ".repeat(indent)))
            };
            text += &before;
            for (index, entry) in entries.into_iter().enumerate() {
                if index > 0 {
                    text.push(',');
                    text += &before;
                }
                for piece in text_strides(&entry) {
                    cx.poll()?;
                    text += piece;
                }
            }
            text += &after;
        }
        text.push(close);
        Ok(text)
    }

    /// Makes rows of entries that are short and of much the same width. The block comes out roughly square.
    fn arrange_in_columns(&mut self, cx: &Cx, indent: usize, options: &Options) -> JsResult<()> {
        let (total, count) = (self.entries.len(), self.entries.len() - usize::from(self.has_omission));
        let width = |entry: &String| text_strides(entry).map(|piece| cx.poll().map(|()| piece.width())).sum();
        let widths = self.entries[..count].iter().map(width).collect::<JsResult<Vec<usize>>>()?;
        let (widest, sum) =
            (widths.iter().max().unwrap_or(&0) + GAP, widths.iter().sum::<usize>() + count * GAP);
        if widest * 3 + indent >= options.line_width || sum <= widest * 5 && widest > 6 + GAP {
            return Ok(());
        }
        let unevenness = (widest as f64 - sum as f64 / total as f64).sqrt();
        let typical = (widest as f64 - 3.0 - unevenness).max(1.0);
        let square = ((2.5 * typical * count as f64).sqrt() / typical).round() as usize;
        let columns = square
            .min((options.line_width - indent) / widest)
            .min(options.tall.saturating_mul(4))
            .min(MAX_COLUMNS);
        if columns < 2 {
            return Ok(());
        }
        let column_width =
            |column: usize| widths.iter().skip(column).step_by(columns).max().copied().unwrap_or(0);
        let column_widths: Vec<usize> = (0..columns).map(column_width).collect();
        let row = |cells: &[String]| {
            let cell = |(column, text): (usize, &String)| {
                let padding = " ".repeat(column_widths[column].saturating_sub(text.width()));
                match (self.numbers == count, column + 1 == cells.len()) {
                    (true, true) => format!("{padding}{text}"),
                    (true, false) => format!("{padding}{text}, "),
                    (false, true) => text.clone(),
                    (false, false) => format!("{text}, {padding}"),
                }
            };
            cx.poll().map(|()| cells.iter().enumerate().map(cell).collect())
        };
        self.entries = self.entries[..count]
            .chunks(columns)
            .map(row)
            .chain(self.entries[count..].iter().cloned().map(Ok))
            .collect::<JsResult<_>>()?;
        Ok(())
    }
}
