//! CacheIR: what an inline cache saw, written as a short program of guards and then an action.
//!
//! # The problem
//!
//! `p.x` can read a slot, call a getter, search prototypes or enter a proxy, but any one site nearly always
//! does the same thing. Baseline code wants a quick path for that case, and the optimizer wants to know what
//! it was. If each worked the cases out for itself, every rule of the language would be written twice more,
//! and the two could disagree.
//!
//! # The design
//!
//! One place decides. When a site misses, a *generator* in `vm/src/ic/attach` looks at the operands, and writes
//! what must be checked and what to do then. The result is a *stub*, which joins the site's chain. The op's
//! runtime function still gives this first answer, so a generator that sees something strange can write nothing.
//!
//! A stub is a [`Program`] and a few words of data. Whatever differs between otherwise equal cases (a shape, an
//! offset, a function) is a [`Field`] of the data. So equal programs share machine code, attaching a stub
//! patches none, and the collector finds what a stub holds from the kinds of its fields.
//!
//! A program is straight-line, over boxed values. Baseline code runs it, and goes on to the next stub when it
//! fails. The optimizer transpiles it into MIR, with the fields as constants, and so needs no rules of its own
//! about properties or calls. `--dump=cacheir` prints it. `ops.yaml` declares the ops, and each compiler must
//! have a method for every row.
//!
//! What is costly to check and seldom changes is not checked. A stub that reads a method from a prototype
//! depends on a *fuse* for it, and is unlinked when that pops. A site that has met too many shapes gets one stub
//! that asks a runtime-wide cache instead.
//!
//! # An example
//!
//! `function x(p) { return p.x }`, after calls with `{ x, y }` and with `{ z, x }`, has two stubs:
//!
//! ```text
//! GuardShape v0, {x, y}                        GuardShape v0, {z, x}
//! v1 = LoadSlot v0, is_inline=true, +16        v1 = LoadSlot v0, is_inline=true, +24
//! Return v1                                    Return v1
//! ```
//!
//! They are one program, and so one piece of machine code, with two sets of data. In optimized code they become
//! a branch on the shape and two loads. A third shape bails out, misses in baseline code, and adds a third stub.
//!
//! # What must stay true
//!
//! - Guards and fuses together imply that the action does what the runtime function would. A generator may
//!   rely on nothing else that it saw.
//! - No op fails after one with an effect, since failing hands the same inputs to the next stub.
//! - A stub is freed when it is unlinked, even while it runs, so no op reads a field after one that can run
//!   JavaScript.
//! - A program holds no pointer to the heap. Stubs of every realm share it, and the compile thread reads it.
//! - A program fits [`Id::LIMIT`] values and [`Field::LIMIT`] fields, or it is dropped. See [`Writer::fits`].

#[expect(clippy::too_many_arguments, reason = "a method takes the whole of its row")]
mod generated;
mod program;

pub use generated::*;
pub use program::{Field, FieldKind, Id, Program, Slot, Writer};
