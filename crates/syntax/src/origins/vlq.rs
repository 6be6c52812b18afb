//! The numbers in a source map's `mappings`: five bits to a base64 digit, the lowest first, after a sign bit.

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const CONTINUES: u64 = 32;

pub fn write(number: i64, text: &mut String) {
    let mut bits = number.unsigned_abs() << 1 | u64::from(number < 0);
    while bits >= CONTINUES {
        text.push(DIGITS[((bits % CONTINUES) | CONTINUES) as usize].into());
        bits /= CONTINUES;
    }
    text.push(DIGITS[bits as usize].into());
}

/// Takes one from the start of `text`.
pub fn read(text: &mut &[u8]) -> Option<i32> {
    let mut bits = 0;
    for shift in (0..35).step_by(5) {
        let digit = u64::from(match *text.split_off_first()? {
            letter @ b'A'..=b'Z' => letter - b'A',
            letter @ b'a'..=b'z' => letter - b'a' + 26,
            letter @ b'0'..=b'9' => letter - b'0' + 52,
            b'+' => 62,
            b'/' => 63,
            _ => return None,
        });
        bits |= (digit % CONTINUES) << shift;
        if digit < CONTINUES {
            let size = i32::try_from(bits >> 1).ok()?;
            return Some(if bits & 1 == 0 { size } else { -size });
        }
    }
    None
}
