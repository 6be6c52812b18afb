//! Host functions that compiled code can call directly.

use crate::{Class, Cx, Object, Payload, Trace, Tracer};

/// A host function from numbers to a number, which compiled code may call without boxing them. It does not
/// allocate, run JavaScript or unwind, though it may request an interrupt. It may have effects of its own.
#[repr(C)]
pub struct NumericFn {
    /// The address of an `extern "C" fn(data, f64, f64, f64, f64) -> f64`.
    pub entry: usize,
    pub data: usize,
    /// How many arguments it reads. Each must be a number.
    pub arity: usize,
    _owner: Box<dyn std::any::Any>,
}

impl NumericFn {
    pub const MAX_ARITY: usize = 4;
    /// Which of its native function's captures it is.
    pub const CAPTURE: u32 = 1;

    pub fn new<F: Fn([f64; NumericFn::MAX_ARITY]) -> f64 + 'static>(arity: usize, body: F) -> NumericFn {
        extern "C" fn entry<F: Fn([f64; 4]) -> f64>(body: &F, a: f64, b: f64, c: f64, d: f64) -> f64 {
            body([a, b, c, d])
        }
        let owner = Box::new(body);
        NumericFn {
            arity,
            entry: entry::<F> as *const () as usize,
            data: std::ptr::from_ref(&*owner) as usize,
            _owner: owner,
        }
    }
}

impl Trace for NumericFn {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Object {
    /// The direct form of a native function, if it has one. It lives as long as the function.
    pub fn numeric_fn(self, cx: &Cx) -> Option<Payload<NumericFn>> {
        let field = crate::callable_field::FIRST_CAPTURE + NumericFn::CAPTURE;
        let has_capture = self.class() == Class::Native && field < self.shape(cx).layout.fields.into();
        has_capture.then(|| self.internal(field))?.as_payload()
    }
}
