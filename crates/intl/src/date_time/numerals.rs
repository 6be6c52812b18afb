//! Writing the numbers in a date.

use icu_datetime::provider::fields::FieldNumericOverrides;

const LATIN: [char; 10] = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'];
const HAN: [char; 10] = ['〇', '一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// Writes at least `width` digits.
#[inline]
pub fn write_decimal(out: &mut String, digits: &[char; 10], number: i32, width: u8) {
    if number < 0 {
        out.push('-');
    }
    let mut places = [0; 10];
    let mut count = 0;
    let mut rest = number.unsigned_abs();
    while rest > 0 {
        places[count] = rest % 10;
        rest /= 10;
        count += 1;
    }
    for &place in places[..count.max(width.into())].iter().rev() {
        out.push(digits[place as usize]);
    }
}

pub fn write_traditional(out: &mut String, numerals: FieldNumericOverrides, number: i32) {
    match (numerals, number) {
        (FieldNumericOverrides::Jpnyear, 1) => out.push('元'),
        (FieldNumericOverrides::Hanidec, _) => write_decimal(out, &HAN, number, 1),
        (FieldNumericOverrides::Hanidays, 1..=30) => write_han_day(out, number as usize),
        (FieldNumericOverrides::Romanlow, 1..=13) => {
            let units = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
            out.extend([if number < 10 { "" } else { "x" }, units[number as usize % 10]]);
        }
        (FieldNumericOverrides::Hebr, 1..=9999) if number % 1000 != 0 => write_hebrew(out, number as usize),
        _ => write_decimal(out, &LATIN, number, 1),
    }
}

fn write_han_day(out: &mut String, day: usize) {
    out.extend(match (day / 10, day % 10) {
        (1, 0) => ['初', '十'],
        (tens, 0) => [HAN[tens], '十'],
        (tens, ones) => [['初', '十', '廿'][tens], HAN[ones]],
    });
}

/// The present millennium goes without saying.
fn write_hebrew(out: &mut String, number: usize) {
    const ONES: [&str; 10] = ["", "א", "ב", "ג", "ד", "ה", "ו", "ז", "ח", "ט"];
    const TENS: [&str; 10] = ["", "י", "כ", "ל", "מ", "נ", "ס", "ע", "פ", "צ"];
    const HUNDREDS: [&str; 10] = ["", "ק", "ר", "ש", "ת", "תק", "תר", "תש", "תת", "תתק"];
    if !matches!(number / 1000, 0 | 5) {
        out.extend([ONES[number / 1000], "׳"]);
    }
    // Fifteen and sixteen would spell a name of God.
    let (tens, ones) = match number % 100 {
        15 | 16 => (ONES[9], ONES[number % 100 - 9]),
        rest => (TENS[rest / 10], ONES[rest % 10]),
    };
    let mut letters: Vec<char> = [HUNDREDS[number / 100 % 10], tens, ones].concat().chars().collect();
    match letters.len() {
        1 => letters.push('׳'),
        count => letters.insert(count - 1, '״'),
    }
    out.extend(letters);
}
