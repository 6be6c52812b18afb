//! Reading dates: the [standard format](https://tc39.es/ecma262/#sec-date-time-string-format), and
//! then the loose spellings that V8 accepts, such as `5 March 2024 2:30 PM EST` and `3/5/2024`.
//!
//! A text is read as far as it follows the standard format. If that stops before a `T`, the rest is
//! read loosely: each number goes to the time or the zone if it continues one, and otherwise to the day.

use std::iter::Peekable;

use colobus_vm::number;
use smallvec::SmallVec;

use super::calendar::{MS_PER_MINUTE, compose};
use super::format::MONTHS;

/// A time on some clock, and that clock's lead on UTC unless it is the local one.
pub struct Parsed {
    pub clock: f64,
    pub offset: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    /// The value of the first nine significant digits, and how many digits there were.
    Number(u32, usize),
    /// The first three letters in lower case, and how many there were.
    Word([u8; 3], usize),
    Symbol(u8),
    Space,
    /// Something in parentheses, or a character with no meaning.
    Noise,
    End,
}

const T: Token = Token::Word(*b"t\0\0", 1);
const Z: Token = Token::Word(*b"z\0\0", 1);

const ZONES: [(&[u8; 3], i32); 12] = [
    (b"ut\0", 0),
    (b"utc", 0),
    (b"gmt", 0),
    (b"z\0\0", 0),
    (b"edt", -4),
    (b"est", -5),
    (b"cdt", -5),
    (b"cst", -6),
    (b"mdt", -6),
    (b"mst", -7),
    (b"pdt", -7),
    (b"pst", -8),
];

fn next_token(units: &mut Peekable<impl Iterator<Item = u16>>) -> Token {
    let digit = |unit: u16| char::from_u32(unit.into())?.to_digit(10);
    let is_letter = |&unit: &u16| unit >= b'A'.into() && !number::is_whitespace(unit);
    match units.peek().copied() {
        None | Some(0) => Token::End,
        Some(first) if digit(first).is_some() => {
            let digits = std::iter::from_fn(|| digit(units.next_if(|&unit| digit(unit).is_some())?));
            let push = |value: u32, digit| if value < 100_000_000 { value * 10 + digit } else { value };
            let (value, len) = digits.fold((0, 0), |(value, len), digit| (push(value, digit), len + 1));
            Token::Number(value, len)
        }
        Some(first) if is_letter(&first) => {
            let (mut start, mut len) = ([0; 3], 0);
            while let Some(unit) = units.next_if(is_letter) {
                if let Some(letter) = start.get_mut(len) {
                    *letter = u8::try_from(unit).unwrap_or(u8::MAX).to_ascii_lowercase();
                }
                len += 1;
            }
            Token::Word(start, len)
        }
        Some(first) if first == b'('.into() => {
            let mut depth = 0;
            units.find(|&unit| {
                depth += i32::from(unit == b'('.into()) - i32::from(unit == b')'.into());
                depth == 0
            });
            Token::Noise
        }
        Some(_) => match units.next().unwrap_or_default() {
            unit if number::is_whitespace(unit) => Token::Space,
            unit if b":-+.)".contains(&(unit as u8)) => Token::Symbol(unit as u8),
            _ => Token::Noise,
        },
    }
}

/// The milliseconds that the digits after a decimal point stand for.
fn milliseconds(value: u32, len: usize) -> u32 {
    (u64::from(value) * 1000 / 10u64.pow(len.min(9) as u32)) as u32
}

struct Parser<Units: Iterator> {
    units: Peekable<Units>,
    next: Token,
    day: SmallVec<[i32; 3]>,
    named_month: Option<i32>,
    /// Hours, minutes, seconds and milliseconds. All four are there once the time is over.
    time: SmallVec<[u32; 4]>,
    /// Zero after `AM`, and twelve after `PM`.
    half_day: Option<u32>,
    zone_sign: Option<i32>,
    zone_hours: Option<u32>,
    zone_minutes: Option<u32>,
}

pub fn parse(text: impl Iterator<Item = u16>) -> Option<Parsed> {
    let mut parser = Parser {
        units: text.peekable(),
        next: Token::End,
        day: SmallVec::new(),
        named_month: None,
        time: SmallVec::new(),
        half_day: None,
        zone_sign: None,
        zone_hours: None,
        zone_minutes: None,
    };
    parser.take();
    let is_standard = parser.standard()?;
    if !is_standard {
        parser.loose()?;
    }
    let ([year, month, day], [hours, minutes, seconds, milliseconds]) =
        (parser.date(is_standard)?, parser.clock()?);
    let zone = f64::from(parser.zone_hours.unwrap_or(0)) * 60.0 + f64::from(parser.zone_minutes.unwrap_or(0));
    Some(Parsed {
        clock: compose([year, month - 1, day, hours, minutes, seconds, milliseconds].map(f64::from)),
        offset: parser.zone_sign.map(|sign| f64::from(sign) * zone * MS_PER_MINUTE),
    })
}

impl<Units: Iterator<Item = u16>> Parser<Units> {
    fn take(&mut self) -> Token {
        std::mem::replace(&mut self.next, next_token(&mut self.units))
    }

    fn skip(&mut self, token: Token) -> bool {
        (self.next == token).then(|| self.take()).is_some()
    }

    fn sign(&mut self) -> Option<i32> {
        [(b'+', 1), (b'-', -1)]
            .into_iter()
            .find(|&(symbol, _)| self.skip(Token::Symbol(symbol)))
            .map(|(_, sign)| sign)
    }

    /// A number with just so many digits, in a range.
    fn fixed(&mut self, digits: usize, range: std::ops::RangeInclusive<u32>) -> Option<u32> {
        let Token::Number(value, len) = self.next else { return None };
        (len == digits && range.contains(&value)).then(|| self.take()).map(|_| value)
    }

    fn set_zone(&mut self, hours: i32) {
        self.zone_sign = Some(if hours < 0 { -1 } else { 1 });
        (self.zone_hours, self.zone_minutes) = (Some(hours.unsigned_abs()), Some(0));
    }

    /// Whether the whole text is in the standard format. `None` if it cannot be in any.
    fn standard(&mut self) -> Option<bool> {
        let sign = self.sign();
        let Some(year) = self.fixed(if sign.is_some() { 6 } else { 4 }, 0..=999_999) else {
            return Some(false);
        };
        if sign == Some(-1) && year == 0 {
            return None;
        }
        self.day.push(sign.unwrap_or(1) * year as i32);
        for most in [12, 31] {
            if self.skip(Token::Symbol(b'-')) {
                let Some(part) = self.fixed(2, 1..=most) else { return Some(false) };
                self.day.push(part as i32);
            }
        }
        if self.skip(T) {
            self.standard_time()?;
            return (self.next == Token::End).then_some(true);
        } else if self.next == Token::End {
            self.set_zone(0);
        }
        Some(self.next == Token::End)
    }

    fn standard_time(&mut self) -> Option<()> {
        let hours = self.fixed(2, 0..=24)?;
        self.skip(Token::Symbol(b':')).then_some(())?;
        let minutes = self.fixed(2, 0..=59)?;
        self.time.extend([hours, minutes]);
        if self.skip(Token::Symbol(b':')) {
            let seconds = self.fixed(2, 0..=59)?;
            self.time.push(seconds);
            if self.skip(Token::Symbol(b'.')) {
                self.fraction()?;
            }
        }
        if self.skip(Z) {
            self.set_zone(0);
        } else if let Some(sign) = self.sign() {
            let (hours, minutes) = match self.fixed(4, 0..=2359) {
                Some(both) => (both / 100, both % 100),
                None => {
                    (self.fixed(2, 0..=23)?, self.skip(Token::Symbol(b':')).then(|| self.fixed(2, 0..=59))??)
                }
            };
            (minutes < 60).then_some(())?;
            (self.zone_sign, self.zone_hours, self.zone_minutes) = (Some(sign), Some(hours), Some(minutes));
        }
        Some(())
    }

    fn fraction(&mut self) -> Option<()> {
        let Token::Number(value, len) = self.take() else { return None };
        self.end_time(milliseconds(value, len));
        Some(())
    }

    fn end_time(&mut self, last: u32) {
        self.time.push(last);
        self.time.resize(4, 0);
    }

    fn loose(&mut self) -> Option<()> {
        let mut has_number = !self.day.is_empty();
        loop {
            let is_utc = (self.zone_hours, self.zone_minutes) == (Some(0), Some(0));
            if (is_utc || !self.time.is_empty())
                && let Some(sign) = self.sign()
            {
                self.loose_offset(sign)?;
                has_number = true;
                continue;
            }
            match self.take() {
                Token::End => return Some(()),
                Token::Number(value, _) => has_number = self.loose_number(value).map(|()| true)?,
                Token::Word(start, len) => self.loose_word(start, len, has_number)?,
                Token::Symbol(b'+' | b'-' | b')') if has_number => return None,
                _ => {}
            }
        }
    }

    fn loose_number(&mut self, value: u32) -> Option<()> {
        let continues_time = matches!((self.time.len(), value), (1 | 2, ..60) | (3, ..1000));
        if self.skip(Token::Symbol(b':')) {
            if self.skip(Token::Symbol(b':')) {
                self.time.is_empty().then(|| self.time.extend([value, 0]))?;
            } else {
                (self.time.len() < 4).then(|| self.time.push(value))?;
                self.skip(Token::Symbol(b'.'));
            }
        } else if self.skip(Token::Symbol(b'.')) && continues_time {
            self.time.push(value);
            self.fraction()?;
        } else if self.zone_hours.is_some() && self.zone_minutes.is_none() && value < 60 {
            self.zone_minutes = Some(value);
        } else if continues_time {
            self.end_time(value);
            matches!(self.next, Token::End | Token::Space | Z | Token::Symbol(b'+' | b'-')).then_some(())?;
        } else {
            (self.day.len() < 3).then(|| self.day.push(value as i32))?;
            self.skip(Token::Symbol(b'-'));
        }
        Some(())
    }

    fn loose_word(&mut self, start: [u8; 3], len: usize, has_number: bool) -> Option<()> {
        let zone = ZONES.iter().find(|(name, _)| **name == start && len <= 3);
        if matches!(&start, b"am\0" | b"pm\0") && !self.time.is_empty() {
            self.half_day = Some(if start[0] == b'p' { 12 } else { 0 });
        } else if let Some(month) =
            MONTHS.iter().position(|name| name.as_bytes().eq_ignore_ascii_case(&start))
        {
            self.named_month = Some(month as i32 + 1);
            self.skip(Token::Symbol(b'-'));
        } else if let Some(&(_, hours)) = zone.filter(|_| has_number) {
            self.set_zone(hours);
        } else if has_number || matches!(self.next, Token::Number(..)) {
            // Other words, such as the day of the week, can only come first.
            return None;
        }
        Some(())
    }

    fn loose_offset(&mut self, sign: i32) -> Option<()> {
        let (value, len) = match self.next {
            Token::Number(value, len) => (value, len),
            _ => (0, 0),
        };
        self.skip(Token::Number(value, len));
        let (hours, minutes) = match len {
            _ if self.next == Token::Symbol(b':') => (value, None),
            1 | 2 => (value, Some(0)),
            3 | 4 => (value / 100, Some(value % 100)),
            _ => return None,
        };
        (self.zone_sign, self.zone_hours, self.zone_minutes) = (Some(sign), Some(hours), minutes);
        Some(())
    }

    /// The year, the month from one, and the day.
    fn date(&self, is_standard: bool) -> Option<[i32; 3]> {
        let is_day = |number| (1..=31).contains(&number);
        let [first, second, third] =
            [*self.day.first()?, *self.day.get(1).unwrap_or(&1), *self.day.get(2).unwrap_or(&1)];
        let [year, month, day] = match self.named_month {
            None if is_standard || !is_day(first) => [first, second, third],
            None => [third, first, second],
            Some(month) if is_day(first) => [second, month, first],
            Some(month) => [first, month, second],
        };
        let century = match year {
            0..50 if !is_standard => 2000,
            50..100 if !is_standard => 1900,
            _ => 0,
        };
        ((1..=12).contains(&month) && is_day(day)).then_some([year + century, month, day])
    }

    fn clock(&self) -> Option<[i32; 4]> {
        let mut time: [u32; 4] = std::array::from_fn(|index| *self.time.get(index).unwrap_or(&0));
        if let Some(half_day) = self.half_day {
            time[0] = (time[0] <= 12).then_some(time[0] % 12 + half_day)?;
        }
        matches!(time, [..24, ..60, ..60, ..1000] | [24, 0, 0, 0]).then_some(time.map(|part| part as i32))
    }
}
