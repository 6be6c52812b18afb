//! The tokens of JSON, and the errors that say where a text goes wrong.
//!
//! A run of spaces or digits ends early if the script is to be stopped. What follows is then an error, and
//! making one polls.

use colobus_vm::{Chars, Cx, ErrorKind, JsResult, JsString, Key, StringBuilder, Throw, Value, number};

use super::quote::plain_length;

#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

pub struct Scanner<'a, U> {
    cx: &'a Cx,
    /// The same text as `units`.
    chars: Chars<'a>,
    units: &'a [U],
    pub position: usize,
}

impl<'a, U: Copy + Into<u32>> Scanner<'a, U> {
    pub fn new(cx: &'a Cx, chars: Chars<'a>, units: &'a [U]) -> Self {
        Scanner { cx, chars, units, position: 0 }
    }

    /// The next unit, with 0xff for any that is not Latin-1.
    #[inline]
    fn peek(&self) -> Option<u8> {
        self.units.get(self.position).map(|&unit| unit.into().min(0xff) as u8)
    }

    #[inline]
    fn eat(&mut self, test: impl Fn(u8) -> bool) -> bool {
        let is_next = self.peek().is_some_and(test);
        self.position += usize::from(is_next);
        is_next
    }

    /// Skips white space, and gives the first unit of what follows.
    #[inline]
    pub fn next_token(&mut self) -> Option<u8> {
        while self.eat(is_space) && !self.cx.is_interrupt_requested() {}
        self.peek()
    }

    pub fn end(&self) -> JsResult<()> {
        self.peek().map_or(Ok(()), |_| Err(self.error("Unexpected non-whitespace character after JSON")))
    }

    #[inline]
    pub fn primitive(&mut self) -> JsResult<Value> {
        match self.peek() {
            Some(b'"') => self.string(JsString::try_new).map(Value::from),
            Some(b'-' | b'0'..=b'9') => self.number(),
            Some(b't') => self.word("true", Value::TRUE),
            Some(b'f') => self.word("false", Value::FALSE),
            Some(b'n') => self.word("null", Value::NULL),
            _ => Err(self.unexpected()),
        }
    }

    #[inline]
    fn word(&mut self, word: &str, value: Value) -> JsResult<Value> {
        if word.bytes().all(|wanted| self.eat(|byte| byte == wanted)) {
            Ok(value)
        } else {
            Err(self.unexpected())
        }
    }

    /// A property's name and the colon after it.
    #[inline]
    pub fn key(&mut self, complaint: &str) -> JsResult<Key> {
        if self.next_token() != Some(b'"') {
            return Err(self.error(complaint));
        }
        let key = self.string(|cx, chars| match chars.as_index() {
            Some(index) => Ok(Key::index(index)),
            None => cx.try_intern(chars).map(Key::from_atom),
        })?;
        if self.next_token() != Some(b':') {
            return Err(self.error("Expected ':' after property name in JSON"));
        }
        self.position += 1;
        Ok(key)
    }

    /// Skips the units that stand for themselves in a string.
    #[inline]
    fn plain_run(&mut self) -> JsResult<Chars<'a>> {
        let (start, units) = (self.position, self.units);
        let end = self.cx.find_in_steps(start..units.len(), |step| {
            Some(plain_length(&units[step.clone()])).filter(|&length| length < step.len())
        })?;
        self.position = end.unwrap_or(units.len());
        Ok(self.chars.slice(start..self.position))
    }

    #[inline]
    fn string<T>(&mut self, make: impl FnOnce(&Cx, Chars<'_>) -> JsResult<T>) -> JsResult<T> {
        self.position += 1;
        let run = self.plain_run()?;
        if self.eat(|byte| byte == b'"') {
            return make(self.cx, run);
        }
        make(self.cx, self.escaped_string(run)?.chars(self.cx)?)
    }

    fn escaped_string(&mut self, start: Chars<'_>) -> JsResult<StringBuilder> {
        let mut string = StringBuilder::new();
        string.append(self.cx, start)?;
        while !self.eat(|byte| byte == b'"') {
            self.cx.poll()?;
            match self.peek() {
                Some(b'\\') => string.push(self.escape()?),
                Some(_) => return Err(self.error("Bad control character in string literal in JSON")),
                None => return Err(self.error("Unterminated string in JSON")),
            }
            string.append(self.cx, self.plain_run()?)?;
        }
        Ok(string)
    }

    fn escape(&mut self) -> JsResult<u16> {
        self.position += 1;
        let byte = match self.peek() {
            Some(byte @ (b'"' | b'\\' | b'/')) => byte,
            Some(b'b') => 0x08,
            Some(b'f') => 0x0c,
            Some(b'n') => b'\n',
            Some(b'r') => b'\r',
            Some(b't') => b'\t',
            Some(b'u') => {
                self.position += 1;
                return (0..4).try_fold(0, |unit, _| {
                    let digit = self.peek().and_then(|byte| char::from(byte).to_digit(16));
                    let digit = digit.ok_or_else(|| self.error("Bad Unicode escape in JSON"))?;
                    self.position += 1;
                    Ok(unit << 4 | digit as u16)
                });
            }
            Some(_) => return Err(self.error("Bad escaped character in JSON")),
            None => return Err(self.unexpected()),
        };
        self.position += 1;
        Ok(byte.into())
    }

    /// Reads at least one digit, and adds them to `value`, which wraps if they are many. Gives their number.
    #[inline]
    fn digits(&mut self, value: &mut u64, complaint: &str) -> JsResult<usize> {
        let start = self.position;
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            *value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            self.position += 1;
            if self.cx.is_interrupt_requested() {
                break;
            }
        }
        if self.position == start { Err(self.error(complaint)) } else { Ok(self.position - start) }
    }

    #[inline]
    fn number(&mut self) -> JsResult<Value> {
        /// This many digits, and ten to this power, are exact as doubles, so their quotient rounds correctly.
        const EXACT_DIGITS: usize = 15;
        let (start, mut digits) = (self.position, 0);
        let sign = if self.eat(|byte| byte == b'-') { -1.0 } else { 1.0 };
        let whole = if !self.eat(|byte| byte == b'0') {
            self.digits(&mut digits, "No number after minus sign in JSON")?
        } else if self.peek().is_some_and(|byte| byte.is_ascii_digit()) {
            return Err(self.error("Unexpected number in JSON"));
        } else {
            0
        };
        let has_point = self.eat(|byte| byte == b'.');
        let places =
            if has_point { self.digits(&mut digits, "Unterminated fractional number in JSON")? } else { 0 };
        if self.eat(|byte| matches!(byte, b'e' | b'E')) {
            self.eat(|byte| matches!(byte, b'+' | b'-'));
            self.digits(&mut 0, "Exponent part is missing a number in JSON")?;
        } else if whole + places <= EXACT_DIGITS {
            let magnitude =
                if has_point { digits as f64 / 10u64.pow(places as u32) as f64 } else { digits as f64 };
            return Ok((sign * magnitude).into());
        }
        Ok(number::parse(self.cx, self.chars.slice(start..self.position))?.into())
    }

    fn line_and_column(&self) -> JsResult<(usize, usize)> {
        self.cx.poll()?;
        let (mut line, mut line_start) = (1, 0);
        for step in self.cx.steps(0..self.position) {
            for index in step?.filter(|&index| self.units[index].into() == u32::from(b'\n')) {
                (line, line_start) = (line + 1, index + 1);
            }
        }
        Ok((line, self.position - line_start + 1))
    }

    #[cold]
    pub fn error(&self, complaint: &str) -> Throw {
        let (line, column) = match self.line_and_column() {
            Ok(place) => place,
            Err(stop) => return stop,
        };
        let message = format!("{complaint} at position {} (line {line} column {column})", self.position);
        self.cx.throw_error(ErrorKind::SyntaxError, &message)
    }

    /// Complains of the next unit, and quotes the text around it.
    #[cold]
    fn unexpected(&self) -> Throw {
        const CONTEXT: usize = 10;
        if let Err(stop) = self.cx.poll() {
            return stop;
        }
        let (chars, at) = (self.chars, self.position);
        let message = match chars.get(at) {
            None => "Unexpected end of JSON input".to_owned(),
            Some(0xfeff) => "Unexpected byte order mark (U+FEFF) in JSON".to_owned(),
            Some(_) => {
                let reach = if chars.len() <= 2 * CONTEXT { chars.len() } else { CONTEXT };
                let shown = at.saturating_sub(reach)..chars.len().min(at + reach);
                let dots = |is_cut: bool| if is_cut { "..." } else { "" };
                let (before, after) = (dots(shown.start > 0), dots(shown.end < chars.len()));
                let (token, shown) = (chars.slice(at..at + 1), chars.slice(shown));
                format!("Unexpected token '{token}', {before}\"{shown}\"{after} is not valid JSON")
            }
        };
        self.cx.throw_error(ErrorKind::SyntaxError, &message)
    }
}
