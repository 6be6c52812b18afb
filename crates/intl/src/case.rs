//! [`toLocaleLowerCase` and `toLocaleUpperCase`](https://tc39.es/ecma402/#sec-transform-case).

use colobus_builtins::operations::coercible_this;
use colobus_builtins::{lower_case, upper_case};
use colobus_vm::{Args, Chars, Cx, JsResult, JsString, Member, StringBuilder, Value};
use icu_casemap::CaseMapper;
use icu_locale::LanguageIdentifier;

use crate::locale::negotiate::default_locale;
use crate::locale::tag::requested;

/// The languages whose rules are not Unicode's default ones.
const TAILORED: [&str; 5] = ["az", "el", "hy", "lt", "tr"];
/// About how many code units are changed between two polls. The rules look at a letter's word, so a step ends at a
/// space where it can.
const STEP: usize = 1 << 10;

pub const STRING_METHODS: &[Member] = &[
    Member::method("toLocaleLowerCase", 0, |cx, args| {
        change(cx, args, lower_case, |text, language| {
            CaseMapper::new().lowercase_to_string(text, language).into()
        })
    }),
    Member::method("toLocaleUpperCase", 0, |cx, args| {
        change(cx, args, upper_case, |text, language| {
            CaseMapper::new().uppercase_to_string(text, language).into()
        })
    }),
];

fn change(
    cx: &Cx,
    args: Args<'_>,
    by_default: fn(&Cx, JsString) -> JsResult<Value>,
    tailored: fn(&str, &LanguageIdentifier) -> String,
) -> JsResult<Value> {
    let string = coercible_this(cx, args, "String")?.to_js_string(cx)?;
    let tag = requested(cx, args.get(0))?.into_iter().next().unwrap_or_else(|| default_locale(cx));
    let language = &tag.locale.id;
    if !TAILORED.contains(&language.language.as_str()) {
        return by_default(cx, string);
    }
    let mut result = StringBuilder::new();
    let mut rest = string.chars(cx)?;
    while !rest.is_empty() {
        cx.poll()?;
        let step = rest.slice(0..step_length(rest));
        let mut run = String::new();
        for letter in char::decode_utf16(step.iter()) {
            match letter {
                Ok(letter) => run.push(letter),
                Err(lone) => {
                    result.append_str(cx, &tailored(&std::mem::take(&mut run), language))?;
                    result.push(lone.unpaired_surrogate());
                }
            }
        }
        result.append_str(cx, &tailored(&run, language))?;
        rest = rest.skip(step.len());
    }
    Ok(result.finish(cx)?.into())
}

fn step_length(text: Chars<'_>) -> usize {
    if text.len() <= 2 * STEP {
        return text.len();
    }
    let is_trailing = |index| text.get(index).is_some_and(|unit| (0xdc00..0xe000).contains(&unit));
    let space = (STEP..2 * STEP).find(|&index| text.get(index) == Some(b' '.into()));
    space.unwrap_or(STEP + usize::from(is_trailing(STEP)))
}
