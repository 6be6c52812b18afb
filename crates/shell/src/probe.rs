//! Telling a script that was written for CommonJS from a plain one.
//!
//! A plain script must go on running as one, however it probes for Node. So a script counts as CommonJS only if it
//! could not otherwise reach its end: its top level is sure to read one of CommonJS's variables, which nothing defines.

use colobus::unstable::bytecode::{Code, Constant, Instr, StackLimit, Tokens};
use colobus::{Realm, Result, Script};

pub const VARIABLES: [&str; 7] =
    ["require", "module", "exports", "__filename", "__dirname", "process", "global"];

/// `earlier` are the texts of the scripts that have yet to run before it.
pub fn needs_commonjs<'a>(
    realm: &Realm,
    script: &'a Script,
    earlier: impl Iterator<Item = &'a [u8]>,
) -> Result<bool> {
    let function = colobus::unstable::function_of(script);
    let Some(code) = function.compiled() else { return Ok(false) };
    let texts: Vec<_> = earlier.chain([function.source.bytes()]).collect();
    for name in surely_read(code) {
        if !texts.iter().any(|text| may_define(text, name))
            && realm.eval(&format!("typeof {name} === 'undefined'"))?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Those of the variables that are read where no jump passes and no handler waits.
fn surely_read(code: &Code) -> Vec<&'static str> {
    let variable = |constant: &Constant| match constant {
        Constant::String(text) => VARIABLES.into_iter().find(|name| text.units().eq(name.encode_utf16())),
        _ => None,
    };
    let mut names = Vec::new();
    if !code.constants.iter().any(|constant| variable(constant).is_some()) {
        return names;
    }
    let mut furthest_target = 0;
    for (pc, instruction, _) in code.instructions() {
        if let Instr::GetGlobal { name, lenient: false, .. } = instruction
            && let Some(name) = variable(&code.constants[name.0 as usize])
            && pc >= furthest_target
            && !names.contains(&name)
            && code.handler_at(pc).is_none()
        {
            names.push(name);
        }
        instruction.for_each_target(|target| furthest_target = furthest_target.max(target));
    }
    names
}

/// Whether the text runs code from a string, or has the name where that may make it a global.
fn may_define(text: &[u8], name: &str) -> bool {
    let mut recent = [""; 4];
    Tokens::new(text, StackLimit::NONE).any(|token| {
        recent.rotate_left(1);
        recent[3] = token;
        match recent {
            [.., "eval"] | [.., "Function", "("] => true,
            ["module", ".", "exports", _] => false,
            [.., "var" | "let" | "const" | "function" | "class", declared] => declared == name,
            [_, "{" | ",", key, ":" | "," | "}"] if key == name => true,
            [.., target, "=" | "??=" | "||="] if target == name => true,
            _ => token.starts_with(['"', '\'']) && &token[1..token.len() - 1] == name,
        }
    })
}
