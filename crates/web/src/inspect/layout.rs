//! Fitting an object's entries on one line, in columns, or one to a line.

use unicode_width::UnicodeWidthStr;

pub const LINE_WIDTH: usize = 80;
/// An object with this many levels of others in it never goes on one line.
const TALL: usize = 3;
/// A list with more entries goes in columns.
const MAX_UNGROUPED: usize = 6;
const MAX_COLUMNS: usize = 12;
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

    /// `height` is how much deeper the object that was opened last in this one lies.
    pub fn render(mut self, indent: usize, height: usize) -> String {
        let count = self.entries.len();
        if self.is_list && count > MAX_UNGROUPED {
            self.arrange_in_columns(indent);
        }
        let Block { base, open, close, entries, .. } = self;
        let length = |text: &String| text.encode_utf16().count();
        let width =
            entries.iter().map(length).sum::<usize>() + count * GAP + indent + length(&base) + length(&open);
        let is_flat = height < TALL
            && entries.len() == count
            && !entries.iter().chain([&base]).any(|text| text.contains('\n'));
        let (start, margin) =
            (if base.is_empty() { open } else { format!("{base} {open}") }, " ".repeat(indent));
        if count == 0 {
            format!("{start}{close}")
        } else if is_flat && width + 10 <= LINE_WIDTH {
            format!("{start} {} {close}", entries.join(", "))
        } else {
            format!("{start}\n{margin}  {}\n{margin}{close}", entries.join(&format!(",\n{margin}  ")))
        }
    }

    /// Makes rows of entries that are short and of much the same width. The block comes out roughly square.
    fn arrange_in_columns(&mut self, indent: usize) {
        let (total, count) = (self.entries.len(), self.entries.len() - usize::from(self.has_omission));
        let widths: Vec<usize> = self.entries[..count].iter().map(|entry| entry.width()).collect();
        let (widest, sum) =
            (widths.iter().max().unwrap_or(&0) + GAP, widths.iter().sum::<usize>() + count * GAP);
        if widest * 3 + indent >= LINE_WIDTH || sum <= widest * 5 && widest > 6 + GAP {
            return;
        }
        let unevenness = (widest as f64 - sum as f64 / total as f64).sqrt();
        let typical = (widest as f64 - 3.0 - unevenness).max(1.0);
        let square = ((2.5 * typical * count as f64).sqrt() / typical).round() as usize;
        let columns = square.min((LINE_WIDTH - indent) / widest).min(MAX_COLUMNS);
        if columns < 2 {
            return;
        }
        let column_width =
            |column: usize| widths.iter().skip(column).step_by(columns).max().copied().unwrap_or(0);
        let row = |cells: &[String]| {
            let cell = |(column, text): (usize, &String)| {
                let padding = " ".repeat(column_width(column) - text.width());
                match (self.numbers == count, column + 1 == cells.len()) {
                    (true, true) => format!("{padding}{text}"),
                    (true, false) => format!("{padding}{text}, "),
                    (false, true) => text.clone(),
                    (false, false) => format!("{text}, {padding}"),
                }
            };
            cells.iter().enumerate().map(cell).collect()
        };
        self.entries = self.entries[..count]
            .chunks(columns)
            .map(row)
            .chain(self.entries[count..].iter().cloned())
            .collect();
    }
}
