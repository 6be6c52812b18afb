//! The functions of the VM that compiled code calls, besides those of the ops.
//!
//! Each is *glue*: an `extern "C" fn(&Cx, words: *const u64) -> u64`, which gives zero for no value. Compiled
//! code finds it in a table in the context, and so holds no address in the engine.

use crate::indexed_enum;

indexed_enum! {
    /// Unless it says otherwise, each takes up to three words, runs no JavaScript, and gives a value.
    pub enum Service {
        /// Takes a size, and gives a cell that must be initialized at once.
        Allocate,
        /// Takes a cell that is not fresh, and the address in it that was written.
        Barrier,
        /// Takes a rope. Gives no value if the script is being stopped.
        Flatten,
        /// Takes an object with dense elements, and says whether it now has room for one more.
        GrowElements,
        /// Takes an object and a location.
        GrowSlots,
        /// Takes the bits of a double.
        Truncate,
        /// Takes the address down to which the stack is needed. Throws on overflow or an interrupt.
        CheckStack,
        /// Takes a string, and gives its atom or, if it is an index, an int32. Gives no value if the script is
        /// being stopped.
        Intern,
        /// These three take a callee, a word and a list, and are called as runtime functions are. The word is
        /// `this`, `new.target`, and whether the function is strict.
        Call,
        Construct,
        NewArguments,
        /// The rest do a [`crate::Helper`]. Each takes two operands and the helper's detail, and gives no value
        /// if it throws or the script is being stopped.
        Concat,
        NumberToString,
        CharToString,
        EqualStrings,
        OrderStrings,
        Number,
        Random,
        BigInt,
        CompareBigInts,
        NewSizedArray,
        HasOwn,
        SameValue,
    }
}
