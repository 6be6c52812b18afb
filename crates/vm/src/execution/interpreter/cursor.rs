//! Reading the operands of the running instruction, without checks.

use colobus_abi::{frame as slot, layout};
use colobus_bytecode::Reg;
use smallvec::SmallVec;

use crate::ic::IcEntry;
use crate::ops::FromWord;
use crate::{Cx, Feedback, Frame, JsResult, Value};

/// An instruction, and what it needs to run. Each reader takes an offset from the opcode, at which
/// the caller promises that there is an operand of its kind.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub cx: &'a Cx,
    pub frame: Frame,
    pub at: *const u16,
    pub table: *const IcEntry,
}

/// # Safety
/// The value is a `T`.
#[inline(always)]
pub(super) unsafe fn narrow<T: FromWord>(value: Value) -> T {
    // SAFETY: the caller's promise.
    unsafe { T::from_word(value.bits()) }
}

macro_rules! readers {
    ($($name:ident($cursor:ident, $offset:ident $(, $extra:ident)?) -> $ty:ty = $body:expr;)*) => {$(
        #[inline(always)]
        pub unsafe fn $name(self, $offset: usize $(, $extra: usize)?) -> $ty {
            let $cursor = self;
            // SAFETY: the caller's promise, and the table has each constant and entry that the code names.
            unsafe { $body }
        }
    )*};
}

impl<'a> Cursor<'a> {
    readers! {
        unit(c, at) -> u16 = c.at.add(at).read();
        u32(c, at) -> u32 = u32::from(c.unit(at)) | u32::from(c.unit(at + 1)) << 16;
        bool(c, at) -> bool = c.unit(at) != 0;
        distance(c, at) -> i32 = c.u32(at) as i32;
        reg(c, at) -> Reg = Reg(c.unit(at) as i16);
        value(c, at) -> Value = c.frame.get(c.reg(at));
        int(c, at) -> Value = Value::int32(c.u32(at) as i32);
        special(c, at) -> Value = Value::from_bits(c.unit(at).into());
        constant(c, at) -> Value = c.table.byte_offset(layout::constant(c.u32(at))).cast::<Value>().read();
        entry(c, at) -> &'a IcEntry = &*c.table.add(c.u32(at) as usize);
        list(c, at, width) -> &'a [u16] = std::slice::from_raw_parts(c.at.add(at + 1), usize::from(c.unit(at)) * width);
    }

    #[inline(always)]
    pub fn feedback(self) -> Feedback {
        // SAFETY: the feedback lies just before the table.
        unsafe { self.table.cast::<Feedback>().sub(1).read() }
    }

    /// The values of registers, which keep them alive.
    #[inline]
    pub fn gather(self, regs: &[u16]) -> SmallVec<[Value; 8]> {
        regs.iter().map(|&reg| self.frame.get(Reg(reg as i16))).collect()
    }

    /// Notes the instruction in the frame. It precedes anything that may throw or walk the stack.
    #[inline(always)]
    pub fn note_position(self) {
        self.frame.set_word(slot::POSITION, slot::encode_position(self.at).into());
    }

    #[inline(always)]
    pub fn call_runtime(self) -> JsResult<Value> {
        /// Takes the cursor in registers, so that the interpreter's stays out of memory.
        #[inline(never)]
        fn outlined(cx: &Cx, frame: Frame, at: *const u16, table: *const IcEntry) -> JsResult<Value> {
            let cursor = Cursor { cx, frame, at, table };
            cursor.note_position();
            cx.hand_back(super::generated::call_runtime(cursor))
        }
        outlined(self.cx, self.frame, self.at, self.table)
    }
}
