//! The memory that compiling says it holds, and stopping it.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

use colobus_bytecode::{Room, ScriptOptions, StackLimit, SyntaxErrorKind, compile_script};

use crate::source;

/// Grants `room`, and raises the interrupt at the question with the number `interrupt_at`.
#[derive(Default)]
struct Meter {
    room: usize,
    interrupt_at: usize,
    interrupt: AtomicUsize,
    questions: Cell<usize>,
    peak: Cell<usize>,
}

impl Room for Meter {
    fn has_room(&self, bytes: usize) -> bool {
        self.questions.update(|count| count + 1);
        self.peak.update(|peak| peak.max(bytes));
        if self.questions.get() == self.interrupt_at {
            self.interrupt.store(usize::MAX, Ordering::Relaxed);
        }
        bytes <= self.room
    }
}

impl Meter {
    fn compile(&self, text: &str) -> Result<(), SyntaxErrorKind> {
        let limit = StackLimit::new(0, &self.interrupt, self);
        compile_script(source(text), ScriptOptions::default(), limit).map(drop).map_err(|error| error.kind)
    }
}

/// An opening, a piece to repeat, and a closing.
const KINDS: [[&str; 3]; 16] = [
    ["", "x=x+1;", ""],
    ["x", "+x", ""],
    ["x", ".y()", ""],
    ["x", "&&x", ""],
    ["[", "x,", "]"],
    ["[", "{a:1},", "]"],
    ["({", "a:x,", "})"],
    ["var x", ",x=1", ""],
    ["[", "x,", "]=x"],
    ["", "{let a}", ""],
    ["", "x=>x;", ""],
    ["`", "${x}", "`"],
    ["switch(x){", "case x:", "}"],
    ["(class{", "m(){}", "})"],
    ["", "try{x}catch{}", ""],
    ["x=/[", "ab", "]/"],
];

#[test]
fn every_kind_of_source_is_counted_and_can_be_stopped_at_any_point() {
    for [open, piece, close] in KINDS {
        let text = format!("{open}{}{close}", piece.repeat(20_000));
        let free = Meter { room: usize::MAX, ..Meter::default() };
        assert_eq!(free.compile(&text), Ok(()), "{piece}");
        assert!(free.peak.get() > 4 * text.len(), "{piece}");
        let tight = Meter { room: free.peak.get() - 1, ..Meter::default() };
        assert_eq!(tight.compile(&text), Err(SyntaxErrorKind::Stopped), "{piece}");
        let questions = free.questions.get();
        for interrupt_at in (1..=questions).rev().step_by(questions.div_ceil(8)) {
            let meter = Meter { room: usize::MAX, interrupt_at, ..Meter::default() };
            assert!(meter.compile(&text).is_err_and(|kind| kind != SyntaxErrorKind::Syntax), "{piece}");
            assert_eq!(meter.questions.get(), interrupt_at, "{piece}");
        }
    }
}

/// Their trees take over 40 bytes for each of the text.
#[test]
fn long_lists_do_not_keep_their_trees() {
    for [open, piece, close] in [
        ["", "x=x+1;", ""],
        ["if(x){", "x.y(1);", "}"],
        ["[", "1,", "]"],
        ["", "x=x+1,", "x"],
        ["x", "+10", ""],
    ] {
        let text = format!("{open}{}{close}", piece.repeat(2_000_000 / piece.len()));
        let meter = Meter { room: 24 * text.len(), ..Meter::default() };
        assert_eq!(meter.compile(&text), Ok(()), "{piece}");
    }
}
