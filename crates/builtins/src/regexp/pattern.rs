//! Compiled patterns, which all RegExps with the same source and flags share, and searching with them.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use colobus_regexp::{Abort, Error, Flags, GroupName, Input, Regex, UNSET};
use colobus_vm::{
    Chars, Cx, ErrorKind, Extension, JsResult, JsString, Payload, Throw, Trace, Tracer, Value, range_error,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::matcher::{Matcher, Program, may_hold, stopped};
use crate::string::finder::find;

pub struct Pattern {
    /// An atom.
    pub source: JsString,
    pub flags: Flags,
    /// Compiled on first use, since libraries define many literals that never run.
    program: OnceCell<Arc<Program>>,
    /// In one from an image, if it had run.
    warmth: Option<Arc<Warmth>>,
    matcher: Rc<RefCell<Matcher>>,
}

/// What the runtimes from one image share of a pattern that had run.
struct Warmth {
    hot_widths: [bool; 2],
    /// `None` inside, if the first of them could not compile it.
    program: OnceLock<Option<Arc<Program>>>,
}

colobus_vm::persist::persist!(struct Warmth { hot_widths; program });

impl Trace for Pattern {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.source.trace(tracer);
        tracer.count_external(self.program.get().map_or(0, |program| program.memory_size()));
    }
}

#[derive(Default)]
struct Patterns {
    /// By the bits of the source. Held weakly, and all tenured.
    known: RefCell<FxHashMap<(u64, Flags), Payload<Pattern>>>,
    matcher: OnceCell<Rc<RefCell<Matcher>>>,
}

impl Patterns {
    fn uncompiled(&self, cx: &Cx, source: JsString, flags: Flags) -> Pattern {
        let matcher = self.matcher.get_or_init(|| Rc::new(RefCell::new(Matcher::new(cx)))).clone();
        Pattern { source, flags, program: OnceCell::new(), warmth: None, matcher }
    }
}

impl colobus_vm::Saved for Pattern {
    fn save(&self, out: &mut colobus_vm::persist::Writer) {
        out.write(&(self.source, self.flags.bits()));
        let warmth =
            self.program.get().map(|it| Warmth { hot_widths: it.hot_widths(), program: OnceLock::new() });
        out.write(&warmth.map(Arc::new));
    }

    fn load(cx: &Cx, input: &mut colobus_vm::persist::Reader<'_>) -> Pattern {
        let patterns = cx.extensions.get::<Patterns>();
        let pattern = patterns.uncompiled(cx, input.read(), Flags::from_bits_retain(input.read()));
        Pattern { warmth: input.read(), ..pattern }
    }

    fn settle(pattern: Payload<Pattern>, cx: &Cx) {
        cx.extensions
            .get::<Patterns>()
            .known
            .borrow_mut()
            .insert((Value::from(pattern.source).bits(), pattern.flags), pattern);
        let Some(warmth) = &pattern.warmth else { return };
        if let Some(program) = warmth.program.get_or_init(|| pattern.compile_again(cx)) {
            program.heat(cx, warmth.hot_widths);
            cx.heap.note_external(program.memory_size());
            _ = pattern.program.set(program.clone());
        }
    }
}

impl Trace for Patterns {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for Patterns {
    fn sweep_weak(&self, tracer: &Tracer<'_>) {
        if tracer.is_major() {
            self.known.borrow_mut().retain(|_, pattern| tracer.is_live(pattern.erase()));
        }
    }
}

/// The start and the end of each group of a match.
#[derive(Default)]
pub struct Captures {
    whole: [u32; 2],
    groups: SmallVec<[[u32; 2]; 12]>,
}

impl Captures {
    /// Counts the whole match as group 0.
    #[inline]
    pub fn count(&self) -> usize {
        self.groups.len() + 1
    }

    #[inline]
    pub fn whole(&self) -> Range<usize> {
        self.whole[0] as usize..self.whole[1] as usize
    }

    #[inline]
    pub fn range(&self, group: usize) -> Option<Range<usize>> {
        let &[start, end] = group.checked_sub(1).map_or(Some(&self.whole), |index| self.groups.get(index))?;
        (start != UNSET).then_some(start as usize..end as usize)
    }

    #[inline]
    fn read(&mut self, registers: &[u32]) {
        // They were just stored one by one, and a single load of both would wait for that.
        self.whole = [registers[0], std::hint::black_box(registers)[1]];
        if registers.len() > 2 {
            self.groups.clear();
            self.groups.extend_from_slice(registers[2..].as_chunks().0);
        }
    }
}

impl Pattern {
    /// The pattern with this source, whose syntax has yet to be checked, and these flags.
    pub fn new(cx: &Cx, source: JsString, flags: JsString) -> JsResult<Payload<Pattern>> {
        let letters: SmallVec<[u16; 9]> = flags.chars(cx)?.iter().take(9).collect();
        let Some(flags) = Flags::parse(&letters) else {
            let message =
                format!("Invalid flags supplied to RegExp constructor '{}'", cx.describe(flags.into()));
            return Err(cx.throw_error(ErrorKind::SyntaxError, &message));
        };
        let (patterns, source) = (cx.extensions.get::<Patterns>(), source.intern(cx)?);
        let key = (Value::from(source).bits(), flags);
        if let Some(&known) = patterns.known.borrow().get(&key) {
            return Ok(known);
        }
        let pattern = cx.new_tenured(|| patterns.uncompiled(cx, source, flags));
        patterns.known.borrow_mut().insert(key, pattern);
        Ok(pattern)
    }

    #[inline]
    pub fn program(&self, cx: &Cx) -> JsResult<&Program> {
        self.program.get().map_or_else(|| self.compile(cx), |program| Ok(program))
    }

    /// The names of the groups of a pattern that has run.
    #[inline]
    pub fn group_names(&self) -> &[GroupName] {
        self.program.get().map_or(&[], |program| program.regex.group_names())
    }

    #[cold]
    fn compile(&self, cx: &Cx) -> JsResult<&Program> {
        let units = self.source.chars(cx)?.to_utf16(cx)?;
        let mut may_hold = |bytes| may_hold(cx, size_of_val(&*units) + bytes);
        let regex =
            Regex::within(&units, self.flags, cx.machine.limit(), &mut may_hold).map_err(|error| {
                if error == Error::Stopped {
                    return stopped(cx);
                }
                let (source, flags) = (cx.describe(self.source.into()), self.flags);
                cx.throw_error(
                    ErrorKind::SyntaxError,
                    &format!("Invalid regular expression: /{source}/{flags}: {error}"),
                )
            })?;
        cx.heap.note_external(regex.memory_size());
        Ok(self.program.get_or_init(|| Arc::new(Program::new(regex))))
    }

    /// For a pattern from an image, while nothing may be collected or thrown.
    fn compile_again(&self, cx: &Cx) -> Option<Arc<Program>> {
        let units: Vec<u16> = self.source.ready_chars(cx)?.iter().collect();
        let regex =
            Regex::within(&units, self.flags, cx.machine.limit(), &mut |bytes| cx.heap.has_room_for(bytes));
        Some(Arc::new(Program::new(regex.ok()?)))
    }

    /// Looks for a match at or after `start`, or with `sticky` only there, and says whether it found one.
    /// All that lies between this and the machine code is inlined into it.
    #[inline(never)]
    pub fn search(
        &self,
        cx: &Cx,
        subject: JsString,
        start: usize,
        sticky: bool,
        captures: &mut Captures,
    ) -> JsResult<bool> {
        cx.poll()?;
        let program = self.program(cx)?;
        let chars = subject.chars(cx)?;
        if !sticky && let Some(byte) = program.regex.sole_byte() {
            let Some(position) = find(cx, chars, Chars::Latin1(&[byte]), start)? else { return Ok(false) };
            captures.whole = [position as u32, position as u32 + 1];
            return Ok(true);
        }
        let input = match chars {
            Chars::Latin1(units) => Input::Latin1(units),
            Chars::Utf16(units) => Input::Utf16(units),
        };
        let mut matcher = self.matcher.borrow_mut();
        let found = matcher.find(cx, program, input, start, sticky);
        // Finding room for the backtrack stack may collect, and the text must stay where it is.
        std::hint::black_box(chars);
        match found {
            Ok(Some(registers)) => {
                captures.read(registers);
                Ok(true)
            }
            Ok(None) => Ok(false),
            Err(abort) => {
                drop(matcher);
                Err(self.give_up(cx, abort))
            }
        }
    }

    #[cold]
    fn give_up(&self, cx: &Cx, abort: Abort) -> Throw {
        if abort == Abort::Interrupted {
            return stopped(cx);
        }
        range_error!(cx, "Regular expression /{}/ backtracks too deeply", cx.describe(self.source.into()))
    }
}
