//! Calling JavaScript from Rust, and being called by it.

use std::mem::offset_of;

use colobus_abi::frame as slot;

use crate::{Cx, Frame, Intrinsic, JsResult, NativeFn, Object, Shape, Tier, Value, interpreter, type_error};

/// What a native function was called with.
#[derive(Clone, Copy)]
pub struct Args<'a> {
    cx: &'a Cx,
    head: &'a Head,
    values: &'a [Value],
}

/// What a caller pushes before the arguments. A leaf's has no callee.
#[repr(C)]
struct Head {
    callee: Value,
    count: usize,
    new_target: Value,
    this: Value,
}

const _: () = assert!(
    offset_of!(Head, count) as i32 == (slot::ARGUMENT_COUNT - slot::CALLEE) * 8
        && offset_of!(Head, new_target) as i32 == (slot::NEW_TARGET - slot::CALLEE) * 8
        && offset_of!(Head, this) as i32 == (slot::THIS - slot::CALLEE) * 8
);

impl<'a> Args<'a> {
    #[inline]
    pub fn this(self) -> Value {
        self.head.this
    }

    /// An argument, or undefined.
    #[inline]
    pub fn get(self, index: usize) -> Value {
        self.values.get(index).copied().unwrap_or_default()
    }

    #[inline]
    pub fn len(self) -> usize {
        self.values.len()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.values.is_empty()
    }

    /// The arguments from `start` on.
    #[inline]
    pub fn from(self, start: usize) -> &'a [Value] {
        self.values.get(start..).unwrap_or_default()
    }

    #[inline]
    pub fn callee(self) -> Object {
        self.head.callee.as_object().expect("a leaf does not ask for its callee")
    }

    /// The native's name, for messages. A leaf has none, and its exception is dropped.
    pub fn callee_name(self) -> &'static str {
        self.head.callee.as_object().and_then(Object::native_def).map_or("", |def| def.name)
    }

    /// One of the values that the callee was made with.
    #[inline]
    pub fn capture(self, index: u32) -> Value {
        self.callee().capture(self.cx, index)
    }

    /// `None` unless the function is being constructed.
    #[inline]
    pub fn new_target(self) -> Option<Object> {
        self.head.new_target.as_object()
    }
}

impl Cx {
    /// [Call](https://tc39.es/ecma262/#sec-call)
    #[inline]
    pub fn call(&self, callee: Value, this: Value, args: &[Value]) -> JsResult<Value> {
        match callee.as_object().filter(|callee| callee.is_callable()) {
            Some(callee) => self.invoke(callee, this, Value::UNDEFINED, args),
            None => Err(self.throw_not_callable(callee)),
        }
    }

    /// [Construct](https://tc39.es/ecma262/#sec-construct). `new_target` is a constructor.
    pub fn construct(&self, callee: Value, new_target: Value, args: &[Value]) -> JsResult<Object> {
        let Some(constructor) = callee.as_object().filter(|callee| callee.is_constructor()) else {
            return Err(type_error!(self, "{} is not a constructor", self.describe(callee)));
        };
        let this = self.create_this(constructor, new_target)?;
        let result = self.invoke(constructor, this, new_target, args)?;
        Ok(result
            .as_object()
            .or(this.as_object())
            .expect("a constructor that makes its own `this` returns it"))
    }

    /// What a constructor gets as `this`: a new object, or the hole if it makes its own.
    pub fn create_this(&self, constructor: Object, new_target: Value) -> JsResult<Value> {
        let Some(shape) = self.instance_shape(constructor, new_target)? else { return Ok(Value::HOLE) };
        let this = Object::assemble(self, shape, &[]);
        shape.note_construction();
        Ok(this.into())
    }

    pub(crate) fn instance_shape(&self, constructor: Object, new_target: Value) -> JsResult<Option<Shape>> {
        if !constructor.takes_this() {
            return Ok(None);
        }
        let prototype = new_target
            .as_object()
            .unwrap_or(constructor)
            .instance_prototype(self, Intrinsic::ObjectPrototype)?;
        Ok(Some(Shape::of_instances(self, prototype)))
    }

    /// Pushes a frame for a callable object and runs it. To resume a coroutine, pass it as
    /// `new_target` and the value sent as `this`.
    pub fn invoke(&self, callee: Object, this: Value, new_target: Value, args: &[Value]) -> JsResult<Value> {
        self.check_stack()?;
        let (top, padded) = (self.stack_top(), args.len().max(callee.feedback().parameter_count as usize));
        self.check_js_stack(top.saturating_sub(padded * 8))?;
        // SAFETY: the stack has room, and the slots are filled in at once.
        let frame = unsafe { Frame::below(top, padded) };
        frame.set_head(callee.into(), this, new_target, args.len(), padded);
        for (index, argument) in args.iter().enumerate() {
            frame.set_word(slot::FIRST_ARGUMENT + index as i32, argument.bits());
        }
        self.run_frame(frame, callee)
    }

    /// Runs a frame whose caller has pushed its part.
    #[inline]
    pub(crate) fn run_frame(&self, frame: Frame, callee: Object) -> JsResult<Value> {
        let (caller, feedback) = (self.frame(), callee.feedback());
        let result = match (feedback.tier.get(), self.jit()) {
            (Tier::Native, _) => {
                frame.link(caller, feedback);
                frame.set_word(slot::RETURN_ADDRESS, 0);
                self.run_native(frame)
            }
            (Tier::Baseline | Tier::Optimized, Some(jit)) => jit.enter(self, frame, feedback.entry.get()),
            _ => {
                frame.link(caller, feedback);
                interpreter::run(self, frame).finish(self, frame)
            }
        };
        self.frame.set(caller);
        result
    }

    /// Runs the native whose frame is linked and complete.
    #[inline]
    pub fn run_native(&self, frame: Frame) -> JsResult<Value> {
        self.frame.set(Some(frame));
        // SAFETY: the caller pushed these words, and nothing writes a native's.
        let head = unsafe { &*frame.slot(slot::CALLEE).cast::<Head>() };
        let args = Args { cx: self, head, values: frame.arguments() };
        // SAFETY: only natives have the feedback that leads here, and all keep their definition.
        let def: &crate::NativeDef =
            unsafe { args.callee().internal(crate::callable_field::NATIVE).as_static() };
        self.time_native(|| (def.call)(self, args))
    }

    /// For [`crate::leaf!`]. Gives nothing if the call is to be made again in full.
    #[inline(always)]
    pub fn run_leaf(&self, call: NativeFn, this: Value, values: &[Value]) -> Option<Value> {
        let head = Head { callee: Value::UNDEFINED, count: values.len(), new_target: Value::UNDEFINED, this };
        let result = call(self, Args { cx: self, head: &head, values }).ok();
        if result.is_none() {
            self.undo_throw();
        }
        result
    }

    /// Runs a script, an eval or a module as a closure over `scope`.
    pub fn run_function(
        &self,
        function: std::sync::Arc<colobus_bytecode::Function>,
        scope: Value,
        this: Value,
    ) -> JsResult<Value> {
        if !function.info.is_self_hosted && function.source.mentions_arguments() {
            self.realm().reads_arguments().set(true);
        }
        let closure = Object::closure(self, crate::Feedback::new(self, self.realm(), function), scope);
        self.invoke(closure, this, Value::UNDEFINED, &[])
    }
}
