//! Passing over sixteen bytes of text at a time.

use colobus_regexp::ir::Bitmap;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8X16, I16X8, I64};
use cranelift_codegen::ir::{InstBuilder, Type, Value};

use super::Translator;
use super::emit::ACCESS;
use super::text::latin1_ranges;

const VECTOR_BYTES: usize = 16;
/// Each range costs three instructions. Past this many, a table and one unit at a time is as quick.
const MAX_RANGES: usize = 5;

/// The code units at which to stop, as sorted ranges.
pub struct Stops(Vec<(u32, u32)>);

impl Stops {
    /// Those Latin-1 units that are in the set, or that are not.
    pub fn latin1(set: &Bitmap, are_members: bool) -> Stops {
        Stops(latin1_ranges(set, are_members))
    }

    /// Adds units above any so far.
    pub fn add(&mut self, first: u32, last: u32) {
        match self.0.last_mut() {
            _ if first > last => {}
            Some(highest) if highest.1 + 1 >= first => highest.1 = last,
            _ => self.0.push((first, last)),
        }
    }

    /// The ranges of all the other units up to `max`.
    fn complement(&self, max: u32) -> Vec<(u32, u32)> {
        let starts = [0].into_iter().chain(self.0.iter().map(|range| range.1 + 1));
        let ends = self.0.iter().map(|range| range.0).chain([max + 1]);
        starts.zip(ends).filter(|(start, end)| start < end).map(|(start, end)| (start, end - 1)).collect()
    }
}

impl Translator<'_, '_> {
    fn lanes(&self) -> Type {
        if self.is_wide { I16X8 } else { I8X16 }
    }

    fn splat(&mut self, unit: u32) -> Value {
        let lanes = self.lanes();
        let bytes = unit.to_le_bytes();
        let bytes: Vec<u8> = bytes[..lanes.lane_type().bytes() as usize].repeat(lanes.lane_count() as usize);
        let constant = self.builder.func.dfg.constants.insert(bytes.into());
        self.builder.ins().vconst(lanes, constant)
    }

    /// All ones in each lane whose unit is in the range.
    fn lanes_within(&mut self, units: Value, (first, last): (u32, u32)) -> Value {
        if first == last {
            let wanted = self.splat(first);
            return self.builder.ins().icmp(IntCC::Equal, units, wanted);
        }
        // Moves the range to the bottom of the signed numbers, which the processor can compare.
        let least: u32 = 1 << (self.lanes().lane_bits() - 1);
        let shift = self.splat(least.wrapping_sub(first));
        let bound = self.splat(least + last - first + 1);
        let shifted = self.builder.ins().iadd(units, shift);
        self.builder.ins().icmp(IntCC::SignedGreaterThan, bound, shifted)
    }

    /// Gives a position from `start` on with no stop before it. It is the first stop, unless that is
    /// too near the end of the text or too costly to look for.
    pub(super) fn skip_to(&mut self, stops: &Stops, start: Value) -> Value {
        let lanes = self.lanes();
        let others = stops.complement((1 << lanes.lane_bits()) - 1);
        let (ranges, is_inverted) =
            if others.len() < stops.0.len() { (&others, true) } else { (&stops.0, false) };
        if ranges.is_empty() || ranges.len() > MAX_RANGES {
            return start;
        }
        let [head, found, done] = self.new_blocks();
        let cursor = self.builder.declare_var(I64);
        self.builder.def_var(cursor, start);
        self.fall_into(head);
        let position = self.builder.use_var(cursor);
        let next = self.add(position, VECTOR_BYTES as u32 / lanes.lane_type().bytes());
        self.leave_if(IntCC::UnsignedGreaterThan, next, self.length, done);
        let address = self.address_of(position);
        let units = self.builder.ins().load(lanes, ACCESS, address, 0);
        let mut within = self.lanes_within(units, ranges[0]);
        for &range in &ranges[1..] {
            let more = self.lanes_within(units, range);
            within = self.builder.ins().bor(within, more);
        }
        let mut mask = self.builder.ins().vhigh_bits(I64, within);
        if is_inverted {
            let all = self.constant((1 << lanes.lane_count()) - 1);
            mask = self.builder.ins().bxor(mask, all);
        }
        self.builder.def_var(cursor, next);
        self.branch(mask, found, head);

        self.enter(found);
        let offset = self.builder.ins().ctz(mask);
        let stop = self.builder.ins().iadd(position, offset);
        self.builder.def_var(cursor, stop);
        self.fall_into(done);
        self.builder.use_var(cursor)
    }
}
