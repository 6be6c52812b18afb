//! What one function of the source has in one realm: its entry pointer, its constants as heap values,
//! and its inline caches. All of the function's closures share it, and every frame points to one.

use std::cell::{Cell, OnceCell, RefCell, UnsafeCell};
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use colobus_abi::cell::object_flags;
use colobus_abi::{Class, Elements, frame};
use colobus_bytecode::{Code, Constant, Function, FunctionKind, WellKnownSymbol};
use colobus_gc::{Field, Trace, Tracer};
use colobus_persist::{Reader, Writer};
use smallvec::SmallVec;

use crate::ic::{IcEntry, IcTable};
use crate::{
    BigInt, Breach, Compound, Cx, Fuse, GcVec, Intrinsic, JsResult, Layout, Name, Object, Payload, Realm,
    Shape, Value,
};

/// A small function is prepared without a look for an interrupt.
const CONSTANTS_PER_POLL: usize = 1 << 10;

/// Where a call of the function goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Tier {
    Native,
    /// It has never been called, and has no table.
    Lazy,
    Interpreter,
    Baseline,
    Optimized,
}

#[repr(C)]
pub struct FeedbackData {
    /// The machine code that compiled callers call.
    pub(crate) entry: Cell<usize>,
    /// The first entry of `ics`.
    pub(crate) table: Cell<*const IcEntry>,
    /// The first instruction.
    pub(crate) start: Cell<*const u16>,
    pub parameter_count: u32,
    /// The size of an interpreter or baseline frame below its frame pointer.
    pub(crate) frame_bytes: Cell<u32>,
    /// Calls and loop turns use this up, and the function then moves on to the next tier.
    pub budget: Cell<i32>,
    /// How often baseline code was called, to which the hits of its stubs are in proportion.
    pub calls: Cell<u32>,
    pub(crate) tier: Cell<Tier>,
    is_constructor: bool,
    /// Zero unless this is one call site's copy, and then one more than in that site's own feedback.
    pub(crate) fork_depth: u8,
    /// Some register must start as undefined.
    pub(crate) initializes: Cell<bool>,
    /// Whether its `arguments` property can be answered, which is settled when it first runs.
    pub(crate) shows_arguments: Cell<Option<bool>>,
    /// How many closures were made, up to two.
    closures: Cell<u8>,
    closure_shape: Field<Option<Shape>>,
    /// The first word of a closure, once making one changes nothing here. Until then, zero.
    pub(crate) closure_header: Cell<u64>,
    pub realm: Realm,
    /// `None` in the feedback that natives share.
    pub function: Option<Arc<Function>>,
    /// Changed only by [`Feedback::forget`].
    ics: UnsafeCell<OnceCell<Rc<IcTable>>>,
    /// The ticks since it last ran, and its budget at the latest of them.
    pub age: Cell<u8>,
    budget_at_tick: Cell<i32>,
    one_closure: OnceCell<Rc<Fuse>>,
    /// Whatever the JIT keeps for the function.
    jit_data: Field<Value>,
    /// In a lazy function that has run, here or before an image was made, the constants that have an identity, by index.
    inherited: RefCell<Box<[(u32, Value)]>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Feedback(pub(crate) Payload<FeedbackData>);

impl Deref for Feedback {
    type Target = FeedbackData;

    #[inline]
    fn deref(&self) -> &FeedbackData {
        &self.0
    }
}

impl Feedback {
    pub fn new(cx: &Cx, realm: Realm, function: Arc<Function>) -> Feedback {
        Feedback(cx.new_payload(|| FeedbackData::new(cx, realm, Some(function))))
    }

    pub(crate) fn for_natives(cx: &Cx, realm: Realm) -> Feedback {
        Feedback(cx.new_payload(|| FeedbackData::new(cx, realm, None)))
    }

    /// Readies a lazy function to run: compiles it, and makes its constants and caches.
    #[cold]
    pub fn prepare(self, cx: &Cx) -> JsResult<()> {
        let Some(function) = self.function.as_ref().filter(|_| self.tier.get() == Tier::Lazy) else {
            return Ok(());
        };
        let code = function.code(cx.compile_limit());
        let code = code.map_err(|error| cx.throw_syntax_error(&function.source, &error))?;
        if !function.info.is_self_hosted && cx.options.jit.dumps(crate::Dump::BYTECODE, &function.info.name) {
            crate::Dump::print(format_args!("fn {}:\n{code}\n", function.info.name));
        }
        // This may walk the stack, where the function's own frame counts its position from the old start.
        if let Some(journal) = cx.journal() {
            journal.watch_library(cx, self);
        }
        if code.debug.is_some() {
            cx.tell_debugger_of(function);
        }
        let constants = self.make_constants(cx, &code.constants, &self.inherited.borrow())?;
        cx.reserve(size_of_val::<[Value]>(&constants) + code.ic_sites.len() * size_of::<IcEntry>())?;
        self.inherited.take();
        self.shows_arguments.update(|settled| settled.or(Some(self.needs_arguments_kept())));
        self.make_table(cx, &constants);
        if let Some(journal) = cx.journal() {
            journal.note_prepared(self);
        }
        Ok(())
    }

    /// Readies a function that was warm when its image was made. It allocates no cell.
    pub(crate) fn prepare_again(self, cx: &Cx) {
        let constants = self.inherited.take().iter().map(|&(_, value)| value).collect::<SmallVec<[_; 32]>>();
        self.make_table(cx, &constants);
        if let Some(journal) = cx.journal() {
            journal.watch_library(cx, self);
            journal.note_prepared(self);
        }
    }

    /// A copy of a prepared function's feedback, which has learned nothing and goes straight to baseline code.
    pub(crate) fn fork(self, cx: &Cx, fork_depth: u8) -> Feedback {
        let fork = Feedback(cx.new_payload(|| FeedbackData {
            fork_depth,
            ..FeedbackData::new(cx, self.realm, self.function.clone())
        }));
        fork.make_table(cx, &self.ics().constants().iter().rev().copied().collect::<SmallVec<[_; 16]>>());
        fork.budget.set(0);
        fork
    }

    fn make_table(self, cx: &Cx, constants: &[Value]) {
        let code = self.code();
        let ics = self.table_cell().get_or_init(|| IcTable::new(cx, self, constants, code.ic_sites.len()));
        self.barrier(cx);
        self.age.set(0);
        cx.aging.add(self);
        self.table.set(ics.first_entry());
        self.start.set(code.units.as_ptr());
        self.frame_bytes.set(code.frame_words() as u32 * 8);
        self.initializes.set(!code.initialized.is_empty());
        self.tier.set(Tier::Interpreter);
        if let Some(jit) = cx.jit() {
            self.budget.set(jit.initial_budget(self));
        }
    }

    /// A tick has passed. Whatever runs in the interpreter or in baseline code spends its budget.
    pub(super) fn grow_older(self) {
        let has_run = self.budget.get() != self.budget_at_tick.get();
        self.age.update(|age| if has_run { 0 } else { age + 1 });
    }

    pub(super) fn note_budget(self) {
        self.budget_at_tick.set(self.budget.get());
    }

    /// Makes a prepared function lazy again.
    ///
    /// # Safety
    /// It is not running, nothing has borrowed its code or its table, and no code that will run has it inlined.
    pub(super) unsafe fn forget(self, cx: &Cx) {
        if let Some(jit) = cx.jit() {
            jit.drop_code(cx, self);
        }
        self.inherited.replace(constants_with_identity(self.ics()));
        self.set_jit_data(cx, Value::UNDEFINED);
        self.entry.set(cx.caches.entries().interpreter);
        self.tier.set(Tier::Lazy);
        self.table.take();
        self.start.take();
        self.frame_bytes.set(frame::HEADER_WORDS as u32 * 8);
        self.initializes.set(false);
        self.budget.set(i32::MAX);
        self.calls.set(0);
        // SAFETY: the caller's promise.
        unsafe { (*self.ics.get()).take() };
    }

    /// Drops the bytecode unless something else holds the function. Says whether none is left that could be dropped.
    ///
    /// # Safety
    /// The function is lazy, and nothing has borrowed its code.
    pub(super) unsafe fn drop_bytecode(self) -> bool {
        let function = self.get_function();
        if Arc::strong_count(function) == 1 && Arc::weak_count(function) == 0 {
            // As `Arc::get_mut` does, so that another thread's last use comes before this.
            std::sync::atomic::fence(std::sync::atomic::Ordering::Acquire);
            // SAFETY: this is the only holder, and the caller's promise.
            unsafe { (*Arc::as_ptr(function).cast_mut()).drop_code() };
        }
        !function.can_drop_code()
    }

    fn make_constants(
        self,
        cx: &Cx,
        constants: &[Constant],
        mut inherited: &[(u32, Value)],
    ) -> JsResult<GcVec> {
        let mut values = GcVec::with_capacity(cx, constants.len())?;
        for constant in constants {
            if values.len() % CONSTANTS_PER_POLL == CONSTANTS_PER_POLL - 1 {
                cx.poll()?;
            }
            if let [(index, value), rest @ ..] = inherited
                && *index as usize == values.len()
            {
                inherited = rest;
                values.push(cx, *value)?;
                continue;
            }
            let value = match constant {
                Constant::Special(special) => Value::special(*special),
                Constant::Number(number) => Value::number(*number),
                Constant::String(text) => cx.try_intern(text.into())?.into(),
                Constant::BigInt { radix, digits } => {
                    BigInt::parse_digits(cx, false, crate::Chars::Latin1(digits.as_bytes()), *radix)?.into()
                }
                Constant::Symbol(WellKnownSymbol::Iterator) => Name::SymbolIterator.value(cx),
                Constant::Symbol(WellKnownSymbol::AsyncIterator) => Name::SymbolAsyncIterator.value(cx),
                Constant::SpreadCall => self.realm.native(cx, &crate::ops::SPREAD_CALL, &[]).into(),
                Constant::Function(function) => Feedback::new(cx, self.realm, function.clone()).into(),
                Constant::Tuple(items) => Compound::tuple(cx, &self.make_constants(cx, items, &[])?)?.into(),
                Constant::List(items) => Value::cell(self.make_constants(cx, items, &[])?.into_list()),
            };
            values.push(cx, value)?;
        }
        Ok(values)
    }

    /// Must follow each store of a cell into the function's table or stubs.
    #[inline]
    pub(crate) fn barrier(self, cx: &Cx) {
        cx.heap.write_barrier(self.0.erase(), self.0.address());
    }

    /// The bytecode of a function that has been prepared.
    #[inline]
    pub fn tier(self) -> Tier {
        self.tier.get()
    }

    #[inline]
    pub fn code(&self) -> &Code {
        self.0.get_function().compiled().expect("the function has run")
    }

    /// The constants and caches of a function that has been prepared.
    #[inline]
    pub fn ics(&self) -> &Rc<IcTable> {
        self.0.table_cell().get().expect("the function has run")
    }

    #[inline]
    pub(crate) fn start_position(self) -> u32 {
        colobus_abi::frame::encode_position(self.start.get())
    }

    /// Whether a collection has found it dead, and only something weak has led to it.
    pub fn is_condemned(self, cx: &Cx) -> bool {
        cx.heap.is_condemned(self.0.erase())
    }

    #[inline]
    pub fn is_constructor(self) -> bool {
        self.is_constructor
    }

    #[inline]
    pub(crate) fn note_closure(self, cx: &Cx) {
        if self.closures.get() < 2 && self.closures.replace(self.closures.get() + 1) == 1 {
            if let Some(fuse) = self.one_closure.get() {
                fuse.pop(cx, Breach::SecondClosure(self));
            }
            self.set_closure_header(self.closure_shape(cx));
        }
    }

    fn set_closure_header(self, shape: Shape) {
        let flags = if self.is_constructor { object_flags::CONSTRUCTOR } else { 0 };
        self.closure_header.set(Object::header_bits(shape, Elements::NONE, flags));
    }

    /// The first word of a closure, if making another changes nothing here, so that compiled code may.
    pub fn closure_header(self) -> Option<u64> {
        Some(self.closure_header.get()).filter(|&header| header != 0)
    }

    /// A fuse that holds while the function has a single closure, if it has now.
    pub fn one_closure_fuse(self) -> Option<Rc<Fuse>> {
        (self.closures.get() == 1).then(|| self.one_closure.get_or_init(Rc::default).clone())
    }

    #[inline]
    pub fn closure_shape(self, cx: &Cx) -> Shape {
        self.closure_shape.get().unwrap_or_else(|| self.make_closure_shape(cx))
    }

    #[cold]
    fn make_closure_shape(self, cx: &Cx) -> Shape {
        let info = &self.get_function().info;
        let prototype = match (info.is_async, info.is_generator) {
            (false, false) => Intrinsic::FunctionPrototype,
            (false, true) => Intrinsic::GeneratorFunctionPrototype,
            (true, false) => Intrinsic::AsyncFunctionPrototype,
            (true, true) => Intrinsic::AsyncGeneratorFunctionPrototype,
        };
        let layout = Layout { is_lazy_function: true, ..Layout::new(Class::Function, 2, 0) };
        let shape = Shape::root(cx, Some(self.realm.intrinsic(cx, prototype)), layout);
        self.closure_shape.set(&cx.heap, self.0, Some(shape));
        shape
    }

    #[inline]
    pub fn jit_data(self) -> Value {
        self.jit_data.get()
    }

    pub fn set_jit_data(self, cx: &Cx, data: Value) {
        self.jit_data.set(&cx.heap, self.0, data);
    }

    pub fn from_value(value: Value) -> Option<Feedback> {
        value.as_payload().map(Feedback)
    }
}

impl FeedbackData {
    fn new(cx: &Cx, realm: Realm, function: Option<Arc<Function>>) -> FeedbackData {
        let (info, entries) = (function.as_ref().map(|function| &function.info), cx.caches.entries());
        let is_constructor = info.is_some_and(|info| match info.kind {
            FunctionKind::Ordinary => !info.is_async && !info.is_generator && !info.is_self_hosted,
            kind => matches!(kind, FunctionKind::BaseConstructor | FunctionKind::DerivedConstructor),
        });
        let (tier, entry) =
            if info.is_some() { (Tier::Lazy, entries.interpreter) } else { (Tier::Native, entries.native) };
        let parameter_count = info.map_or(0, |info| info.parameter_count);
        FeedbackData {
            entry: Cell::new(entry),
            table: Cell::default(),
            start: Cell::default(),
            parameter_count,
            frame_bytes: Cell::new(frame::HEADER_WORDS as u32 * 8),
            budget: Cell::new(i32::MAX),
            calls: Cell::new(0),
            tier: Cell::new(tier),
            is_constructor,
            fork_depth: 0,
            initializes: Cell::new(false),
            shows_arguments: Cell::new(None),
            closures: Cell::new(0),
            closure_shape: Field::new(None),
            closure_header: Cell::new(0),
            realm,
            function,
            ics: UnsafeCell::default(),
            age: Cell::new(0),
            budget_at_tick: Cell::new(0),
            one_closure: OnceCell::new(),
            jit_data: Field::default(),
            inherited: RefCell::default(),
        }
    }

    #[inline]
    fn table_cell(&self) -> &OnceCell<Rc<IcTable>> {
        // SAFETY: it is changed only while nothing has borrowed it.
        unsafe { &*self.ics.get() }
    }

    /// The function, of any feedback but that of natives.
    #[inline]
    pub fn get_function(&self) -> &Arc<Function> {
        self.function.as_ref().expect("the function is written in JavaScript")
    }
}

impl From<Feedback> for Value {
    #[inline]
    fn from(feedback: Feedback) -> Value {
        Value::cell(feedback.0)
    }
}

impl Trace for FeedbackData {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.closure_shape.trace(tracer);
        self.realm.trace(tracer);
        self.jit_data.trace(tracer);
        for (_, constant) in self.inherited.borrow().iter() {
            constant.trace(tracer);
        }
        if let Some(ics) = self.table_cell().get() {
            ics.trace(tracer);
        }
        if let Some(function) = &self.function {
            tracer.count_external(share_of(function));
        }
    }
}

/// Its inner functions and its templates, by index.
fn constants_with_identity(ics: &IcTable) -> Box<[(u32, Value)]> {
    let constants = (0..).zip(ics.constants().iter().rev().copied());
    constants
        .filter(|&(_, value)| value.as_list().is_some() || Feedback::from_value(value).is_some())
        .collect()
}

/// One feedback's share of the memory that a function's bytecode and source take.
fn share_of(function: &Arc<Function>) -> usize {
    /// The outer function and the baseline code may hold it too, and count nothing.
    const OTHER_HOLDERS: usize = 2;
    if function.info.is_self_hosted {
        return 0;
    }
    let source = function.source.held_bytes() + crate::tuning::COMPILED_SOURCE_OVERHEAD;
    let code = function.compiled().map_or(0, Code::bytes);
    let own =
        size_of::<Function>() + function.name_bytes() + code + source / Arc::strong_count(&function.source);
    own / Arc::strong_count(function).saturating_sub(OTHER_HOLDERS).max(1)
}

impl Trace for Feedback {
    #[inline]
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.0.trace(tracer);
    }
}

/// A function comes back lazy. It keeps its inner functions and its templates, and if it is warm, all its constants.
impl crate::Saved for FeedbackData {
    fn save(&self, out: &mut Writer) {
        out.write(&(self.realm, self.function.clone()));
        out.write(&self.shows_arguments);
        out.write(&(self.closures.get(), self.closure_shape.get()));
        match self.table_cell().get() {
            Some(ics) if self.tier.get() >= Tier::Baseline => {
                out.write(&(0u32..).zip(ics.constants().iter().rev().copied()).collect::<Vec<_>>());
            }
            Some(ics) => out.write(&constants_with_identity(ics)),
            None => out.write(&self.inherited),
        }
    }

    fn load(cx: &Cx, input: &mut Reader<'_>) -> Self {
        let lazy = FeedbackData::new(cx, input.read(), input.read());
        FeedbackData {
            shows_arguments: input.read(),
            closures: input.read(),
            closure_shape: input.read(),
            inherited: input.read(),
            ..lazy
        }
    }

    fn settle(data: Payload<Self>, _: &Cx) {
        if let Some(shape) = data.closure_shape.get().filter(|_| data.closures.get() == 2) {
            Feedback(data).set_closure_header(shape);
        }
    }
}
