//! `Arc`s and `Rc`s. Each is written as its number if it has been met, and otherwise as zero and its contents.
//!
//! What is in an `Arc` never differs from one reading to the next, so a reader can take those that an earlier one made.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Persist, Reader, Writer};

/// The most `Arc`s that may lie inside each other, unless the inner ones have been met before.
pub const MAX_DEPTH: usize = 500;

const MISREAD: &str = "an image is read as it was written";

/// By address. Each is kept, so that no other gets that address.
#[derive(Default)]
pub(crate) struct Written {
    arcs: FxHashMap<usize, (u32, Arc<dyn Any>)>,
    rcs: FxHashMap<usize, (u32, Rc<dyn Any>)>,
    depth: usize,
}

/// The `Arc`s that a reader has made, in order.
#[derive(Clone, Default)]
pub struct Shared(Arc<Vec<Arc<dyn Any + Send + Sync>>>);

#[derive(Default)]
pub(crate) struct Met {
    arcs: Vec<Arc<dyn Any + Send + Sync>>,
    /// In place of those.
    earlier: Option<Shared>,
    rcs: Vec<Rc<dyn Any>>,
}

impl Writer {
    /// Notes something that the reader will have too, and is to [`Reader::share`] in the same order.
    pub fn share<T: Any>(&mut self, value: &Arc<T>) {
        let arcs = &mut self.written.arcs;
        arcs.insert(Arc::as_ptr(value).addr(), (arcs.len() as u32 + 1, value.clone()));
    }

    /// The same, for [`Reader::share_rc`].
    pub fn share_rc<T: Any>(&mut self, value: &Rc<T>) {
        let rcs = &mut self.written.rcs;
        rcs.insert(Rc::as_ptr(value).addr(), (rcs.len() as u32 + 1, value.clone()));
    }
}

impl Reader<'_> {
    pub fn share<T: Any + Send + Sync>(&mut self, value: &Arc<T>) {
        self.met.arcs.push(value.clone());
    }

    pub fn share_rc<T: Any>(&mut self, value: &Rc<T>) {
        self.met.rcs.push(value.clone());
    }

    /// Takes every `Arc` from what a reader of all the same bytes has made.
    pub fn reuse(&mut self, shared: Shared) {
        self.met.earlier = Some(shared);
    }

    pub fn into_shared(self) -> Shared {
        self.met.earlier.unwrap_or_else(|| Shared(Arc::new(self.met.arcs)))
    }
}

/// The contents follow their length in bytes and the number that the `Arc` gets, so that they can be skipped.
impl<T: Persist + Any + Send + Sync> Persist for Arc<T> {
    fn save(&self, out: &mut Writer) {
        let number = out.written.arcs.get(&Arc::as_ptr(self).addr()).map(|known| known.0);
        out.write(&number.unwrap_or(0));
        if number.is_some() || out.greatest_depth > MAX_DEPTH {
            return;
        }
        let head = out.bytes.len();
        out.write(&(0u64, 0u32));
        let start = out.bytes.len();
        out.written.depth += 1;
        out.greatest_depth = out.greatest_depth.max(out.written.depth);
        out.write(&**self);
        out.written.depth -= 1;
        out.share(self);
        let len = (out.bytes.len() - start) as u64;
        out.bytes[head..head + 8].copy_from_slice(&len.to_ne_bytes());
        out.bytes[head + 8..start].copy_from_slice(&(out.written.arcs.len() as u32).to_ne_bytes());
    }

    fn load(input: &mut Reader<'_>) -> Self {
        let mut number: u32 = input.read();
        if number == 0 {
            let len: usize;
            (len, number) = input.read();
            if input.met.earlier.is_none() {
                let value = Arc::new(input.read());
                input.share(&value);
                return value;
            }
            input.take(len);
        }
        let arcs = input.met.earlier.as_ref().map_or(&input.met.arcs, |earlier| &earlier.0);
        arcs[number as usize - 1].clone().downcast().expect(MISREAD)
    }
}

impl<T: Persist + Any> Persist for Rc<T> {
    fn save(&self, out: &mut Writer) {
        let number = out.written.rcs.get(&Rc::as_ptr(self).addr()).map(|known| known.0);
        out.write(&number.unwrap_or(0));
        if number.is_none() {
            out.write(&**self);
            out.share_rc(self);
        }
    }

    fn load(input: &mut Reader<'_>) -> Self {
        if let Some(index) = (input.read::<u32>() as usize).checked_sub(1) {
            return input.met.rcs[index].clone().downcast().expect(MISREAD);
        }
        let value = Rc::new(input.read());
        input.share_rc(&value);
        value
    }
}
