//! A journal's notes in the user's terms. The reasons for bailouts have theirs in [`colobus_abi::Reason`].

use colobus_abi::FieldType;
use colobus_bytecode::{Function, IcKind, Instr, Pc, Span};
use colobus_vm::journal::{FunctionId, Limit, Log, Note, Obstacle, Topic, clip, function_name};
use colobus_vm::{Assumption, Change, limits};

use super::{Finding, FindingKind, location};

/// The most items of a list that a sentence shows, and the length past which it adds no more.
const SHOWN: usize = 4;
const SHOWN_BYTES: usize = 50;
/// No more of a script is read to quote one place in it.
const QUOTED_BYTES: u32 = 400;

pub fn function_names(log: &Log, ids: &[FunctionId]) -> Vec<String> {
    ids.iter().map(|&id| function_name(&log.functions[id].function)).collect()
}

pub fn listed(items: &[String], separator: &str) -> String {
    let is_enough = |count: &usize| *count == SHOWN || items[..*count].concat().len() > SHOWN_BYTES;
    let count = (1..items.len()).find(is_enough).unwrap_or(items.len());
    items[..count].join(separator) + if count < items.len() { "…" } else { "" }
}

/// The offset of an instruction in its script, and the text that stands for it.
fn quote(function: &Function, pc: Pc) -> (u32, String) {
    let code = function.compiled().expect("the function has run");
    let (offset, subject) = code
        .position_at(pc)
        .map_or((function.info.span.start, Span::default()), |position| (position.offset, position.subject));
    let bytes = function.source.bytes();
    let has_subject = subject.start < subject.end;
    let mut span = if has_subject { subject } else { Span::new(offset, bytes.len() as u32) };
    span.end = span.end.min(span.start + QUOTED_BYTES);
    // Neither a character nor a pair of brackets is cut in two, and without a subject, a statement is enough.
    let mut depth = 0;
    let mut end = span.start;
    for &byte in bytes[span.start as usize..].iter().take(2 * QUOTED_BYTES as usize) {
        let opens = b"([{".contains(&byte);
        let closes = b")]}".contains(&byte);
        let is_past = end >= span.end && !(closes && depth > 0) && byte & 0xc0 != 0x80;
        let ends_statement = b"\r\n".contains(&byte) || depth == 0 && (closes || b";,{".contains(&byte));
        if is_past || !has_subject && ends_statement && end > span.start {
            break;
        }
        depth += i32::from(opens) - i32::from(closes);
        end += 1;
    }
    let text = clip(&function.source.slice(Span::new(span.start, end)).to_string());
    let instr = code.decode(pc).0;
    let text = match instr.op().info().ic.filter(|_| has_subject) {
        Some(IcKind::New) if matches!(instr, Instr::New { .. }) => format!("new {text}(…)"),
        Some(IcKind::Call) => format!("{text}(…)"),
        _ => text,
    };
    (offset, text)
}

fn change(change: Change, is_prototype: bool, cases: &[String]) -> String {
    let things = listed(cases, ", ");
    let keys = format!("`{}`", listed(cases, "`, `")).replace("…`", "`…");
    let of = |word: &str| if is_prototype { format!(" {word} a prototype") } else { String::new() };
    match change {
        Change::Added => format!("added {keys}{}, which was assumed to be missing", of("to")),
        Change::Deleted => format!("deleted {keys}{}", of("from")),
        Change::Overwritten => format!("replaced {keys}{}, which was assumed to be constant", of("on")),
        Change::Reconfigured => format!("changed the attributes of {keys}{}", of("on")),
        Change::Widened(held) => {
            let held = match held {
                FieldType::Int32 => "32-bit integers",
                FieldType::Number => "numbers",
                FieldType::Cell | FieldType::Any => "objects or strings",
            };
            format!("stored a new type in {keys}, which had only held {held}")
        }
        Change::FoundPatched => format!("found that a script had changed the built-in {keys}"),
        Change::Reparented => format!("changed the prototype of {things}"),
        Change::Reshaped => format!("changed the shape of an object, which no {things} had done before"),
        Change::SecondClosure => format!("made a second closure of {keys}, which was assumed to have one"),
        Change::IndexedPrototype => {
            "let an array inherit elements, so all arrays are now checked for that".into()
        }
        Change::Breakpoint => "was running when a debugger changed a breakpoint".into(),
        Change::DetachedBuffer => "detached a buffer, so all typed arrays are now checked for that".into(),
    }
}

fn fast_path(assumption: Assumption) -> &'static str {
    match assumption {
        Assumption::ArrayIteration => "iterating over arrays",
        Assumption::ArraySpecies => "array methods that make arrays",
        Assumption::Promise => "promises",
        Assumption::TupleIteration => "iterating over tuples",
        Assumption::RegExp => "regular expressions",
        Assumption::RegExpSpecies => "splitting by regular expressions",
    }
}

fn obstacle(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::CalleeTooLarge => "it is too large",
        Obstacle::CallerFull => "the caller has no room left",
        Obstacle::TooDeep => "inlined calls already nest too deeply",
        Obstacle::Recursive => "it is recursive",
        Obstacle::NeedsFrame => "it is async or a generator, or uses `eval` or mapped `arguments`",
        Obstacle::OtherRealm => "it belongs to another realm",
    }
}

fn limit(limit: Limit) -> &'static str {
    match limit {
        Limit::TooLarge => "it is too large",
        Limit::TooDeep => "its loops nest too deeply",
        Limit::TooOften => "its optimized code was dropped too often",
        Limit::Fault => "of a fault in the compiler",
    }
}

fn cause(note: &Note, cases: &[String]) -> (FindingKind, String) {
    let things = listed(cases, ", ");
    let inputs = listed(cases, "; ");
    let count = cases.len();
    let number = if count < limits::JOURNAL_CASES { count.to_string() } else { format!("at least {count}") };
    let aside = if cases.is_empty() { String::new() } else { format!(" (given {inputs})") };
    match note.topic {
        Topic::Shapes => (FindingKind::Megamorphic, format!("met {number} shapes: {things}")),
        Topic::Keys => (FindingKind::Megamorphic, format!("met {number} keys or shapes: {things}")),
        Topic::Callees => (FindingKind::Megamorphic, format!("called at least {count} functions: {things}")),
        Topic::Operands => (FindingKind::MixedTypes, format!("met numbers, and also {inputs}")),
        Topic::Uncached => (FindingKind::Uncached, format!("kept missing its cache{aside}")),
        Topic::Bailout(reason) => {
            let times = if note.count > 1 { format!(", {} times", note.count) } else { String::new() };
            (FindingKind::Bailout, format!("{}{aside}{times}", reason.wording()))
        }
        Topic::NotInlined(why) => {
            (FindingKind::NotInlined, format!("did not inline {things}, because {}", obstacle(why)))
        }
        Topic::NotOptimized(why) => {
            (FindingKind::NotOptimized, format!("is not optimized, because {}", limit(why)))
        }
        Topic::Fuse { change: what, is_prototype } => {
            let lost: Vec<_> = note.lost.iter().map(|&lost| fast_path(lost)).collect();
            let loss = if lost.is_empty() { "" } else { "; that ends the fast path for " };
            (
                FindingKind::PoppedFuse,
                format!("{}{loss}{}", change(what, is_prototype, cases), lost.join(" and ")),
            )
        }
    }
}

/// A note as a report tells it.
pub fn finding(log: &Log, note: &Note) -> Finding {
    let owner = &log.functions[note.site.function];
    let function = function_name(&owner.function);
    let (offset, code) = match note.topic {
        Topic::NotOptimized(_) => (owner.function.info.span.start, function.clone()),
        _ => quote(&owner.function, note.site.pc),
    };
    let cases: Vec<_> = note.cases.iter().map(|(_, case)| case.clone()).collect();
    let (kind, cause) = cause(note, &cases);
    let deoptimized = function_names(log, &note.victims);
    Finding { kind, location: location(owner, offset), function, code, cause, cases, deoptimized }
}
