//! Strings as JSON spells them.

use colobus_vm::{Chars, Cx, JsResult, StringBuilder};

/// How many units at the start of `units` need no escape, surrogates aside.
#[inline]
pub fn plain_length<U: Copy + Into<u32>>(units: &[U]) -> usize {
    const BLOCK: usize = 16;
    let is_plain = |unit: u32| (unit >= 0x20) & (unit != u32::from(b'"')) & (unit != u32::from(b'\\'));
    // A test of a whole block without an early exit compiles to vector instructions.
    let are_plain = |block: &&[U; BLOCK]| block.iter().fold(true, |all, &unit| all & is_plain(unit.into()));
    let skipped = units.as_chunks().0.iter().take_while(are_plain).count() * BLOCK;
    skipped + units[skipped..].iter().take_while(|&&unit| is_plain(unit.into())).count()
}

/// The length of the longest start of `units` that has no lone surrogate.
fn well_formed_length(units: &[u16]) -> usize {
    char::decode_utf16(units.iter().copied()).map_while(Result::ok).map(char::len_utf16).sum()
}

/// [QuoteJSONString](https://tc39.es/ecma262/#sec-quotejsonstring)
#[inline]
pub fn quote(cx: &Cx, output: &mut StringBuilder, mut rest: Chars<'_>) -> JsResult<()> {
    output.push(b'"'.into());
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
    output.push(b'"'.into());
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
