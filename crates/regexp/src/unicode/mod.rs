//! What patterns need from Unicode.

pub mod case;
pub mod properties;

pub fn is_lead(unit: u32) -> bool {
    (0xD800..0xDC00).contains(&unit)
}

pub fn is_trail(unit: u32) -> bool {
    (0xDC00..0xE000).contains(&unit)
}

/// The code point of a surrogate pair.
pub fn combine(lead: u32, trail: u32) -> u32 {
    0x1_0000 + ((lead - 0xD800) << 10) + (trail - 0xDC00)
}
