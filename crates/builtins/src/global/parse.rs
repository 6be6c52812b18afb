//! `parseInt` and `parseFloat`.

use colobus_abi::Types;
use colobus_vm::{Args, Blueprint, Chars, Cx, JsResult, Signature, Value, leaf, number};

const TEXT: Types = Types::STRING.union(Types::NUMBER);
const RADIX: Types = Types::INT32.union(Types::UNDEFINED);

pub static PARSE_INT: Blueprint =
    Blueprint::function(leaf!("parseInt", 2, Signature::pure(&[TEXT, RADIX], Types::NUMBER), parse_int), &[]);
pub static PARSE_FLOAT: Blueprint =
    Blueprint::function(leaf!("parseFloat", 1, Signature::pure(&[TEXT], Types::NUMBER), parse_float), &[]);

/// Reads ASCII from the start of some text.
struct Scanner<'a> {
    chars: Chars<'a>,
    position: usize,
}

impl<'a> Scanner<'a> {
    fn after_whitespace(cx: &Cx, chars: Chars<'a>) -> JsResult<Self> {
        Ok(Scanner { chars, position: chars.count_leading(cx, number::is_whitespace)? })
    }

    fn eat(&mut self, any_of: &[u8]) -> bool {
        let next = self.chars.get(self.position).and_then(|unit| u8::try_from(unit).ok());
        let is_next = next.is_some_and(|byte| any_of.contains(&byte));
        self.position += usize::from(is_next);
        is_next
    }

    fn sign(&mut self) -> f64 {
        if !self.eat(b"+") && self.eat(b"-") { -1.0 } else { 1.0 }
    }

    fn digits(&mut self, cx: &Cx, radix: u32) -> JsResult<Chars<'a>> {
        let digits = number::leading_digits(cx, self.chars.skip(self.position), radix)?;
        self.position += digits.len();
        Ok(digits)
    }
}

/// <https://tc39.es/ecma262/#sec-parseint-string-radix>
fn parse_int(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    if args.get(0).is_int32() && [Value::UNDEFINED, Value::int32(10)].contains(&args.get(1)) {
        return Ok(args.get(0));
    }
    let (text, mut radix) = (args.get(0).to_js_string(cx)?, args.get(1).to_uint32(cx)?);
    let mut scanner = Scanner::after_whitespace(cx, text.chars(cx)?)?;
    let (sign, start) = (scanner.sign(), scanner.position);
    if matches!(radix, 0 | 16) && scanner.eat(b"0") && scanner.eat(b"xX") {
        radix = 16;
    } else if matches!(radix, 0 | 2..=36) {
        (scanner.position, radix) = (start, if radix == 0 { 10 } else { radix });
    } else {
        return Ok(Value::NAN);
    }
    let magnitude = match scanner.digits(cx, radix)? {
        digits if digits.is_empty() => f64::NAN,
        // Twelve digits of the greatest radix fit in 64 bits.
        digits if digits.len() <= 12 => {
            let values = digits.iter().filter_map(|unit| char::from(unit as u8).to_digit(radix));
            values.fold(0, |whole, digit| whole * u64::from(radix) + u64::from(digit)) as f64
        }
        digits => number::parse_digits(cx, digits, radix)?,
    };
    Ok((sign * magnitude).into())
}

/// <https://tc39.es/ecma262/#sec-parsefloat-string>
fn parse_float(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let chars = args.get(0).to_js_string(cx)?.chars(cx)?;
    let mut scanner = Scanner::after_whitespace(cx, chars)?;
    let (sign, start) = (scanner.sign(), scanner.position);
    if b"Infinity".iter().all(|&letter| scanner.eat(&[letter])) {
        return Ok((sign * f64::INFINITY).into());
    }
    scanner.position = start;
    let count =
        scanner.digits(cx, 10)?.len() + if scanner.eat(b".") { scanner.digits(cx, 10)?.len() } else { 0 };
    if count == 0 {
        return Ok(Value::NAN);
    }
    let mut end = scanner.position;
    if scanner.eat(b"eE") {
        scanner.sign();
        if !scanner.digits(cx, 10)?.is_empty() {
            end = scanner.position;
        }
    }
    Ok((sign * number::parse(cx, chars.slice(start..end))?).into())
}
