//! Shapes: an object's class, prototype and named properties, and where their values lie.
//!
//! A *shared* shape never changes its layout. Shared shapes form a tree of transitions, and those
//! along one branch use one table, each seeing a prefix of it. A property's type and history belong
//! to the shape that introduced it, and hold for every object that has it.
//!
//! A *unique* shape belongs to one object: a prototype, a constructor, a dictionary. It changes in
//! place and keeps its id, so guarding it proves identity and nothing more. Whatever else is assumed
//! about a key of such an object, even that it is absent, must [`Shape::watch`] that key.
//!
//! An object never goes back from a unique shape to a shared one, and a property never moves.
//! Shapes and their keys are tenured, so a table needs no barrier.

mod chain;
mod enumeration;
mod patches;
mod table;
mod transition;
mod unique;

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use colobus_abi::{Class, Location};
use colobus_gc::{Field, Guarded, Trace, Tracer};
use rustc_hash::FxHashMap;

pub(crate) use table::PropertyTable;
pub use table::{History, Property};
pub use transition::Layout;

use crate::{Breach, Change, Cx, Fuse, Key, Object, Payload, Realm};

type TableRef = Payload<RefCell<PropertyTable>>;

#[repr(C)]
pub struct ShapeData {
    pub(crate) prototype: Field<Option<Object>>,
    /// The words that an object of this shape is allocated with.
    pub(crate) inline_capacity: Cell<u32>,
    /// The words, internal fields and inline properties, that an object of this shape has set.
    pub(crate) inline_used: Cell<u32>,
    out_of_line_used: Cell<u32>,
    /// The entries of the table that this shape has. A unique shape has all.
    count: u32,
    id: Cell<u32>,
    pub layout: Layout,
    pub is_unique: bool,
    /// The unique shape of an object that others inherit from.
    pub(crate) is_prototype: Cell<bool>,
    /// Some object has left this shape for another, or may.
    was_left: Cell<bool>,
    /// The objects left to construct before the inline capacity is cut to what they used.
    slack_countdown: Cell<u8>,
    indices: Cell<chain::Indices>,
    /// The last epochs in which a runtime-wide cache learned about objects of this shape, and about their heirs.
    cached_in: Cell<u32>,
    consulted_in: Cell<u32>,
    table: TableRef,
    parent: Option<Shape>,
    /// Held weakly.
    transitions: transition::Transitions,
    rare: Guarded<Option<Box<Rare>>>,
}

#[derive(Default)]
struct Rare {
    /// By key hash. Keys that collide share a fuse, which is harmless.
    watches: FxHashMap<u32, Rc<Fuse>>,
    stability: Option<Rc<Fuse>>,
    /// The root shapes whose prototype is this shape's object.
    roots: Vec<Shape>,
    /// Where the object's lazy properties are to be made.
    realm: Option<Realm>,
    /// What `ForInKeys` last gave, and the epoch of the lookups in which it did.
    enumeration: Option<crate::Value>,
    enumerated_in: u64,
    /// The list of its own enumerable names, if they are many and have been asked for.
    own_names: Option<crate::Value>,
    /// The key and the first value of each of the library's members, for each time that a script has replaced it.
    originals: Vec<[crate::Value; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Shape(Payload<ShapeData>);

impl Deref for Shape {
    type Target = ShapeData;

    #[inline]
    fn deref(&self) -> &ShapeData {
        &self.0
    }
}

impl Shape {
    fn register(cx: &Cx, make: impl FnOnce() -> ShapeData) -> Shape {
        let shape = Shape(cx.new_tenured(make));
        shape.id.set(cx.heap.id_of(shape.0.erase()));
        shape
    }

    /// # Safety
    /// The id is that of a live shape of this runtime.
    #[inline]
    pub unsafe fn from_id(cx: &Cx, id: u32) -> Shape {
        // SAFETY: the caller's promise.
        Shape(unsafe { cx.heap.cell_with_id(id).cast() })
    }

    /// For a shape that nothing else may keep alive. The compiler must hold its address from here on, where the
    /// collector sees it, and not only the id.
    ///
    /// # Safety
    /// As for [`Shape::from_id`].
    #[inline]
    pub(crate) unsafe fn from_weak_id(cx: &Cx, id: u32) -> Shape {
        // SAFETY: the caller's promise.
        std::hint::black_box(unsafe { Shape::from_id(cx, id) })
    }

    #[inline]
    pub fn id(self) -> u32 {
        self.id.get()
    }

    /// The shape's cell, for keeping it in a field or a root.
    #[inline]
    pub fn as_value(self) -> crate::Value {
        crate::Value::cell(self.0)
    }

    #[inline]
    pub fn from_value(value: crate::Value) -> Option<Shape> {
        value.as_payload().map(Shape)
    }

    #[inline]
    pub fn class(self) -> Class {
        self.layout.class
    }

    #[inline]
    pub fn prototype(self) -> Option<Object> {
        self.prototype.get()
    }

    /// The size of an object of this shape.
    #[inline]
    pub fn object_size(self) -> usize {
        Location::inline(self.inline_capacity.get()).offset() as usize
    }

    #[inline]
    pub fn out_of_line_used(self) -> u32 {
        self.out_of_line_used.get()
    }

    #[inline(always)]
    pub fn find(self, key: Key) -> Option<Property> {
        self.find_position(key).map(|(_, property)| property)
    }

    /// Where a key comes in [`Shape::properties`] of a shared shape.
    #[inline]
    pub(crate) fn position(self, key: Key) -> Option<usize> {
        self.find_position(key).map(|(position, _)| position)
    }

    #[inline(always)]
    fn find_position(self, key: Key) -> Option<(usize, Property)> {
        self.table.borrow().find(key).filter(|&(position, _)| position < self.count as usize)
    }

    /// Whether a pass over its properties takes more than one step.
    pub fn is_large(self) -> bool {
        self.table.borrow().end().min(self.count as usize) > crate::tuning::STEP_ITEMS
    }

    /// The property that was added first, unless it has been deleted.
    #[inline]
    pub fn first_property(self) -> Option<Property> {
        self.table.borrow().get(0).filter(|_| self.count > 0)
    }

    /// The properties in the order they were added. A unique shape must not change meanwhile.
    pub fn properties(self) -> impl Iterator<Item = Property> {
        let end = self.table.borrow().end().min(self.count as usize);
        (0..end).filter_map(move |position| self.table.borrow().get(position))
    }

    #[inline]
    pub(crate) fn admits(self, values: &[crate::Value]) -> bool {
        self.table.borrow().iter().zip(values).all(|(property, value)| value.fits(property.ty))
    }

    /// The location after the last one in use.
    fn next_location(self) -> Location {
        if self.inline_used.get() < self.inline_capacity.get() {
            Location::inline(self.inline_used.get())
        } else {
            Location::out_of_line(self.out_of_line_used.get())
        }
    }

    fn occupy(&self, location: Location) {
        let used = if location.is_inline() { &self.inline_used } else { &self.out_of_line_used };
        used.set(used.get().max(location.index() + 1));
    }

    fn with_rare<T>(self, cx: &Cx, update: impl FnOnce(&mut Rare) -> T) -> T {
        update(self.rare.borrow_mut(&cx.heap, self.0).get_or_insert_default())
    }

    /// The shape whose word on a key is final: this one if unique, else the one that added the key.
    fn owner_of(self, key: Key) -> Shape {
        let Some((position, _)) = self.find_position(key).filter(|_| !self.is_unique) else { return self };
        let ancestors = std::iter::successors(Some(self), |shape| shape.parent);
        ancestors.take_while(|shape| shape.count as usize > position).last().unwrap_or(self)
    }

    /// A fuse that pops before the type or history of a property changes. On a unique shape, it pops
    /// too before the key is added, deleted or redefined, the prototype is changed, or a value that
    /// is not `MUTATED` is overwritten.
    pub fn watch(self, cx: &Cx, key: Key) -> Rc<Fuse> {
        self.owner_of(key).with_rare(cx, |Rare { watches, .. }| {
            // A prototype is watched for the keys that it lacks too, and those have no bound.
            if watches.len() == watches.capacity() {
                watches.retain(|_, fuse| fuse.is_needed());
                watches.reserve(watches.len());
            }
            watches.entry(key.hash()).or_default().clone()
        })
    }

    /// A fuse that pops before any object leaves this shared shape, unless one has.
    pub fn stability(self, cx: &Cx) -> Option<Rc<Fuse>> {
        (!self.was_left.get())
            .then(|| self.with_rare(cx, |rare| rare.stability.get_or_insert_default().clone()))
    }

    /// Comes before an object first gets another shape, or a transition to one is made.
    #[inline]
    pub(crate) fn leave(self, cx: &Cx) {
        if !self.was_left.replace(true) {
            let fuse = self.rare.borrow().as_ref().and_then(|rare| rare.stability.clone());
            if let Some(fuse) = fuse {
                fuse.pop(cx, Breach::Shape(Change::Reshaped, self));
            }
        }
    }

    /// Whether no object can have this shape again, since all that could lead to one is dead so far.
    pub(crate) fn is_extinct(self, tracer: &Tracer<'_>) -> bool {
        if self.is_unique {
            return !tracer.is_live(self.0.erase());
        }
        self.prototype().is_some_and(|prototype| !tracer.is_live(prototype.0.erase()))
    }

    /// How many keys have a watch, needed or not.
    pub fn watch_count(self) -> usize {
        self.rare.borrow().as_ref().map_or(0, |rare| rare.watches.len())
    }

    pub(crate) fn is_watched(self, key: Key) -> bool {
        self.rare.borrow().as_ref().is_some_and(|rare| rare.watches.contains_key(&key.hash()))
    }

    /// Tells whatever assumed something about this key that it no longer holds.
    pub(crate) fn notify(self, cx: &Cx, key: Key, change: Change) {
        if self.is_unique {
            self.forget_lookups(cx, Some(key));
            self.forget_enumeration(cx);
        }
        if self.is_watched(key)
            && let Some(fuse) = self.with_rare(cx, |rare| rare.watches.remove(&key.hash()))
        {
            fuse.pop(cx, Breach::Key(change, self, key));
        }
    }

    /// Records a new type or history for a property; on a unique shape, new attributes too.
    pub(crate) fn update(self, cx: &Cx, property: Property) {
        let Some((position, old)) = self.find_position(property.key) else { return };
        let change = if old.attributes != property.attributes && property.history.contains(History::ORIGINAL)
        {
            Change::Reconfigured
        } else if old.ty != property.ty
            && (old.history, old.attributes) == (property.history, property.attributes)
        {
            Change::Widened(old.ty)
        } else {
            Change::Overwritten
        };
        let owner = self.owner_of(property.key);
        owner.notify(cx, property.key, change);
        owner.for_each_descendant(|shape| shape.table.borrow_mut().replace(position, property));
    }
}

impl Trace for ShapeData {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.prototype.trace(tracer);
        self.table.trace(tracer);
        self.parent.trace(tracer);
        if let Some(rare) = &*self.rare.borrow() {
            rare.roots.trace(tracer);
            rare.realm.trace(tracer);
            for value in rare.originals.as_flattened() {
                value.trace(tracer);
            }
            for keys in [&rare.enumeration, &rare.own_names].into_iter().flatten() {
                keys.trace(tracer);
            }
        }
    }
}

impl Trace for Shape {
    #[inline]
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.0.trace(tracer);
    }
}

/// Shows the keys, as in `{x, y}`.
impl std::fmt::Debug for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const SHOWN: usize = 6;
        if self.class() != Class::Ordinary {
            write!(f, "{:?}", self.class())?;
        }
        if self.is_unique {
            return f.write_str("{unique}");
        }
        let keys: Vec<_> = self.properties().take(SHOWN).map(|property| property.key.to_string()).collect();
        write!(f, "{{{}{}}}", keys.join(", "), if self.count as usize > SHOWN { ", …" } else { "" })
    }
}

/// The shapes that have transitions, whose dead children a major collection must unlink.
#[derive(Default)]
pub(crate) struct Shapes {
    parents: RefCell<Vec<Shape>>,
    /// The root shapes that have no prototype to hold them.
    pub orphans: RefCell<Vec<Shape>>,
}

impl Trace for Shapes {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.orphans.trace(tracer);
    }
}

impl Shapes {
    pub fn sweep(&self, tracer: &Tracer<'_>) {
        let is_live = |shape: &Shape| tracer.is_live(shape.0.erase());
        self.parents.borrow_mut().retain(|parent| {
            is_live(parent) && {
                let mut children = parent.transitions.borrow_mut();
                children.retain(|child| is_live(&child.shape));
                !children.is_empty()
            }
        });
    }
}

colobus_persist::persist!(struct Rare { roots, realm, enumeration, watches, stability; enumerated_in, own_names, originals });
colobus_persist::persist!(struct ShapeData { inline_used, out_of_line_used, inline_capacity, count, layout, is_unique, is_prototype, was_left, slack_countdown, indices, prototype, table, parent, transitions, rare; id, cached_in, consulted_in });
crate::saved!(RefCell<PropertyTable>);
crate::saved!(ShapeData, |shape, cx| {
    shape.id.set(cx.heap.id_of(shape.erase()));
    cx.shapes.parents.borrow_mut().extend((!shape.transitions.borrow().is_empty()).then_some(Shape(shape)));
});
