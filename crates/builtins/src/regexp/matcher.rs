//! The matcher that a runtime uses: machine code for hot patterns where that is possible and allowed,
//! and otherwise bytecode.

use colobus_regexp::{Abort, Input, Regex};
use colobus_vm::{Cx, Termination, Throw};

/// A compiled pattern.
pub struct Program {
    pub regex: Regex,
    #[cfg(all(feature = "native-regexp", any(target_arch = "x86_64", target_arch = "aarch64"), unix))]
    native: colobus_regexp_native::NativeCode,
}

impl Program {
    pub fn new(regex: Regex) -> Program {
        Program {
            regex,
            #[cfg(all(
                feature = "native-regexp",
                any(target_arch = "x86_64", target_arch = "aarch64"),
                unix
            ))]
            native: Default::default(),
        }
    }

    pub fn memory_size(&self) -> usize {
        let size = self.regex.memory_size();
        #[cfg(all(feature = "native-regexp", any(target_arch = "x86_64", target_arch = "aarch64"), unix))]
        let size = size + self.native.memory_size();
        size
    }
}

#[cfg(all(feature = "native-regexp", any(target_arch = "x86_64", target_arch = "aarch64"), unix))]
impl Program {
    /// Whether it has been found hot on narrow text, and on wide text.
    pub fn hot_widths(&self) -> [bool; 2] {
        self.native.hot_widths()
    }

    /// Starts to make machine code for those widths, if the runtime would use it.
    pub fn heat(&self, cx: &Cx, widths: [bool; 2]) {
        for (is_wide, is_hot) in [false, true].into_iter().zip(widths) {
            if is_hot && cx.options.jit.tier >= colobus_vm::Tier::Baseline {
                self.native.compile(&self.regex, is_wide, false);
            }
        }
    }
}

#[cfg(not(all(feature = "native-regexp", any(target_arch = "x86_64", target_arch = "aarch64"), unix)))]
impl Program {
    pub fn hot_widths(&self) -> [bool; 2] {
        [false; 2]
    }

    pub fn heat(&self, _: &Cx, _: [bool; 2]) {}
}

/// Whether compiling or searching may go on, holding `bytes`. If not, [`stopped`] gives the reason.
#[inline]
pub fn may_hold(cx: &Cx, bytes: usize) -> bool {
    !cx.is_interrupt_requested() && cx.reserve(bytes).is_ok()
}

/// Takes the interrupt that stopped some work, unless the heap limit did.
#[cold]
pub fn stopped(cx: &Cx) -> Throw {
    cx.poll().err().unwrap_or_else(|| cx.terminate(Termination::HeapLimit))
}

#[cfg(all(feature = "native-regexp", any(target_arch = "x86_64", target_arch = "aarch64"), unix))]
struct Supervisor<'a>(&'a Cx);

#[cfg(all(feature = "native-regexp", any(target_arch = "x86_64", target_arch = "aarch64"), unix))]
impl colobus_regexp_native::Supervisor for Supervisor<'_> {
    #[inline]
    fn interrupt_word(&self) -> &colobus_regexp_native::InterruptWord {
        self.0.interrupt_word()
    }

    #[inline]
    fn is_interrupted(&self) -> bool {
        self.0.is_interrupt_requested()
    }

    fn has_room(&self, bytes: usize) -> bool {
        self.0.reserve(bytes).is_ok()
    }
}

pub enum Matcher {
    Bytecode(colobus_regexp::Matcher),
    #[cfg(all(feature = "native-regexp", any(target_arch = "x86_64", target_arch = "aarch64"), unix))]
    Tiered(colobus_regexp_native::Matcher),
}

impl Matcher {
    pub fn new(cx: &Cx) -> Matcher {
        match cx.options.jit.tier {
            #[cfg(all(
                feature = "native-regexp",
                any(target_arch = "x86_64", target_arch = "aarch64"),
                unix
            ))]
            colobus_vm::Tier::Baseline | colobus_vm::Tier::Optimized => {
                Matcher::Tiered(colobus_regexp_native::Matcher::new(cx.options.jit.eager))
            }
            _ => Matcher::Bytecode(Default::default()),
        }
    }

    /// See [`colobus_regexp::Matcher::find`].
    #[inline(always)]
    pub fn find(
        &mut self,
        cx: &Cx,
        program: &Program,
        input: Input<'_>,
        start: usize,
        sticky: bool,
    ) -> Result<Option<&[u32]>, Abort> {
        match self {
            Matcher::Bytecode(matcher) => {
                matcher.find(&program.regex, input, start, sticky, &mut |bytes| may_hold(cx, bytes))
            }
            #[cfg(all(
                feature = "native-regexp",
                any(target_arch = "x86_64", target_arch = "aarch64"),
                unix
            ))]
            Matcher::Tiered(matcher) => {
                matcher.find((&program.regex, &program.native), input, start, sticky, &Supervisor(cx))
            }
        }
    }
}
