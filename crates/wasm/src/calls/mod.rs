//! Calls between the two languages, and between groups.
//!
//! Wasmtime passes arguments and results in one array of untyped words. A function of a few numbers, as most are, uses
//! that directly and allocates nothing.

mod bridges;
mod exports;
pub mod failure;
mod imports;

use std::cell::RefCell;
use std::mem::MaybeUninit;

use bridges::Bridges;
pub use exports::Export;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wasmtime::{FuncType, Val, ValRaw, ValType};

use crate::group::{FunctionId, Group, Slot};
use crate::values::{NumberType, is_visible, may_be_object};

/// The most parameters of a function that takes the short way.
const QUICK_PARAMETERS: usize = 16;

type Words = [MaybeUninit<ValRaw>];
type Vals = SmallVec<[Val; 8]>;

pub struct Signature {
    pub ty: FuncType,
    parameters: Box<[ValType]>,
    results: Box<[ValType]>,
    numbers: Option<Numbers>,
    pub has_objects: bool,
    /// A type in it for which JavaScript has no values.
    invisible: Option<ValType>,
}

/// A signature of a few numbers, with at most one result.
struct Numbers {
    parameters: SmallVec<[NumberType; QUICK_PARAMETERS]>,
    result: Option<NumberType>,
}

impl Signature {
    fn new(ty: FuncType) -> Signature {
        let parameters: Box<[ValType]> = ty.params().collect();
        let results: Box<[ValType]> = ty.results().collect();
        let all = || parameters.iter().chain(&results);
        let is_quick =
            parameters.len() <= QUICK_PARAMETERS && results.len() <= 1 && all().all(ValType::is_num);
        let numbers = is_quick.then(|| Numbers {
            parameters: parameters.iter().filter_map(NumberType::of).collect(),
            result: results.first().and_then(NumberType::of),
        });
        let has_objects = all().any(may_be_object);
        let invisible = all().find(|ty| !is_visible(ty)).cloned();
        Signature { ty, parameters, results, numbers, has_objects, invisible }
    }

    fn word_count(&self) -> usize {
        self.parameters.len().max(self.results.len())
    }
}

/// What a group knows of its store's functions.
#[derive(Default)]
pub struct Functions {
    known: RefCell<FxHashMap<FunctionId, Known>>,
    pub bridges: Bridges,
}

#[derive(Clone, Copy)]
enum Known {
    Wrapped(Slot),
    /// It calls JavaScript, and had this index where it was imported.
    Imported(u32),
}

/// Roots them all at once, since a collection would leave a word stale.
///
/// # Safety
/// The words start with values of these types, from the group's store.
unsafe fn read_words(group: Group, words: &Words, types: &[ValType]) -> Vals {
    // SAFETY: the caller's promise.
    let read = |(word, ty): (&MaybeUninit<ValRaw>, &ValType)| unsafe {
        Val::from_raw(group, word.assume_init(), ty.clone())
    };
    words.iter().zip(types).map(read).collect()
}

/// The store must not be collected before it has read them.
fn write_words(group: Group, words: &mut Words, values: &[Val]) {
    for (word, value) in words.iter_mut().zip(values) {
        word.write(value.to_raw(group).expect("it is rooted"));
    }
}
