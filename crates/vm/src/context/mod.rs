//! The state of one runtime, which one thread uses at a time.
//!
//! [`Cx`] holds a part for each room, so this room knows them all, and all may know it. Its own are the parts
//! that belong to no other: entries, interrupts, the pending exception, extensions, hashing and the roots. It never
//! knows what an op or an object means.

mod counts;
mod entry;
mod exception;
mod extension;
mod hashing;
mod interrupt;
mod jit;
mod replay;
mod roots;

use std::cell::{Cell, OnceCell};
use std::io;
use std::rc::Rc;
use std::sync::atomic::AtomicUsize;

use colobus_abi::layout;
use colobus_abi::value::NOT_CELL_MASK;
use colobus_gc::{Gc, Heap};

pub use counts::Slow;
use counts::SlowCounts;
pub use entry::EntryError;
use entry::MachineStack;
pub use exception::{JsResult, Throw};
pub use extension::Extension;
use extension::Extensions;
use hashing::Hashing;
use interrupt::Interrupts;
pub use interrupt::{InterruptHandle, PollWatcher, Termination};
pub use jit::{Entries, JIT_TOTALS, Jit, WarmCode};

use crate::debugger::Debugger;
use crate::execution::{Aging, JsStack};
use crate::ic::{Caches, Lines};
use crate::journal::Journal;
use crate::ops::Glue;
use crate::tasks::Jobs;
use crate::values::{Handles, Libraries, RuntimeFuses, Shapes, Strings};
use crate::{Frame, JsString, Library, List, Options, StandardLibrary, Value};

/// A runtime. Compiled code keeps a pointer to it in a register, so it is always boxed, and the
/// fields that such code reads come first, up to `heap`. Each of the rest is a part, defined in the module that
/// owns it, with the methods that need nothing else. Only what needs several parts is a method of `Cx`.
#[repr(C)]
pub struct Cx {
    /// Calls and loops compare the JS stack with this. An interrupt raises it above any address.
    pub(crate) stack_limit: AtomicUsize,
    /// A constant too wide for an instruction to hold.
    pub(crate) not_cell_mask: u64,
    /// The innermost frame, whenever Rust is running.
    pub(crate) frame: Cell<Option<Frame>>,
    /// Where compiled code continues the thread's own stack for a runtime call.
    pub(crate) machine_stack: Cell<usize>,
    pub(crate) exception: Cell<Option<Value>>,
    pub(crate) empty_list: Cell<Option<Gc<List<Value>>>>,
    pub(crate) random_state: Cell<u64>,
    /// For the JIT's own use: the addresses of its thunks, and its counters.
    pub(crate) jit_words: [Cell<usize>; layout::JIT_WORDS],
    pub(crate) lines: Lines,
    pub(crate) unit_strings: [Cell<Option<JsString>>; 256],
    /// The waypoints of frames at or above this address go to the debugger.
    pub(crate) step_limit: Cell<usize>,
    pub(crate) glue: [Option<Glue>; layout::GLUE_WORDS],
    pub heap: Heap,
    pub caches: Caches,
    pub aging: Aging,
    pub(crate) stack: JsStack,
    pub machine: MachineStack,
    pub interrupts: Interrupts,
    pub(crate) strings: Strings,
    pub fuses: RuntimeFuses,
    pub(crate) shapes: Shapes,
    pub hashing: Hashing,
    pub(crate) handles: Rc<Handles>,
    pub jobs: Jobs,
    pub extensions: Extensions,
    pub(crate) libraries: Libraries,
    pub(crate) jit: OnceCell<Box<dyn Jit>>,
    pub slow_counts: SlowCounts,
    pub(crate) journal: Option<Box<Journal>>,
    pub debugger: Debugger,
    pub options: Options,
}

impl Cx {
    pub fn new(
        options: &Options,
        standard: &'static StandardLibrary,
        libraries: &[&'static Library],
    ) -> io::Result<Box<Cx>> {
        let stack = JsStack::new(options.stack_bytes)?;
        let seed = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0);
        let mut cx = Box::new(Cx {
            stack_limit: AtomicUsize::new(stack.limit()),
            not_cell_mask: NOT_CELL_MASK,
            frame: Cell::new(None),
            machine_stack: Cell::new(0),
            exception: Cell::new(None),
            empty_list: Cell::new(None),
            random_state: Cell::new(seed | 1),
            jit_words: Default::default(),
            heap: Heap::new(colobus_gc::Config {
                limit: options.heap_limit,
                stress: options.gc_stress,
                verifies: options.jit.verify,
            })?,
            unit_strings: [const { Cell::new(None) }; 256],
            lines: Lines::new()?,
            glue: crate::compiled::glue_table(),
            caches: Caches::default(),
            aging: Aging::default(),
            stack,
            machine: MachineStack::default(),
            interrupts: Interrupts::default(),
            strings: Strings::default(),
            fuses: RuntimeFuses::new(options.pops_fuses),
            shapes: Shapes::default(),
            hashing: Hashing::random(),
            handles: Rc::default(),
            jobs: Jobs::default(),
            extensions: Extensions::default(),
            libraries: Libraries { standard, added: libraries.into() },
            jit: OnceCell::new(),
            slow_counts: Default::default(),
            journal: None,
            debugger: Debugger::default(),
            step_limit: Cell::new(usize::MAX),
            options: options.clone(),
        });
        cx.interrupts = Interrupts::new(&cx.stack_limit);
        if let Some(detail) = options.journal {
            cx.journal = Some(Box::new(Journal::new(detail, cx.interrupts.handle())?));
        }
        let made = cx.enter(|cx| {
            cx.empty_list.set(Some(List::with_capacity(cx, 0)));
            cx.intern_unit_strings();
        });
        match made {
            Err(EntryError::NoStack(error)) => Err(error),
            _ => Ok(cx),
        }
    }

    /// A number in `[0, 1)`, by xorshift64*.
    pub fn random(&self) -> f64 {
        let mut state = self.random_state.get();
        state ^= state >> 12;
        state ^= state << 25;
        state ^= state >> 27;
        self.random_state.set(state);
        (state.wrapping_mul(layout::RANDOM_MULTIPLIER) >> 11) as f64 / (1u64 << 53) as f64
    }
}

impl Drop for Cx {
    fn drop(&mut self) {
        self.interrupts.detach();
    }
}
