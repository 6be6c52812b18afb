//! Loads and stores. A pass reads memory as it was at the pass's start, and keeps what it stores until its end.

use colobus_abi::value::INT32_TAG;
use colobus_abi::{BigIntOp, Bitwise, Class, Compare, Scalar, Types, VectorOp, layout};

use super::linear::Linear;
use super::program::Mask;
use super::{Lanes, Vectorizer};
use crate::kernel::{Place, Vector};
use crate::{Area, Op, Repr, Test, Type, Value};

/// Each pair of slots may need a test.
const MAX_SLOTS: usize = 24;
/// Bytes whose index moves by this much are loaded and stored a word at a time, as the channels of a pixel are.
const PIXEL: i64 = 4;

/// Elements whose indices differ only by constants.
#[derive(Clone, PartialEq, Eq)]
struct Stream {
    /// A typed array or a list.
    holder: Value,
    area: Area,
    /// `None` for boxed int32s.
    scalar: Option<Scalar>,
    /// Its offset is zero.
    index: Linear,
}

/// One element of each turn.
#[derive(Clone, Copy)]
struct Slot {
    stream: usize,
    offset: i64,
    /// Its bits, once it has been stored to.
    stored: Option<Lanes>,
    /// Counted in accesses.
    last_load: Option<usize>,
    first_store: Option<usize>,
}

#[derive(Default)]
pub struct Memory {
    streams: Vec<Stream>,
    slots: Vec<Slot>,
    accesses: usize,
}

impl Stream {
    fn size(&self) -> i64 {
        self.scalar.map_or(8, |scalar| scalar.size() as i64)
    }

    /// The bytes from one turn's element to the next one's.
    fn stride(&self) -> i64 {
        self.size() * self.index.step
    }

    fn has_pixels(&self) -> bool {
        self.index.step == PIXEL
    }
}

impl Slot {
    /// The offset of the element, or of the pixel that it is in.
    fn start(self, stream: &Stream) -> i64 {
        if stream.has_pixels() { self.offset & -PIXEL } else { self.offset }
    }
}

impl Vectorizer<'_, '_> {
    /// The slot of an access. Its bounds are tested here, since `ranges` may have removed its own check.
    fn slot(&mut self, op: Op, inputs: &[Value]) -> Option<usize> {
        let (holder, area, scalar) = match op {
            Op::LoadScalar { scalar, swaps: false, .. } | Op::StoreScalar { scalar, swaps: false } => {
                // The address in a DataView or a resizable buffer is computed.
                let is_plain = match self.graph.definition(inputs[0]).0 {
                    Op::Load { offset, .. } => offset == layout::SCALAR_DATA,
                    Op::Constant { bits, .. } => {
                        self.known_field(inputs[2], layout::SCALAR_DATA) == Some(bits)
                    }
                    _ => false,
                };
                if !is_plain || scalar.is_bigint() || scalar == Scalar::Float16 {
                    return None;
                }
                (inputs[2], Area::SCALAR, Some(scalar))
            }
            Op::LoadElement { area, .. } | Op::StoreElement { area, .. } => {
                (inputs[0], area, (area == Area::DOUBLE_ELEMENT).then_some(Scalar::Float64))
            }
            _ => return None,
        };
        let index = self.linear(inputs[1])?;
        let offset = index.offset;
        if !self.is_invariant(holder) || !self.is_invariant(inputs[0]) {
            return None;
        }
        let stream =
            Stream { holder: self.graph.origin(holder), area, scalar, index: Linear { offset: 0, ..index } };
        if stream.index.step > 1 && !(stream.has_pixels() && stream.size() == 1) {
            return None;
        }
        let Memory { streams, slots, accesses } = &mut self.memory;
        *accesses += 1;
        let number = streams.iter().position(|known| *known == stream).unwrap_or_else(|| {
            streams.push(stream.clone());
            streams.len() - 1
        });
        if let Some(known) = slots.iter().position(|slot| (slot.stream, slot.offset) == (number, offset)) {
            return Some(known);
        }
        let slot = Slot { stream: number, offset, stored: None, last_load: None, first_store: None };
        slots.push(slot);
        let length = self.length(&stream);
        for offset in [slot.start(&stream), slot.start(&stream) + (stream.index.step - 1).max(0)] {
            self.note_range(&Linear { offset, ..stream.index.clone() }, Some(length));
        }
        Some(self.memory.slots.len() - 1).filter(|&slot| slot < MAX_SLOTS)
    }

    fn known_field(&self, cell: Value, offset: i32) -> Option<u64> {
        self.graph.facts().words.get(&(self.graph.bits(cell)?, offset)).copied()
    }

    /// A word of a cell, which the loop does not change.
    fn field(&mut self, cell: Value, offset: i32, ty: Type) -> Value {
        match self.known_field(cell, offset) {
            Some(word) if ty == Type::INT32 => self.graph.int32(word as i32),
            Some(word) if ty == Type::RAW => self.graph.raw(word),
            _ => self.compute(Op::Load { offset, area: Area::ALL, ty }, &[cell]),
        }
    }

    fn length(&mut self, stream: &Stream) -> Value {
        let offset = if stream.area == Area::SCALAR { layout::SCALAR_LENGTH } else { layout::LIST_LEN };
        self.field(stream.holder, offset, Type::INT32)
    }

    fn pointer(&mut self, stream: &Stream) -> Value {
        let elements = if stream.area == Area::SCALAR {
            self.field(stream.holder, layout::SCALAR_DATA, Type::RAW)
        } else {
            self.compute(Op::FirstItem, &[stream.holder])
        };
        let index = self.first_value(&stream.index.terms, 0);
        self.add_scaled(elements, index, stream.size())
    }

    /// One for each stream.
    pub(super) fn pointers(&mut self) -> Vec<Value> {
        self.memory.streams.clone().iter().map(|stream| self.pointer(stream)).collect()
    }

    /// Where a slot's first vector is, and for 64 bits its second.
    fn places(&self, slot: Slot) -> [Place; 2] {
        let stream = &self.memory.streams[slot.stream];
        let first = Place {
            pointer: slot.stream,
            stride: stream.stride() as u8,
            offset: (slot.start(stream) * stream.size()) as i32,
            size: stream.stride().min(4) as u8,
        };
        [first, Place { offset: first.offset + i32::from(self.graph.capture.vector_lanes) * 4, ..first }]
    }

    /// A slot's bits at this point of the turn, with zero extension.
    fn bits(&mut self, slot: Slot) -> Lanes {
        let places = self.places(slot);
        let stream = &self.memory.streams[slot.stream];
        if let Some(stored) = slot.stored {
            stored
        } else if stream.size() == 8 {
            Lanes::Doubles(places.map(|place| self.program.load(place)))
        } else if stream.has_pixels() {
            let pixels = self.program.load(places[0]);
            let lowered = self.shift(Bitwise::Ushr, pixels, (slot.offset & 3) as i32 * 8);
            Lanes::Ints(self.with_int(VectorOp::And, lowered, 0xff))
        } else {
            Lanes::Ints(self.program.load(places[0]))
        }
    }

    pub(super) fn load(&mut self, value: Value, op: Op, inputs: &[Value]) -> Option<Lanes> {
        let slot = self.slot(op, inputs)?;
        self.memory.slots[slot].last_load = Some(self.memory.accesses);
        let slot = self.memory.slots[slot];
        let stream = self.memory.streams[slot.stream].clone();
        if stream.index.step == 0 {
            let index = self.graph.origin(inputs[1]);
            if !self.is_invariant(index) {
                return None;
            }
            let length = self.length(&stream);
            self.require(Test::Below, &[index, length]);
            let element = self.compute(op, &[&[inputs[0], index], &inputs[2..]].concat());
            return self.splat(element);
        }
        Some(match (stream.scalar, self.bits(slot)) {
            (None, Lanes::Doubles(words)) => {
                if self.graph.repr(value) == Repr::Value {
                    if !self.graph.types(value).is_within(Types::INT32 | Types::HOLE) {
                        return None;
                    }
                    let tags = self.program.apply(VectorOp::HighWords, &words);
                    let is_int32 = self.with_int(VectorOp::Equal, tags, (INT32_TAG >> 32) as i32);
                    self.leave_if(Mask::of(is_int32).is(false));
                }
                Lanes::Ints(self.program.apply(VectorOp::LowWords, &words))
            }
            (Some(Scalar::Float32), Lanes::Ints(singles)) => self.widen_singles(value, singles),
            (Some(Scalar::Int8 | Scalar::Int16), Lanes::Ints(bits)) => {
                let unused = 32 - stream.size() as i32 * 8;
                let raised = self.shift(Bitwise::Shl, bits, unused);
                Lanes::Ints(self.shift(Bitwise::Shr, raised, unused))
            }
            (_, lanes) => lanes,
        })
    }

    pub(super) fn store(&mut self, op: Op, inputs: &[Value]) -> Option<()> {
        let index = self.slot(op, inputs)?;
        let slot = self.memory.slots[index];
        let stream = self.memory.streams[slot.stream].clone();
        let value = inputs[inputs.len() - 1];
        let mut bits = match (stream.scalar, self.operand(value)?) {
            _ if stream.index.step == 0 => return None,
            (None, Lanes::Ints(ints)) => {
                let words = self.program.widen(VectorOp::ZeroExtend, ints);
                Lanes::Doubles(self.with_word(VectorOp::Or, words, INT32_TAG))
            }
            (Some(Scalar::Float32), Lanes::Doubles(_)) => {
                let singles = self.rounded_to_singles(value)?;
                let magnitudes = self.with_int(VectorOp::And, singles, i32::MAX);
                let is_nan = self.with_int(VectorOp::Greater, magnitudes, f32::INFINITY.to_bits() as i32);
                self.leave_if(Mask::of(is_nan));
                Lanes::Ints(singles)
            }
            (Some(_), Lanes::Doubles(doubles)) => {
                self.leave_if_nan(doubles);
                Lanes::Doubles(doubles)
            }
            (Some(Scalar::Uint8Clamped | Scalar::Int32 | Scalar::Uint32), Lanes::Ints(ints)) => {
                Lanes::Ints(ints)
            }
            (Some(_), Lanes::Ints(ints)) => {
                Lanes::Ints(self.with_int(VectorOp::And, ints, (1 << (stream.size() * 8)) - 1))
            }
            _ => return None,
        };
        if let Some(mask) = self.mask {
            self.require_unshared(&stream);
            let old = self.bits(slot);
            bits = self.select(mask, bits, old)?;
        }
        let slot = &mut self.memory.slots[index];
        slot.stored = Some(bits);
        slot.first_store.get_or_insert(self.memory.accesses);
        Some(())
    }

    /// For a store that writes back what the loop leaves alone, which another thread could have changed meanwhile.
    fn require_unshared(&mut self, stream: &Stream) {
        if stream.area == Area::SCALAR {
            let buffer = self.field(stream.holder, layout::SCALAR_BUFFER, Type::OBJECT);
            self.require(Test::Class(Class::ArrayBuffer), &[buffer]);
        }
    }

    pub(super) fn make_stores(&mut self) -> Option<()> {
        // Only the length of an array bounds the turns to an int32.
        self.memory.streams.iter().find(|stream| stream.index.step > 0)?;
        let mut stores: Vec<(Place, Vector)> = Vec::new();
        // For each pixel that is stored to, a slot in it and the bits that are.
        let mut pixels: Vec<(Slot, Vector, i32)> = Vec::new();
        for slot in self.memory.slots.clone() {
            let places = self.places(slot);
            match slot.stored {
                Some(Lanes::Ints(bytes)) if self.memory.streams[slot.stream].has_pixels() => {
                    let shift = (slot.offset & 3) as i32 * 8;
                    let raised = self.shift(Bitwise::Shl, bytes, shift);
                    match pixels.iter_mut().find(|pixel| self.places(pixel.0) == places) {
                        Some((_, bits, covered)) => {
                            *bits = self.program.apply(VectorOp::Or, &[*bits, raised]);
                            *covered |= 0xff << shift;
                        }
                        None => pixels.push((slot, raised, 0xff << shift)),
                    }
                }
                Some(Lanes::Ints(bits)) => stores.push((places[0], bits)),
                Some(Lanes::Doubles(words)) => stores.extend(places.into_iter().zip(words)),
                _ => {}
            }
        }
        for (slot, mut bits, covered) in pixels {
            let [place, _] = self.places(slot);
            if covered != -1 {
                self.require_unshared(&self.memory.streams[slot.stream].clone());
                let old = self.program.load(place);
                let kept = self.with_int(VectorOp::And, old, !covered);
                bits = self.program.apply(VectorOp::Or, &[bits, kept]);
            }
            stores.push((place, bits));
        }
        for (place, bits) in stores {
            self.program.store(place, bits);
        }
        Some(())
    }

    pub(super) fn require_no_overlap(&mut self) -> Option<()> {
        let slots = self.memory.slots.clone();
        for (index, &stored) in slots.iter().enumerate().filter(|(_, slot)| slot.stored.is_some()) {
            for (other_index, &other) in slots.iter().enumerate() {
                if other.stored.is_none() || other_index < index {
                    self.require_apart(stored, other)?;
                }
            }
        }
        Some(())
    }

    /// Sees to it that doing a pass's stores last changes nothing for another slot.
    fn require_apart(&mut self, stored: Slot, other: Slot) -> Option<()> {
        let [own, others] = [stored, other].map(|slot| self.memory.streams[slot.stream].clone());
        let offset = stored.start(&own) * own.size() - other.start(&others) * others.size();
        if own.area != others.area || stored.stream == other.stream && offset == 0 {
            return Some(());
        }
        let [ahead, behind] = [&own, &others].map(|stream| self.pointer(stream));
        let apart = if ahead == behind { self.word(0) } else { self.word_op(BigIntOp::Sub, ahead, behind) };
        let distance = self.add_constant(apart, offset);
        // The distance must be at most minus `before`, or at least `after`.
        let (before, after) = if own.stride() == others.stride() {
            let pass = own.stride() * i64::from(self.graph.capture.vector_lanes);
            let is_other_channel =
                own.has_pixels() && others.has_pixels() && stored.offset & 3 != other.offset & 3;
            let may_coincide =
                other.stored.is_none() && (other.last_load < stored.first_store || is_other_channel);
            if may_coincide && (own.has_pixels() || others.has_pixels()) {
                let [mask, zero] = [PIXEL - 1, 0].map(|number| self.word(number));
                let misalignment = self.word_op(BigIntOp::And, distance, mask);
                self.require(Test::Word { op: Compare::Equal, is_signed: false }, &[misalignment, zero]);
            }
            let before = match other.stored {
                Some(_) => pass,
                None if may_coincide => 0,
                None => own.stride(),
            };
            (self.word(before), self.word(pass))
        } else {
            let [before, after] = [&own, &others].map(|stream| {
                let least = self.word(if stream.stride() == 0 { stream.size() } else { 0 });
                self.add_scaled(least, self.setup.turns, stream.stride())
            });
            (before, after)
        };
        let margin = self.add_constant(before, -1);
        let [position, span] = [distance, after].map(|word| self.word_op(BigIntOp::Add, word, margin));
        if let (Some(position), Some(span)) = (self.graph.bits(position), self.graph.bits(span)) {
            return (position >= span).then_some(());
        }
        self.require(Test::Word { op: Compare::GreaterEqual, is_signed: false }, &[position, span]);
        Some(())
    }
}
