//! Range analysis: removes overflow, negative-zero and bounds checks that cannot fail.
//!
//! Each int32 gets an interval from how it is computed. A use narrows that by the comparisons that
//! dominate it, which for a loop's variable are those on every way into the loop's header.

use colobus_abi::{Arith, Bitwise, Compare, Types};

use super::dce::{Need, needs};
use crate::cfg::Cfg;
use crate::{Block, Graph, Op, Repr, Test, Value};

/// How many dominators are searched for a comparison.
const MAX_SEARCH: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Interval {
    pub min: i64,
    pub max: i64,
}

impl Interval {
    pub const INT32: Interval = Interval { min: i32::MIN as i64, max: i32::MAX as i64 };
    pub const UINT32: Interval = Interval { min: 0, max: u32::MAX as i64 };
    const NATURAL: Interval = Interval { min: 0, ..Interval::INT32 };
    /// The integers that doubles hold exactly.
    pub const SAFE: Interval = Interval { min: -(1 << 53), max: 1 << 53 };
    pub const UNKNOWN: Interval = Interval { min: i64::MIN, max: i64::MAX };

    pub fn exactly(value: i64) -> Interval {
        Interval { min: value, max: value }
    }

    fn up_to(max: i64) -> Interval {
        Interval { min: 0, max }
    }

    pub fn is_within(self, other: Interval) -> bool {
        other.min <= self.min && self.max <= other.max
    }

    fn has_zero(self) -> bool {
        Interval::exactly(0).is_within(self)
    }

    fn union(self, other: Interval) -> Interval {
        Interval { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn meet(self, other: Interval) -> Interval {
        Interval { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// What an operator can give, if that is an integer.
    pub fn apply(self, op: Arith, other: Interval) -> Interval {
        let magnitude = |it: Interval| it.max.max(it.min.saturating_neg());
        let combine = match op {
            _ if self == Interval::UNKNOWN || other == Interval::UNKNOWN => return Interval::UNKNOWN,
            Arith::Add => i64::saturating_add,
            Arith::Sub => i64::saturating_sub,
            Arith::Mul => i64::saturating_mul,
            Arith::Div if self.min >= 0 && other.min >= 0 => {
                return Interval::up_to(self.max / other.min.max(1));
            }
            Arith::Div => return Interval { min: -magnitude(self), max: magnitude(self) },
            Arith::Rem => {
                let most = (magnitude(other) - 1).max(0);
                return Interval { min: self.min.clamp(-most, 0), max: self.max.clamp(0, most) };
            }
        };
        let corners = [self.min, self.max]
            .map(|lhs| [other.min, other.max].map(|rhs| Interval::exactly(combine(lhs, rhs))));
        corners.into_iter().flatten().reduce(Interval::union).unwrap_or(self)
    }

    fn bitwise(self, op: Bitwise, other: Interval) -> Interval {
        let count = (other.min == other.max).then_some(other.min & 31);
        match (op, count) {
            (Bitwise::And, _) => {
                let naturals = [self, other].into_iter().filter(|it| it.min >= 0);
                naturals.map(|it| it.max).min().map_or(Interval::INT32, Interval::up_to)
            }
            (Bitwise::Or | Bitwise::Xor, _) if self.min >= 0 && other.min >= 0 => {
                Interval::up_to((self.max.max(other.max) as u64 + 1).next_power_of_two() as i64 - 1)
            }
            (Bitwise::Shl, Some(count)) => Interval { min: self.min << count, max: self.max << count },
            (Bitwise::Shr, Some(count)) => Interval { min: self.min >> count, max: self.max >> count },
            (Bitwise::Shr, None) => self.union(Interval::exactly(0)),
            (Bitwise::Ushr, _) if self.min >= 0 => Interval::up_to(self.max >> count.unwrap_or(0)),
            (Bitwise::Ushr, Some(count)) => Interval::up_to(Interval::UINT32.max >> count),
            _ => Interval::INT32,
        }
    }
}

pub(super) struct Ranges {
    cfg: Cfg,
    intervals: Vec<Interval>,
}

impl Ranges {
    pub fn new(graph: &Graph<'_>) -> Ranges {
        let mut ranges =
            Ranges { cfg: Cfg::new(graph), intervals: vec![Interval::INT32; graph.node_count()] };
        for &block in &graph.order {
            let values = graph[block].params.iter().chain(&graph[block].nodes).enumerate();
            for (index, &value) in values.filter(|&(_, &value)| graph.repr(value) == Repr::Int32) {
                let interval = match graph[value].op {
                    Op::Phi => ranges.of_parameter(graph, block, index),
                    _ => ranges.of_node(graph, block, value),
                };
                let is_sound = interval.is_within(Interval::INT32) && interval.min <= interval.max;
                ranges.intervals[value.index()] = if is_sound { interval } else { Interval::INT32 };
            }
        }
        ranges
    }

    pub fn of(&self, graph: &Graph<'_>, value: Value) -> Interval {
        let computed = || self.intervals.get(value.index()).copied().unwrap_or(Interval::INT32);
        graph.as_int32(value).map_or_else(computed, |int| Interval::exactly(int.into()))
    }

    /// The comparisons `value op other` that hold in a block.
    fn comparisons<'a>(
        &'a self,
        graph: &'a Graph<'_>,
        value: Value,
        block: Block,
    ) -> impl Iterator<Item = (Compare, Value)> + 'a {
        let value = graph.origin(value);
        let after_definition = move |block: &Block| Some(*block) != graph[value].block;
        self.cfg.dominators(block).take_while(after_definition).take(MAX_SEARCH).filter_map(move |block| {
            let &[from] = &graph[block].predecessors[..] else { return None };
            let branch = &graph[graph.end(from)];
            let Op::Branch { test: Test::Int32(compare) } = branch.op else { return None };
            let compare = if graph[from].successors[0] == block { compare } else { compare.negated()? };
            let [lhs, rhs] = [0, 1].map(|index| graph.origin(branch.inputs[index]));
            (lhs == value).then_some((compare, rhs)).or((rhs == value).then_some((compare.swapped(), lhs)))
        })
    }

    pub fn at(&self, graph: &Graph<'_>, value: Value, block: Block) -> Interval {
        self.comparisons(graph, value, block).fold(self.of(graph, value), |interval, (compare, other)| {
            let other = self.of(graph, other);
            let all = Interval::INT32;
            interval.meet(match compare {
                Compare::Equal => other,
                Compare::Less => Interval { max: other.max - 1, ..all },
                Compare::LessEqual => Interval { max: other.max, ..all },
                Compare::Greater => Interval { min: other.min + 1, ..all },
                Compare::GreaterEqual => Interval { min: other.min, ..all },
            })
        })
    }

    fn of_parameter(&self, graph: &Graph<'_>, block: Block, index: usize) -> Interval {
        let param = graph[block].params[index];
        let ways = graph[block].predecessors.iter().zip(graph.incoming(block, index));
        let mut all = ways.map(|(&from, argument)| (from, argument, self.at(graph, argument, from)));
        let Some((.., first)) = all.next() else { return Interval::INT32 };
        all.fold(first, |interval, (from, argument, next)| {
            // A variable that is only ever stepped one way, without overflow, never passes where it began.
            let step = match graph.definition(argument) {
                (Op::Int32Arith { op: op @ (Arith::Add | Arith::Sub), .. }, &[lhs, rhs])
                    if graph.origin(lhs) == param && !self.cfg.precedes(from, block) =>
                {
                    graph.as_int32(rhs).map(|step| (step > 0) == (op == Arith::Add))
                }
                _ => None,
            };
            match step {
                Some(true) => Interval { min: first.min, ..interval.union(next) },
                Some(false) => Interval { max: first.max, ..interval.union(next) },
                None => interval.union(next),
            }
        })
    }

    fn of_node(&self, graph: &Graph<'_>, block: Block, value: Value) -> Interval {
        let inputs = &graph[value].inputs;
        let input = |index: usize| self.of(graph, inputs[index]);
        // A node may move no further than its operands allow, and is not moved after this pass.
        let narrowed = |index: usize| self.at(graph, inputs[index], block);
        match graph[value].op {
            Op::Guard { test: Test::Below, sense: true } if input(1).min >= 0 => {
                input(0).meet(Interval::up_to(input(1).max - 1))
            }
            Op::Guard { .. } | Op::Refine { .. } => input(0),
            Op::Int32Arith { op, .. } => narrowed(0).apply(op, narrowed(1)).meet(Interval::INT32),
            Op::WrappingArith { op, is_unsigned: false } => narrowed(0).apply(op, narrowed(1)),
            Op::Bitwise { op } => input(0).bitwise(op, input(1)),
            Op::Int32MinMax { is_max: true } => {
                Interval { min: input(0).min.max(input(1).min), ..input(0).union(input(1)) }
            }
            Op::Int32MinMax { .. } => {
                Interval { max: input(0).max.min(input(1).max), ..input(0).union(input(1)) }
            }
            Op::Int32Abs | Op::Uint32ToInt32 => Interval::NATURAL,
            _ => graph
                .plain_range(value)
                .map_or(Interval::INT32, |(min, max)| Interval { min: min.into(), max: max.into() }),
        }
    }

    /// Whether a comparison shows a value to be less than a bound.
    fn is_less(&self, graph: &Graph<'_>, value: Value, bound: Value, block: Block) -> bool {
        let is_compared = |value, block| {
            self.comparisons(graph, value, block).any(|it| it == (Compare::Less, graph.origin(bound)))
        };
        let origin = graph.origin(value);
        let on_every_way = |header: Block| {
            let index = graph[header].params.iter().position(|&param| param == origin);
            let is_earlier =
                graph[graph.origin(bound)].block.is_none_or(|home| self.cfg.precedes(home, header));
            index.is_some_and(|index| {
                is_earlier
                    && graph.incoming(header, index).zip(&graph[header].predecessors).all(
                        |(argument, &from)| {
                            is_compared(argument, from)
                                || self.at(graph, argument, from).max < self.at(graph, bound, from).min
                        },
                    )
            })
        };
        is_compared(value, block) || graph[origin].block.is_some_and(on_every_way)
    }

    /// A node that does the same as this one, with fewer checks.
    fn relaxed(&self, graph: &Graph<'_>, block: Block, value: Value) -> Option<Op> {
        let inputs = &graph[value].inputs;
        let input = |index: usize| self.at(graph, inputs[index], block);
        let is_needless = |holds: bool| holds.then_some(Op::Refine { types: Types::ANY });
        let unchecked = |op| Op::WrappingArith { op, is_unsigned: false };
        match graph[value].op {
            Op::Int32Arith { op, ignores_sign } => {
                let (lhs, rhs) = (input(0), input(1));
                let keeps_sign =
                    ignores_sign || !(lhs.has_zero() && rhs.min < 0 || rhs.has_zero() && lhs.min < 0);
                let fits = lhs.apply(op, rhs).is_within(Interval::INT32);
                match op {
                    Arith::Add | Arith::Sub => fits.then_some(unchecked(op)),
                    Arith::Mul if fits && keeps_sign => Some(unchecked(op)),
                    Arith::Mul => Some(Op::Int32Arith { op, ignores_sign: keeps_sign }),
                    Arith::Rem => {
                        (lhs.min >= 0 && rhs.min > 0).then_some(Op::WrappingArith { op, is_unsigned: true })
                    }
                    Arith::Div => None,
                }
            }
            Op::WrappingArith { op: op @ (Arith::Div | Arith::Rem), .. }
                if input(0).min >= 0 && input(1).min >= 0 =>
            {
                Some(Op::WrappingArith { op, is_unsigned: true })
            }
            Op::Bitwise { op } => is_needless(op.is_identity(graph.as_int32(inputs[1])?)),
            Op::Int32MinMax { is_max: true } => is_needless(input(0).min >= input(1).max),
            Op::Int32MinMax { is_max: false } => is_needless(input(0).max <= input(1).min),
            Op::Uint32ToInt32 | Op::Int32Abs => is_needless(input(0).min >= 0),
            Op::Guard { test: Test::Below, sense: true } => is_needless(
                input(0).min >= 0
                    && (input(0).max < input(1).min || self.is_less(graph, inputs[0], inputs[1], block)),
            ),
            Op::Guard { test: Test::Int32(Compare::GreaterEqual), sense: true } => {
                is_needless(input(0).min >= input(1).max)
            }
            _ => None,
        }
    }
}

pub fn run(graph: &mut Graph<'_>) -> bool {
    let ranges = Ranges::new(graph);
    let relax = |value: Value| Some((value, ranges.relaxed(graph, graph[value].block?, value)?));
    // What is left to bailouts is computed without checks, so its intervals do not hold.
    let needs = needs(graph);
    let computed: Vec<_> = graph.placed().filter(|value| needs[value.index()] == Need::Value).collect();
    let changes: Vec<_> = computed.iter().copied().filter_map(relax).collect();
    for &(value, op) in &changes {
        let node = &mut graph[value];
        node.op = op;
        node.inputs.truncate(op.info().operands.len());
        node.resume = node.resume.filter(|_| op.info().is_exit);
    }
    for value in computed {
        _ = graph.rely_on(value);
    }
    !changes.is_empty()
}
