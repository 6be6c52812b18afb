//! Strings as JSON spells them.

use colobus_vm::{Chars, Cx, JsResult, StringBuilder};

/// How many units at the start of `units` need no escape, surrogates aside.
#[inline]
pub fn plain_length<U: Copy + Into<u32>>(units: &[U]) -> usize {
    // A word of units at a time. The lowest lane that a subtraction flags is never flagged wrongly.
    let (bits, lanes) = (size_of::<U>() * 8, size_of::<u64>() / size_of::<U>());
    let ones = u64::MAX / ((1 << bits) - 1);
    let below =
        |word: u64, bound: u8| word.wrapping_sub(ones * u64::from(bound)) & !word & (ones << (bits - 1));
    let mut skipped = 0;
    for chunk in units.chunks_exact(lanes) {
        let word = chunk.iter().rfold(0, |word, &unit| word << bits | u64::from(unit.into()));
        let equal = |byte: u8| below(word ^ (ones * u64::from(byte)), 1);
        match below(word, b' ') | equal(b'"') | equal(b'\\') {
            0 => skipped += lanes,
            flags => return skipped + flags.trailing_zeros() as usize / bits,
        }
    }
    let is_plain = |unit: u32| unit >= 0x20 && unit != u32::from(b'"') && unit != u32::from(b'\\');
    skipped + units[skipped..].iter().take_while(|&&unit| is_plain(unit.into())).count()
}

/// The length of the longest start of `units` that has no lone surrogate.
fn well_formed_length(units: &[u16]) -> usize {
    char::decode_utf16(units.iter().copied()).map_while(Result::ok).map(char::len_utf16).sum()
}

/// [QuoteJSONString](https://tc39.es/ecma262/#sec-quotejsonstring)
#[inline]
pub fn quote(cx: &Cx, output: &mut StringBuilder, text: Chars<'_>) -> JsResult<()> {
    output.push(b'"'.into());
    if text.is_long() {
        text.pieces(cx).try_for_each(|piece| append_escaped(cx, output, piece?))?;
    } else {
        append_escaped(cx, output, text)?;
    }
    output.push(b'"'.into());
    Ok(())
}

#[inline]
fn append_escaped(cx: &Cx, output: &mut StringBuilder, mut rest: Chars<'_>) -> JsResult<()> {
    // Kept from one turn to the next, so that lone surrogates do not make the text be scanned again.
    let mut plain = 0;
    loop {
        let run = match rest {
            Chars::Latin1(units) => plain_length(units),
            Chars::Utf16(units) => {
                plain += plain_length(&units[plain..]);
                well_formed_length(&units[..plain])
            }
        };
        output.append(cx, rest.slice(0..run))?;
        let Some(unit) = rest.get(run) else { break };
        cx.poll()?;
        escape(cx, output, unit)?;
        (rest, plain) = (rest.slice(run + 1..rest.len()), plain.saturating_sub(run + 1));
    }
    Ok(())
}

fn escape(cx: &Cx, output: &mut StringBuilder, unit: u16) -> JsResult<()> {
    let letter = match u8::try_from(unit) {
        Ok(0x08) => b'b',
        Ok(b'\t') => b't',
        Ok(b'\n') => b'n',
        Ok(0x0c) => b'f',
        Ok(b'\r') => b'r',
        Ok(byte @ (b'"' | b'\\')) => byte,
        _ => return output.append(cx, Chars::Latin1(format!("\\u{unit:04x}").as_bytes())),
    };
    output.append(cx, Chars::Latin1(&[b'\\', letter]))
}
