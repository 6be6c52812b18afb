//! [Date patterns and skeletons](https://unicode.org/reports/tr35/tr35-dates.html#Date_Format_Patterns). A skeleton
//! says which fields are wanted, and a pattern lays them out.

use colobus_vm::persist::persist;
use icu_datetime::provider::fields::FieldNumericOverrides;

use crate::cldr::{Piece, pieces};

/// What a field shows, from the largest unit to the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Era,
    Year,
    Month,
    Weekday,
    Day,
    DayPeriod,
    Hour,
    Minute,
    Second,
    Fraction,
    Zone,
}

impl Kind {
    pub const ALL: [Kind; 11] = {
        use Kind::*;
        [Era, Year, Month, Weekday, Day, DayPeriod, Hour, Minute, Second, Fraction, Zone]
    };

    pub fn of_symbol(symbol: u8) -> Option<Kind> {
        Some(match symbol {
            b'G' => Kind::Era,
            b'y' | b'Y' | b'u' | b'U' | b'r' => Kind::Year,
            b'M' | b'L' => Kind::Month,
            b'E' | b'c' | b'e' => Kind::Weekday,
            b'd' => Kind::Day,
            b'a' | b'b' | b'B' => Kind::DayPeriod,
            b'h' | b'H' | b'k' | b'K' => Kind::Hour,
            b'm' => Kind::Minute,
            b's' => Kind::Second,
            b'S' => Kind::Fraction,
            b'z' | b'v' | b'O' => Kind::Zone,
            _ => return None,
        })
    }
}

/// A set of [`Kind`]s.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kinds(u16);

impl Kinds {
    pub const DATE: Kinds = Kinds::of(&[Kind::Era, Kind::Year, Kind::Month, Kind::Weekday, Kind::Day]);
    pub const CLOCK: Kinds =
        Kinds::of(&[Kind::DayPeriod, Kind::Hour, Kind::Minute, Kind::Second, Kind::Fraction]);
    pub const TIME: Kinds = Kinds::CLOCK.or(Kinds::of(&[Kind::Zone]));
    pub const ALL: Kinds = Kinds::DATE.or(Kinds::TIME);

    pub const fn of(kinds: &[Kind]) -> Kinds {
        match kinds {
            [] => Kinds(0),
            [first, rest @ ..] => Kinds(1 << *first as u16).or(Kinds::of(rest)),
        }
    }

    pub const fn or(self, other: Kinds) -> Kinds {
        Kinds(self.0 | other.0)
    }

    pub const fn and(self, other: Kinds) -> Kinds {
        Kinds(self.0 & other.0)
    }

    pub const fn without(self, other: Kinds) -> Kinds {
        Kinds(self.0 & !other.0)
    }

    pub fn has(self, kind: Kind) -> bool {
        self.0 >> kind as u16 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |&kind| self.has(kind))
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Kinds {
        Kinds(kinds.into_iter().map(|kind| 1 << kind as u16).fold(0, |all, one| all | one))
    }
}

/// A run of one letter, such as `MMM`. The letter has a [`Kind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub symbol: u8,
    pub length: u8,
}

persist!(struct Field { symbol, length });

impl Field {
    pub const fn new(symbol: u8, length: u8) -> Field {
        Field { symbol, length }
    }

    pub fn kind(self) -> Kind {
        Kind::of_symbol(self.symbol).expect("only known letters become fields")
    }

    pub fn is_numeric(self) -> bool {
        match self.kind() {
            Kind::Era | Kind::Weekday | Kind::DayPeriod | Kind::Zone => false,
            Kind::Year => self.symbol != b'U',
            Kind::Month => self.length < 3,
            _ => true,
        }
    }

    pub fn counts_to_twelve(self) -> bool {
        matches!(self.symbol, b'h' | b'K')
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Literal(String),
    /// A few calendars write some numbers in numerals of their own.
    Field(Field, Option<FieldNumericOverrides>),
}

impl Item {
    pub fn field(&self) -> Option<Field> {
        match self {
            Item::Field(field, _) => Some(*field),
            Item::Literal(_) => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pattern(pub Vec<Item>);

impl Pattern {
    pub fn parse(text: &str) -> Pattern {
        let mut pattern = Pattern::default();
        let mut letters = text.chars().peekable();
        let mut is_quoted = false;
        while let Some(letter) = letters.next() {
            let symbol = u8::try_from(letter).ok().filter(|&it| !is_quoted && Kind::of_symbol(it).is_some());
            if let Some(symbol) = symbol {
                let repeats = std::iter::from_fn(|| letters.next_if_eq(&letter)).count();
                pattern.0.push(Item::Field(Field::new(symbol, repeats as u8 + 1), None));
            } else if letter == '\'' && letters.next_if_eq(&'\'').is_none() {
                is_quoted = !is_quoted;
            } else {
                pattern.push_letter(letter);
            }
        }
        pattern
    }

    pub fn push_letter(&mut self, letter: char) {
        match self.0.last_mut() {
            Some(Item::Literal(text)) => text.push(letter),
            _ => self.0.push(Item::Literal(letter.into())),
        }
    }

    /// Puts patterns in the places of one such as `{1} 'at' {0}`.
    pub fn glued(glue: &str, arguments: &[&Pattern]) -> Pattern {
        let mut whole = Pattern::default();
        for piece in pieces(glue) {
            match piece {
                Piece::Text(text) => whole.0.extend(Pattern::parse(text).0),
                Piece::Argument(index) => whole.0.extend_from_slice(&arguments[index].0),
            }
        }
        whole
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.0.iter().filter_map(Item::field)
    }

    pub fn skeleton(&self) -> Skeleton {
        let mut skeleton = Skeleton::default();
        for field in self.fields() {
            skeleton.0[field.kind() as usize].get_or_insert(field);
        }
        skeleton
    }
}

/// At most one field of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Skeleton([Option<Field>; Kind::ALL.len()]);

persist!(struct Skeleton { 0 });

impl Skeleton {
    pub fn parse(text: &str) -> Skeleton {
        let mut skeleton = Skeleton::default();
        for run in text.as_bytes().chunk_by(u8::eq).filter(|run| Kind::of_symbol(run[0]).is_some()) {
            skeleton.set(Field::new(run[0], run.len() as u8));
        }
        skeleton
    }

    pub fn get(&self, kind: Kind) -> Option<Field> {
        self.0[kind as usize]
    }

    pub fn set(&mut self, field: Field) {
        self.0[field.kind() as usize] = Some(field);
    }

    /// Adds the plainest field of each of these kinds that it lacks.
    pub fn filled(mut self, kinds: Kinds) -> Skeleton {
        for kind in kinds.iter() {
            self.0[kind as usize].get_or_insert(Field::new(b"GyMEdaHmsSz"[kind as usize], 1));
        }
        self
    }

    pub fn kinds(&self) -> Kinds {
        self.0.iter().flatten().map(|field| field.kind()).collect()
    }

    pub fn only(&self, kinds: Kinds) -> Skeleton {
        Skeleton(Kind::ALL.map(|kind| self.get(kind).filter(|_| kinds.has(kind))))
    }

    pub fn without(&self, kind: Kind) -> Skeleton {
        self.only(Kinds::ALL.without(Kinds::of(&[kind])))
    }

    /// With a period of the day if its clock needs one, and with none if its clock has no use for one.
    pub fn completed(self) -> Skeleton {
        match self.get(Kind::Hour) {
            Some(hour) if hour.counts_to_twelve() => self.filled(Kinds::of(&[Kind::DayPeriod])),
            Some(_) => self.without(Kind::DayPeriod),
            None => self,
        }
    }
}
