//! What stands around a number: its sign, its currency or percent sign, and the name of its unit.

use icu_plurals::{PluralCategory, PluralElements};
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

use crate::parts::{LITERAL, Parts};

#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    NoSign,
    Minus,
    Plus,
}

/// The symbols that a pattern names.
pub struct Symbols<'a> {
    pub minus: &'a str,
    pub plus: &'a str,
    pub approximately: &'a str,
    /// The kind of part and the text that stand for `%` or `¤`.
    pub unit: (&'static str, &'a str),
}

#[derive(Default)]
pub struct Affixes {
    pub prefix: Parts,
    pub suffix: Parts,
    /// Whether a currency of letters would touch the number. A digit is kept from it by a space.
    pub is_tight: [bool; 2],
}

impl PartialEq for Affixes {
    fn eq(&self, other: &Affixes) -> bool {
        self.prefix.text == other.prefix.text && self.suffix.text == other.suffix.text
    }
}

fn is_numeral(letter: char) -> bool {
    matches!(letter, '#' | '0' | ',' | '.')
}

/// The size of the last group of digits in a pattern such as `#,##,##0.00`, and of the others.
pub fn group_sizes(pattern: &str) -> Option<(i16, i16)> {
    let numerals = pattern.split(|it| !is_numeral(it)).find(|run| run.contains('0'))?;
    let mut groups = numerals.split('.').next()?.rsplit(',').map(|group| group.len() as i16);
    let (last, before) = (groups.next()?, groups.next()?);
    Some((last, if groups.next().is_some() { before } else { last }))
}

impl Affixes {
    /// Reads a pattern such as `¤#,##0.00;(¤#,##0.00)`.
    pub fn new(pattern: &str, symbols: &Symbols<'_>, shown: Shown, is_approximate: bool) -> Affixes {
        let (positive, negative) = pattern.split_once(';').map_or((pattern, None), |(a, b)| (a, Some(b)));
        let has_sign = shown != Shown::NoSign || is_approximate;
        let negative = negative.filter(|it| shown == Shown::Minus || (has_sign && it.contains('-')));
        let pattern = negative.unwrap_or(positive);
        let sign = |out: &mut Parts| {
            if is_approximate {
                out.push_trimmed("approximatelySign", symbols.approximately);
            }
            match shown {
                Shown::NoSign => {}
                Shown::Minus => out.push_trimmed("minusSign", symbols.minus),
                Shown::Plus => out.push_trimmed("plusSign", symbols.plus),
            }
        };
        let write = |out: &mut Parts, text: &str| {
            for letter in text.chars() {
                match letter {
                    '-' => sign(out),
                    '%' | '¤' => out.push_trimmed(symbols.unit.0, symbols.unit.1),
                    '\'' => {}
                    _ => out.write(LITERAL, |text| text.push(letter)),
                }
            }
        };
        let (before, rest) = pattern.split_at(pattern.find(is_numeral).unwrap_or_default());
        let after = rest.trim_start_matches(is_numeral);
        let mut affixes = Affixes::default();
        if negative.is_none() {
            sign(&mut affixes.prefix);
        }
        write(&mut affixes.prefix, before);
        write(&mut affixes.suffix, after);
        affixes.is_tight = [
            before.ends_with('¤') && symbols.unit.1.ends_with(needs_space),
            after.starts_with('¤') && symbols.unit.1.starts_with(needs_space),
        ];
        affixes
    }
}

fn needs_space(letter: char) -> bool {
    let category = CodePointMapData::<GeneralCategory>::new().get(letter);
    !GeneralCategoryGroup::Symbol.contains(category) && !GeneralCategoryGroup::Separator.contains(category)
}

/// Patterns such as `{0} metres`, one for each plural category.
pub struct Wording {
    /// The kind of part that their words are.
    pub kind: &'static str,
    pub forms: PluralElements<String>,
}

impl Wording {
    /// Writes a form, with `number` called in its place. Some forms have none, as the Arabic for two days.
    pub fn write(&self, out: &mut Parts, category: PluralCategory, number: impl FnOnce(&mut Parts)) {
        let form = form(&self.forms, category);
        let Some((before, after)) = form.split_once("{0}") else { return out.push_trimmed(self.kind, form) };
        out.push_trimmed(self.kind, before);
        number(out);
        out.push_trimmed(self.kind, after);
    }
}

pub fn form<T>(forms: &PluralElements<T>, category: PluralCategory) -> &T {
    match category {
        PluralCategory::Zero => forms.zero(),
        PluralCategory::One => forms.one(),
        PluralCategory::Two => forms.two(),
        PluralCategory::Few => forms.few(),
        PluralCategory::Many => forms.many(),
        PluralCategory::Other => forms.other(),
    }
}

/// The forms that a function gives for each category.
pub fn forms_from<T: PartialEq>(get: impl Fn(PluralCategory) -> T) -> PluralElements<T> {
    PluralElements::new(get(PluralCategory::Other))
        .with_zero_value(Some(get(PluralCategory::Zero)))
        .with_one_value(Some(get(PluralCategory::One)))
        .with_two_value(Some(get(PluralCategory::Two)))
        .with_few_value(Some(get(PluralCategory::Few)))
        .with_many_value(Some(get(PluralCategory::Many)))
}
