//! Compiles the programs of `colobus_regexp` to machine code, through Cranelift.
//!
//! Compiling takes about a millisecond, so a pattern starts in the bytecode matcher, and is compiled,
//! in the pool and for one width of text at a time, once it has done enough work there to pay for that. Machine code
//! only ever speeds things up: whatever it cannot do, from a rare instruction to a very deep backtrack
//! stack, goes back to the bytecode matcher, whose answers it gives.

#![cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), unix))]

mod compiled;
mod compiler;
mod translate;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use colobus_regexp::{Abort, Input, Regex};
use colobus_threads::{Helpers, Pool};
use compiled::{Compiled, Outcome};

/// Work is counted in code units passed over, and this many more for each search.
const WORK_PER_SEARCH: usize = 24;
/// The work that takes about as long as compiling a program, and as compiling each of its instructions.
const WORK_PER_PROGRAM: usize = 30_000;
const WORK_PER_INSTRUCTION: usize = 3_000;
/// The script does not wait for the pool, so a pattern goes there after this many times less work.
const POOL_DISCOUNT: usize = 4;
/// Machine code does not poll while it passes over a run of characters, so longer text is left to
/// the bytecode matcher.
const MAX_TEXT_LENGTH: usize = 1 << 25;

/// A word that another thread sets to `usize::MAX` to stop a search.
pub type InterruptWord = AtomicUsize;

/// What may stop a search.
pub trait Supervisor {
    fn interrupt_word(&self) -> &InterruptWord;

    #[inline]
    fn is_interrupted(&self) -> bool {
        self.interrupt_word().load(Ordering::Relaxed) == usize::MAX
    }

    /// Whether the backtrack stack may grow to this size.
    fn has_room(&self, bytes: usize) -> bool;
}

/// Allows any amount of memory.
impl Supervisor for InterruptWord {
    fn interrupt_word(&self) -> &InterruptWord {
        self
    }

    fn has_room(&self, _: usize) -> bool {
        true
    }
}

/// What is kept for one pattern: how hot it is, and its code for each width. Threads may share it.
#[derive(Default)]
pub struct NativeCode {
    /// Two threads may lose each other's additions.
    work: AtomicUsize,
    is_wanted: [AtomicBool; 2],
    /// `None` inside, if the pattern cannot be compiled.
    by_width: Arc<[OnceLock<Option<Box<Compiled>>>; 2]>,
}

impl NativeCode {
    /// The bytes of code and tables.
    pub fn memory_size(&self) -> usize {
        self.by_width.iter().filter_map(OnceLock::get).flatten().map(|code| code.memory_size()).sum()
    }

    /// Whether it has been found hot on narrow text, and on wide text.
    pub fn hot_widths(&self) -> [bool; 2] {
        self.is_wanted.each_ref().map(|flag| flag.load(Ordering::Relaxed))
    }

    /// Has the pool compile the pattern. With none, or if it `is_urgent`, this thread does.
    #[cold]
    pub fn compile(&self, regex: &Regex, is_wide: bool, is_urgent: bool) {
        let width = usize::from(is_wide);
        let was_wanted = self.is_wanted[width].swap(true, Ordering::Relaxed);
        let pool = if is_urgent { None } else { Pool::get() };
        let Some(pool) = pool else {
            self.by_width[width].get_or_init(|| compiler::compile(regex.program(), is_wide));
            return;
        };
        if !was_wanted {
            let slots = Arc::downgrade(&self.by_width);
            let program = regex.program().clone();
            pool.spawn(Box::new(move || {
                if let Some(slots) = slots.upgrade() {
                    slots[width].get_or_init(|| compiler::compile(&program, is_wide));
                }
            }));
        }
    }
}

/// Like [`colobus_regexp::Matcher`], with machine code for hot patterns.
#[derive(Default)]
pub struct Matcher {
    bytecode: colobus_regexp::Matcher,
    /// The registers, and then the backtrack stack.
    memory: Vec<u32>,
    is_eager: bool,
}

impl Matcher {
    /// An eager matcher compiles each pattern the first time that it sees it.
    pub fn new(is_eager: bool) -> Matcher {
        Matcher { is_eager, ..Matcher::default() }
    }

    /// See [`colobus_regexp::Matcher::find`]. `native` is always passed with the same `regex`.
    #[inline(always)]
    pub fn find(
        &mut self,
        (regex, native): (&Regex, &NativeCode),
        input: Input<'_>,
        start: usize,
        sticky: bool,
        supervisor: &impl Supervisor,
    ) -> Result<Option<&[u32]>, Abort> {
        let slot = &native.by_width[usize::from(matches!(input, Input::Utf16(_)))];
        if slot.get().is_none() {
            self.compile_if_hot(
                regex,
                native,
                input,
                if sticky { 0 } else { input.len().saturating_sub(start) },
            );
        }
        if let Some(Some(code)) = slot.get().filter(|_| input.len() <= MAX_TEXT_LENGTH) {
            let Some(start) = regex.first_start(input, start, sticky, || supervisor.is_interrupted()) else {
                return Ok(None);
            };
            match code.search(input, start, sticky, &mut self.memory, supervisor) {
                Outcome::NoMatch => return Ok(None),
                Outcome::Match => return Ok(Some(&self.memory[..regex.capture_count() * 2])),
                Outcome::Interrupted => return Err(Abort::Interrupted),
                Outcome::StackFull => self.memory = Vec::new(),
            }
        }
        self.interpret((regex, native), input, start, sticky, supervisor)
    }

    #[inline(never)]
    fn interpret(
        &mut self,
        (regex, native): (&Regex, &NativeCode),
        input: Input<'_>,
        start: usize,
        sticky: bool,
        supervisor: &impl Supervisor,
    ) -> Result<Option<&[u32]>, Abort> {
        let mut may_hold = |bytes| !supervisor.is_interrupted() && supervisor.has_room(bytes);
        let before = self.bytecode.work_done();
        let found = self.bytecode.find(regex, input, start, sticky, &mut may_hold)?.is_some();
        let work = self.bytecode.work_done().wrapping_sub(before);
        let total = native.work.load(Ordering::Relaxed).saturating_add(WORK_PER_SEARCH + work);
        native.work.store(total, Ordering::Relaxed);
        Ok(found.then(|| self.bytecode.captures(regex)))
    }

    /// Looks whether the work done so far, or the text ahead, is worth compiling for.
    #[inline]
    fn compile_if_hot(&self, regex: &Regex, native: &NativeCode, input: Input<'_>, ahead: usize) {
        let cost = WORK_PER_PROGRAM + WORK_PER_INSTRUCTION * regex.program().insts.len();
        let is_wide = matches!(input, Input::Utf16(_));
        let is_urgent = self.is_eager || ahead / 16 >= cost;
        if is_urgent
            || native.work.load(Ordering::Relaxed) >= cost / POOL_DISCOUNT
                && !native.hot_widths()[usize::from(is_wide)]
        {
            native.compile(regex, is_wide, is_urgent);
        }
    }
}
