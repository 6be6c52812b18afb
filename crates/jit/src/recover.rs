//! Reading a snapshot, and running its recover instructions, which redo the nodes that only bailouts needed.

use colobus_abi::BigIntOp;
use colobus_lir::snapshot::{Exit, Location, Recover, Snapshot, Source};
use colobus_masm::Registers;
use colobus_mir::{Primitive, Remake, Repr};
use colobus_vm::{BigInt, Cx, Frame, GcVec, Value, ops};
use smallvec::SmallVec;

/// The operands of an exit, where the optimized code has them.
#[derive(Clone, Copy)]
pub(crate) struct Stored<'a> {
    pub frame: Frame,
    /// A frame that is in a call has none.
    pub registers: Option<&'a Registers>,
    pub exit: &'a Exit,
}

impl Stored<'_> {
    /// `None` for what has to be made.
    #[inline]
    fn word(self, source: Source) -> Option<(u64, Repr)> {
        let registers = || self.registers.expect("a call leaves nothing in registers");
        Some(match source {
            Source::Constant(bytes, repr) => (u64::from_ne_bytes(bytes), repr),
            Source::Slot(slot, repr) => (self.frame.word(slot), repr),
            Source::Cell(_) | Source::Recovered(_) => return None,
            Source::Operand(index, repr) => match self.exit.locations[index as usize] {
                Location::General(register) => (registers().general[usize::from(register)], repr),
                Location::Float(register) => (registers().floats[usize::from(register)], repr),
                Location::Slot(slot) => (self.frame.word(slot), repr),
            },
        })
    }

    #[inline]
    pub fn value(self, source: Source) -> Option<Value> {
        self.word(source).map(boxed)
    }
}

fn boxed(word: (u64, Repr)) -> Value {
    match word {
        (bits, Repr::Int32) => Value::int32(bits as i32),
        (bits, Repr::Double) => Value::number(f64::from_bits(bits)),
        (bits, Repr::Boolean) => (bits != 0).into(),
        // SAFETY: the word is a value, which the optimized frame or its code has kept alive.
        (bits, _) => unsafe { Value::from_bits(bits) },
    }
}

/// Finds the values of a snapshot.
pub(crate) struct Reader<'a> {
    cx: &'a Cx,
    stored: Stored<'a>,
    /// The cells that were not made, and then the results of the recover instructions.
    pub made: GcVec,
    cell_count: usize,
}

impl<'a> Reader<'a> {
    /// `earlier` is what another reader made for this very frame and exit.
    pub fn new(cx: &'a Cx, stored: Stored<'a>, snapshot: &Snapshot, earlier: Option<GcVec>) -> Self {
        let mut reader = Reader { cx, stored, made: GcVec::new(cx), cell_count: snapshot.cells.len() };
        match earlier {
            Some(made) => reader.made = made,
            None => reader.make(snapshot),
        }
        reader
    }

    fn word(&self, source: Source) -> (u64, Repr) {
        match source {
            Source::Cell(index) => (self.made[index as usize].bits(), Repr::Value),
            Source::Recovered(index) => (self.made[self.cell_count + index as usize].bits(), Repr::Value),
            _ => self.stored.word(source).expect("nothing else has to be made"),
        }
    }

    pub fn value(&self, source: Source) -> Value {
        boxed(self.word(source))
    }

    fn values(&self, sources: &[Source]) -> GcVec {
        let mut values = GcVec::new(self.cx);
        for &source in sources {
            values.push_modest(self.cx, self.value(source));
        }
        values
    }

    fn compute(&self, Recover { op, inputs }: &Recover) -> Value {
        let primitive =
            |value: Value| value.as_number().map_or(Primitive::Boolean(value.is_truthy()), Primitive::Number);
        let inputs: SmallVec<[_; 2]> = inputs.iter().map(|&input| primitive(self.value(input))).collect();
        match op.evaluate(&inputs).expect("only a recoverable op is left to a bailout") {
            Primitive::Number(number) => Value::number(number),
            Primitive::Boolean(flag) => flag.into(),
        }
    }

    /// The bits that a cell holds for a value of this representation.
    fn held(&self, source: Source, repr: Repr) -> u64 {
        match (source, repr) {
            (_, Repr::Value) => self.value(source).bits(),
            // What is recovered comes boxed.
            (Source::Recovered(_), Repr::Double) => {
                self.value(source).as_number().expect("a double is recovered as a number").to_bits()
            }
            _ => self.word(source).0,
        }
    }

    /// Makes all that the optimized code did not. Cells may hold each other, so they are filled in last.
    fn make(&mut self, snapshot: &Snapshot) {
        let cx = self.cx;
        for cell in &snapshot.cells {
            self.made.push_modest(cx, cx.blank_cell(cell.size as usize));
        }
        for recover in &snapshot.recovers {
            let value = self.remake(recover.op, &recover.inputs).unwrap_or_else(|| self.compute(recover));
            self.made.push_modest(cx, value);
        }
        for (&blank, cell) in self.made.iter().zip(&snapshot.cells) {
            let words = cell.words.iter().map(|&(word, repr)| self.held(word, repr));
            // SAFETY: the words are those with which the optimized code would have made a cell of this size.
            unsafe { cx.fill_cell(blank, words) };
        }
    }
}

impl Remake for Reader<'_> {
    type Input = Source;
    type Output = Value;

    fn new_big_int(&self, inputs: &[Source], is_signed: bool) -> Value {
        let word = self.word(inputs[0]).0;
        BigInt::from_i128(self.cx, if is_signed { (word as i64).into() } else { word.into() }).into()
    }

    fn short_big_int_arith(&self, inputs: &[Source], op: BigIntOp, _: u8) -> Value {
        let [lhs, rhs] = [0, 1].map(|index| self.value(inputs[index]).as_bigint().expect("it was guarded"));
        // Short BigInts are far from the limit on size.
        self.cx.shielded(|| lhs.apply(self.cx, op, rhs)).into()
    }

    fn new_tuple(&self, inputs: &[Source]) -> Value {
        self.cx.shielded(|| ops::new_tuple(self.cx, &self.values(inputs))).into()
    }

    fn new_record(&self, inputs: &[Source]) -> Value {
        self.cx
            .shielded(|| ops::new_record(self.cx, self.value(inputs[0]), &self.values(&inputs[1..])))
            .into()
    }

    fn replace_field(&self, inputs: &[Source], position: u32) -> Value {
        let record = self.value(inputs[0]);
        let value = self.value(inputs[2]);
        self.cx.shielded(|| ops::replace_field(self.cx, record, position as usize, value)).into()
    }

    fn new_arguments(&self, inputs: &[Source], is_strict: bool, is_inlined: bool) -> Value {
        let given = self.values(&inputs[1..]);
        let args = if is_inlined { &given } else { self.stored.frame.arguments() };
        ops::new_arguments(self.cx, self.value(inputs[0]), is_strict, args).into()
    }
}
