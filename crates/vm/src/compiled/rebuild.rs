//! What a bailout needs in order to make the cells and frames that optimized code did without.

use colobus_abi::cell::kind;
use colobus_abi::frame as slot;
use colobus_gc::Header;

use crate::{Cx, Feedback, Frame, Value};

impl Cx {
    /// A cell that holds nothing yet.
    pub fn blank_cell(&self, size: usize) -> Value {
        Value::cell(self.allocate(Header::new(kind::RAW, [0; 3]), size))
    }

    /// # Safety
    /// The cell is blank, and the words, from its header on, make a valid cell of its size.
    pub unsafe fn fill_cell(&self, blank: Value, words: impl Iterator<Item = u64>) {
        let cell = blank.as_cell().expect("it is a cell");
        for (index, word) in words.enumerate() {
            // The collector's state in the header stays as it is.
            let bytes = if index == 0 { Header::STATE_OFFSET } else { 8 };
            // SAFETY: the caller's promise.
            unsafe {
                ((cell.address() + index * 8) as *mut u8).copy_from(word.to_le_bytes().as_ptr(), bytes)
            };
        }
        self.heap.write_barrier(cell, cell.address());
    }

    /// Puts a stub's frame under an optimized one, so that a collection sees all of that.
    ///
    /// # Safety
    /// The optimized frame is the innermost, and nothing below `end` is in use.
    pub unsafe fn cover(&self, frame: Frame, end: usize) {
        // SAFETY: the stack's slack has room, and the slots are set at once.
        let stub = unsafe { Frame::at(end - 16) };
        stub.set_word(slot::CALLER, frame.address() as u64);
        // What was there would say that the frame is still in its last call.
        stub.set_word(slot::RETURN_ADDRESS, 0);
        stub.set_word(slot::OWNER, 0);
        stub.set_word(slot::POSITION, 1);
        self.set_frame(stub);
    }
}

impl Frame {
    /// Makes the frame that this baseline one would for a call, with undefined for all that it pushes.
    pub fn push_callee(self, callee: Feedback, argument_count: usize) -> Frame {
        let own = self.feedback().expect("the frame is a function's");
        let padded = argument_count.max(callee.parameter_count as usize);
        // SAFETY: the stack's slack has room for what can be inlined, and the slots are set at once.
        let frame = unsafe { Frame::below(self.address() - own.frame_bytes.get() as usize, padded) };
        frame.set_head(Value::UNDEFINED, Value::UNDEFINED, Value::UNDEFINED, 0, padded);
        frame.set_word(slot::ARGUMENT_COUNT, argument_count as u64);
        frame.link(Some(self), callee);
        frame
    }
}
