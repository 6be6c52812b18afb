//! Heap images: all that some roots reach, in a form that the same build can put in a new runtime.
//!
//! Plain cells are copied, with a number in place of each pointer. A payload is saved by its type's
//! [`Codec`], which leaves out what can be made again, such as compiled code. Static data is named
//! by its distance from one static, which is why no other build can read an image.
//!
//! ```text
//! dialect | libraries | depth | the size of each cell | plain cells | the runtime's state and the roots | payloads | warmth
//! ```

mod restore;
mod save;
mod warmth;

use std::sync::OnceLock;

use colobus_abi::value::is_cell;
use colobus_gc::Guarded;
use colobus_persist::{Persist, Reader, Shared, Writer};

use crate::{Codec, Cx, Feedback, JsString, Key, Object, Realm, Shape, Value};

const OWN_CODECS: &[Codec] = &[
    Codec::of::<crate::execution::FeedbackData>(),
    Codec::of::<crate::values::ShapeData>(),
    Codec::of::<std::cell::RefCell<crate::values::PropertyTable>>(),
    Codec::of::<Guarded<crate::values::Sparse>>(),
    Codec::of::<crate::values::RealmData>(),
    Codec::of::<crate::SourceLocation>(),
    Codec::of::<crate::values::HostBytes>(),
    Codec::of::<crate::values::WeakEntries>(),
    Codec::of::<crate::tasks::ModuleData>(),
];

/// What the first restoring of an image makes that any runtime can use: its bytecode, and the machine code of what was warm.
#[derive(Default)]
pub struct ImageCache {
    shared: OnceLock<Shared>,
    code: crate::WarmCode,
}

static ORIGIN: u64 = 0;
/// Added to the distance of static data, so that it stays apart from the specials.
const STATIC_BIAS: u64 = 1 << 40;

fn static_shift() -> u64 {
    STATIC_BIAS.wrapping_sub(std::ptr::from_ref(&ORIGIN).addr() as u64)
}

#[inline]
fn is_static(word: u64) -> bool {
    word & colobus_abi::value::INT32_TAG == 0 && word > Value::HOLE.bits() && !is_cell(word)
}

fn encode(word: u64, out: &mut Writer) -> u64 {
    match word {
        _ if is_cell(word) => u64::from(out.links.number(word as usize)) * 8,
        _ if is_static(word) => word.wrapping_add(static_shift()),
        _ => word,
    }
}

#[inline]
fn decode(word: u64, input: &Reader<'_>) -> u64 {
    match word {
        _ if is_cell(word) => input.targets.get((word / 8) as u32) as u64,
        _ if is_static(word) => word.wrapping_sub(static_shift()),
        _ => word,
    }
}

impl Persist for Value {
    fn save(&self, out: &mut Writer) {
        let word = encode(self.bits(), out);
        out.write(&word);
    }

    #[inline]
    fn load(input: &mut Reader<'_>) -> Value {
        // SAFETY: the word was a value, and every cell has been allocated.
        unsafe { Value::from_bits(decode(input.read(), input)) }
    }
}

/// Types that are a value or a pointer to a cell, bit for bit.
macro_rules! as_value {
    ($($ty:ty),*) => {$(
        colobus_persist::persist!(
            $ty as Value:
            // SAFETY: the type is transparent over a value or a pointer to a cell.
            |&it| unsafe { std::mem::transmute::<$ty, Value>(it) },
            // SAFETY: the value was saved from this type.
            |value| unsafe { std::mem::transmute::<Value, $ty>(value) }
        );
    )*};
}

as_value!(Object, JsString, Key, Shape, Realm, Feedback);

impl Cx {
    /// Every codec, in the order that gives each its number.
    fn codecs(&self) -> impl Iterator<Item = &'static Codec> {
        OWN_CODECS.iter().chain(self.libraries.codecs())
    }
}
