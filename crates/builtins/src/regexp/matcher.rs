//! The matcher that a runtime uses: machine code for hot patterns where that is possible and allowed,
//! and otherwise bytecode.

use colobus_regexp::{Abort, Input, Regex};
use colobus_vm::Cx;

/// A compiled pattern.
pub struct Program {
    pub regex: Regex,
    #[cfg(all(feature = "native-regexp", target_arch = "x86_64", unix))]
    native: colobus_regexp_native::NativeCode,
}

impl Program {
    pub fn new(regex: Regex) -> Program {
        Program {
            regex,
            #[cfg(all(feature = "native-regexp", target_arch = "x86_64", unix))]
            native: Default::default(),
        }
    }

    pub fn memory_size(&self) -> usize {
        let size = self.regex.memory_size();
        #[cfg(all(feature = "native-regexp", target_arch = "x86_64", unix))]
        let size = size + self.native.memory_size();
        size
    }
}

pub enum Matcher {
    Bytecode(colobus_regexp::Matcher),
    #[cfg(all(feature = "native-regexp", target_arch = "x86_64", unix))]
    Tiered(colobus_regexp_native::Matcher),
}

impl Matcher {
    pub fn new(cx: &Cx) -> Matcher {
        match cx.options.jit.tier {
            #[cfg(all(feature = "native-regexp", target_arch = "x86_64", unix))]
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
                matcher.find(&program.regex, input, start, sticky, &mut || cx.is_interrupt_requested())
            }
            #[cfg(all(feature = "native-regexp", target_arch = "x86_64", unix))]
            Matcher::Tiered(matcher) => {
                matcher.find((&program.regex, &program.native), input, start, sticky, cx.interrupt_word())
            }
        }
    }
}
