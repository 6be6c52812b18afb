//! Moves the code that oxc printed back to the lines on which it was written, for tools that read no source map.
//!
//! oxc ends each statement with a semicolon, so its own line breaks can all become blanks. New ones go before the
//! tokens that it marked, wherever a break cannot change the meaning.

/// It starts an escape in the text of a template. oxc prints it nowhere else.
const SHIELD: char = '\r';

/// A line and a column in UTF-16 units, counted from 0.
type Point = (u32, u32);

/// Where a token was printed, and where it was written.
pub struct Mark {
    pub printed: Point,
    pub written: Point,
}

/// The raw text of a template, in a form that printing and arranging leave as it is, if it needs one. oxc would put a
/// backslash in `</script`, which `String.raw` would show.
pub fn shielded(raw: &str) -> Option<String> {
    if !raw.contains(['\n', '\r']) && !raw.contains("</") {
        return None;
    }
    let raw = raw.replace("\r\n", "\n").replace('\r', "\n");
    Some(raw.replace('\n', &format!("{SHIELD}n")).replace("</", &format!("<{SHIELD}/")))
}

/// Gives the code, and for each mark its offsets there and in `written`.
pub fn arrange(printed: &str, written: &str, mut marks: Vec<Mark>) -> (String, Vec<(u32, u32)>) {
    marks.sort_by_key(|mark| mark.printed);
    let starts = offsets(printed, marks.iter().map(|mark| mark.printed));
    let origins = offsets(written, marks.iter().map(|mark| mark.written));
    let is_in_order = longest_run(&marks.iter().map(|mark| mark.written.0).collect::<Vec<_>>());
    let mut output = Output::default();
    let mut points = Vec::with_capacity(marks.len());
    let mut copied = 0;
    for (index, mark) in marks.iter().enumerate() {
        output.copy(&printed[copied..starts[index]]);
        copied = starts[index];
        if is_in_order[index] && mark.written.0 > output.line && can_break(&output.code, &printed[copied..]) {
            let before = &written[..origins[index]];
            output.start_line(mark.written.0, &before[before.trim_end_matches([' ', '\t']).len()..]);
        }
        // Trimming the end of a line may have taken the place of an earlier mark.
        while points.last().is_some_and(|&(last, _)| last as usize >= output.code.len()) {
            points.pop();
        }
        points.push((output.code.len() as u32, origins[index] as u32));
    }
    output.copy(printed[copied..].trim_end_matches('\n'));
    output.code.push('\n');
    (output.code, points)
}

#[derive(Default)]
struct Output {
    code: String,
    line: u32,
    follows_shield: bool,
}

impl Output {
    fn copy(&mut self, printed: &str) {
        for letter in printed.chars() {
            let is_shielded = std::mem::replace(&mut self.follows_shield, letter == SHIELD);
            let letter = match letter {
                SHIELD => continue,
                'n' if is_shielded => '\n',
                '\n' => ' ',
                _ => letter,
            };
            self.line += u32::from(is_line_end(letter));
            self.code.push(letter);
        }
    }

    fn start_line(&mut self, line: u32, indent: &str) {
        self.code.truncate(self.code.trim_end_matches(' ').len());
        self.code.extend((self.line..line).map(|_| '\n'));
        self.code.push_str(indent);
        self.line = line;
    }
}

fn is_line_end(letter: char) -> bool {
    matches!(letter, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

/// Whether a line may end between two tokens.
fn can_break(before: &str, after: &str) -> bool {
    let before = before.trim_end_matches(' ');
    let after = after.trim_start_matches([' ', '\n']);
    let binds_next = ["return", "throw", "yield", "break", "continue", "async", "using", "await"];
    let ends_with_word = |word: &&str| {
        before.strip_suffix(word).is_some_and(|rest| !rest.ends_with(|it: char| it.is_ascii_alphanumeric()))
    };
    let starts_operand = before.ends_with([';', '{', '}', '(', '[', ',', '=', ':', '?', '&', '|']);
    let binds_last =
        after.starts_with("=>") || !starts_operand && ["++", "--"].iter().any(|it| after.starts_with(it));
    !binds_last && !binds_next.iter().any(ends_with_word)
}

/// The byte offset of each point, in one pass over the text.
fn offsets(text: &str, points: impl Iterator<Item = Point>) -> Vec<usize> {
    let mut order: Vec<(Point, usize)> = points.zip(0..).collect();
    order.sort_unstable();
    let mut found = vec![0; order.len()];
    let mut letters = text.chars();
    let mut here = (0, 0);
    for (point, index) in order {
        while here < point
            && let Some(letter) = letters.next()
        {
            let ends_line = is_line_end(letter) && !(letter == '\r' && letters.as_str().starts_with('\n'));
            here = if ends_line { (here.0 + 1, 0) } else { (here.0, here.1 + letter.len_utf16() as u32) };
        }
        found[index] = text.len() - letters.as_str().len();
    }
    found
}

/// Which of the lines are in the longest subsequence that never goes back. The others are of code that was moved,
/// such as the field for a parameter property, and must not drag what follows them along.
fn longest_run(lines: &[u32]) -> Vec<bool> {
    // For each length, the end of the run that ends lowest.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = Vec::with_capacity(lines.len());
    for (index, &line) in lines.iter().enumerate() {
        let length = ends.partition_point(|&end| lines[end] <= line);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut is_in_run = vec![false; lines.len()];
    for index in std::iter::successors(ends.last().copied(), |&index| previous[index]) {
        is_in_run[index] = true;
    }
    is_in_run
}
