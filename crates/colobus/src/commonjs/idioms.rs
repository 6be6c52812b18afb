//! Finding idioms in a text without parsing it.

use colobus_bytecode::{Source, Span, StackLimit, Tokens};

use super::VARIABLES;

/// No idiom has more tokens.
const LOOKAHEAD: usize = 32;
/// So many tokens are read at a time.
const BATCH: usize = 1024;

/// Gives `visit` each token's predecessor, and the tokens from it on. `poll` is called between batches.
pub(crate) fn scan<'s, E>(
    text: &'s [u8],
    mut poll: impl FnMut() -> Result<(), E>,
    mut visit: impl FnMut(&'s str, &[&'s str]),
) -> Result<(), E> {
    let mut tokens = Tokens::new(text, StackLimit::NONE);
    let mut window = Vec::new();
    let mut previous = "";
    loop {
        poll()?;
        window.extend(tokens.by_ref().take(BATCH + LOOKAHEAD - window.len()));
        let is_last = window.len() < BATCH + LOOKAHEAD;
        let end = if is_last { window.len() } else { BATCH };
        for start in 0..end {
            visit(previous, &window[start..window.len().min(start + LOOKAHEAD)]);
            previous = window[start];
        }
        if is_last {
            return Ok(());
        }
        window.drain(..end);
    }
}

/// The value of a token, if it is a string.
pub(crate) fn string_value(token: &str) -> Option<String> {
    let inside = token.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
    let source = Source::new(String::new(), inside.into());
    Some(source.literal_value(Span::new(0, inside.len() as u32), false).to_string())
}

/// The specifier, if the tokens start with `require("…")`.
pub(crate) fn required(tokens: &[&str]) -> Option<String> {
    match tokens {
        ["require", "(", specifier, ")", ..] => string_value(specifier),
        _ => None,
    }
}

/// Whether a text that fails as CommonJS at this offset may do so for being an ES module: it imports or exports there,
/// or declares a variable of CommonJS's. After an `await`, which CommonJS takes for a variable, the error can be anywhere.
pub(super) fn may_be_module_syntax(text: &[u8], offset: usize) -> bool {
    let (before, after) = text.split_at(offset.min(text.len()));
    let at = Tokens::new(after, StackLimit::NONE).next();
    let mut previous = "";
    for token in Tokens::new(before, StackLimit::NONE) {
        if token == "await" {
            return true;
        }
        previous = token;
    }
    previous == "import"
        || at.is_some_and(|at| ["import", "export", "await"].contains(&at) || VARIABLES.contains(&at))
}
