//! Decoding bytes that come a piece at a time, with a state that is plain data and so can go in a snapshot.
//!
//! A decoder of `encoding_rs` cannot be saved, so each piece gets a new one. Telling it afterwards that the
//! stream has ended makes it report the bytes that it was holding, which then go before the next piece.

use encoding_rs::{DecoderResult, Encoding, ISO_2022_JP};

const BYTE_ORDER_MARK: u16 = 0xfeff;
/// The sequences that switch the mode of ISO-2022-JP, wherever they stand.
const ESCAPES: [&[u8]; 5] = [b"\x1b(B", b"\x1b(J", b"\x1b(I", b"\x1b$@", b"\x1b$B"];

#[derive(Default)]
pub struct Stream {
    /// The start of a sequence that has yet to end.
    pending: Vec<u8>,
    /// For ISO-2022-JP, the last escape sequence.
    escape: Vec<u8>,
    /// Nothing has followed that sequence, so another would be an error.
    is_after_escape: bool,
    /// Something has been decoded, so a byte order mark is text.
    has_begun: bool,
}

colobus_vm::persist::persist!(struct Stream { pending, escape, is_after_escape, has_begun });

#[derive(Clone, Copy)]
pub struct Settings {
    pub encoding: &'static Encoding,
    pub is_fatal: bool,
    pub keeps_mark: bool,
}

impl Stream {
    /// Gives `None` for malformed bytes, if they are fatal.
    pub fn decode(&mut self, settings: Settings, piece: &[u8], is_last: bool) -> Option<Vec<u16>> {
        /// Enough for what any decoder makes of a few bytes.
        const SPARE: usize = 8;
        let input = [&self.pending, piece].concat();
        let mut decoder = settings.encoding.new_decoder_without_bom_handling();
        if !self.escape.is_empty() {
            // The invalid byte stands for whatever followed the sequence.
            let following: &[u8] = if self.is_after_escape { b"" } else { b"\xff" };
            _ = decoder.decode_to_utf16(&[&self.escape, following].concat(), &mut [0; SPARE], false);
        }
        let mut units = vec![0; decoder.max_utf16_buffer_length(input.len()).expect("a piece is short")];
        let (_, _, written, is_malformed) = decoder.decode_to_utf16(&input, &mut units, is_last);
        if is_malformed && settings.is_fatal {
            return None;
        }
        units.truncate(written);
        if !is_last {
            let held = match decoder.decode_to_utf16_without_replacement(&[], &mut [0; SPARE], true).0 {
                DecoderResult::Malformed(len, read_after) => usize::from(len + read_after),
                _ => 0,
            };
            let (done, pending) = input.split_at(input.len() - held);
            self.pending = pending.to_vec();
            if settings.encoding == ISO_2022_JP {
                self.follow_escapes(done);
            }
        }
        // Only the Unicode encodings have the mark, but gb18030 can spell it too.
        let drops_mark =
            !self.has_begun && !settings.keeps_mark && settings.encoding.name().starts_with("UTF");
        self.has_begun |= !units.is_empty();
        if drops_mark && units.first() == Some(&BYTE_ORDER_MARK) {
            units.remove(0);
        }
        Some(units)
    }

    fn follow_escapes(&mut self, done: &[u8]) {
        if let Some(escape) = done.windows(3).rfind(|window| ESCAPES.contains(window)) {
            self.escape = escape.to_vec();
        }
        if !done.is_empty() {
            self.is_after_escape = done.ends_with(&self.escape);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every short string of the bytes that matter to an encoding, a byte at a time and in two pieces.
    #[test]
    fn pieces_give_what_the_whole_does() {
        let cases: [(&str, &[&[u8]]); 9] = [
            ("utf-8", &[b"a", b"\xef", b"\xbb", b"\xbf", b"\xf0", b"\x9f"]),
            ("utf-16le", &[b"\x00", b"\xd8", b"\xdc", b"\xff", b"\xfe"]),
            ("utf-16be", &[b"\x00", b"\xd8", b"\xdc", b"\xff", b"\xfe"]),
            ("gb18030", &[b"a", b"\x30", b"\x81", b"\x90", b"\xff"]),
            ("big5", &[b"\x62", b"\x88", b"\xa4", b"\xff"]),
            ("euc-jp", &[b"a", b"\x8e", b"\x8f", b"\xb0", b"\xff"]),
            ("euc-kr", &[b"a", b"\x81", b"\xb0", b"\xff"]),
            ("shift_jis", &[b"a", b"\x82", b"\xa0", b"\xff"]),
            ("iso-2022-jp", &[b"\x1b", b"$", b"B", b"\x1b$B", b"\x1b(I", b"\x1b(B"]),
        ];
        for (label, alphabet) in cases {
            let encoding = Encoding::for_label(label.as_bytes()).unwrap();
            let decode = |pieces: &[&[u8]]| {
                let settings = Settings { encoding, is_fatal: false, keeps_mark: false };
                let mut stream = Stream::default();
                let mut units = Vec::new();
                for piece in pieces {
                    units.extend(stream.decode(settings, piece, false).unwrap());
                }
                units.extend(stream.decode(settings, b"", true).unwrap());
                String::from_utf16(&units).unwrap()
            };
            for number in 0..alphabet.len().pow(6) {
                let letter = |place| alphabet[number / alphabet.len().pow(place) % alphabet.len()];
                let bytes = (0..6).map(letter).collect::<Vec<_>>().concat();
                let whole = encoding.decode_with_bom_removal(&bytes).0;
                assert_eq!(decode(&bytes.chunks(1).collect::<Vec<_>>()), whole, "{label} {bytes:x?}");
                let (first, second) = bytes.split_at(number % bytes.len());
                assert_eq!(decode(&[first, second]), whole, "{label} {first:x?} {second:x?}");
            }
        }
    }
}
