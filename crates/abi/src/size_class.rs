//! The sizes that small cells come in: every word up to 128 bytes, then four to each doubling.

/// The largest cell that lives in an arena.
pub const MAX_SMALL: usize = 8192;
pub const COUNT: usize = of(MAX_SMALL) + 1;

/// The smallest class that holds `size` bytes, which is at least 9 and at most [`MAX_SMALL`].
#[inline]
pub const fn of(size: usize) -> usize {
    let last = size - 1;
    if size <= 128 {
        return last / 8 - 1;
    }
    let doubling = last.ilog2() as usize;
    15 + (doubling - 7) * 4 + (last >> (doubling - 2) & 3)
}

/// The bytes in each cell of a class.
#[inline]
pub const fn size(class: usize) -> usize {
    if class < 15 { (class + 2) * 8 } else { (5 + (class - 15) % 4) << (5 + (class - 15) / 4) }
}

/// The bytes that a request for `bytes` really gets.
#[inline]
pub const fn round_up(bytes: usize) -> usize {
    if bytes <= MAX_SMALL { size(of(bytes)) } else { bytes.next_multiple_of(8) }
}

#[test]
fn each_size_gets_the_smallest_class_that_holds_it() {
    for bytes in 9..=MAX_SMALL {
        let class = of(bytes);
        assert!(size(class) >= bytes && size(class).is_multiple_of(8));
        assert!(class == 0 || size(class - 1) < bytes);
    }
}
