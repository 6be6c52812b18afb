//! Conditional branches and loads of constants, which reach only so far: 32 KB for a test of one bit, and 1 MB for
//! the rest.
//!
//! A reference forwards names a *proxy* for its label. Nearly always the label is bound in time, and the proxy
//! with it. When one is about to go out of reach, an *island* is put among the instructions, which jump over it.
//! There the proxy becomes a plain jump to the label, which reaches 128 MB, or a copy of the constant.

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::encode::{Flags, asm};
use crate::*;

const BIT_TEST_REACH: u32 = 32 << 10;
const REACH: u32 = 1 << 20;
/// An island starts this far before the first reference would go out of reach, and serves all that would within
/// twice as far. That leaves room for the island itself, whose entries are in order of urgency.
const MARGIN: u32 = 8 << 10;

#[derive(Clone, Copy)]
struct Proxy {
    name: DynamicLabel,
    label: Label,
    /// The last offset at which it can be bound.
    deadline: u32,
    /// What is at the label, if that is not code.
    constant: Option<u64>,
}

pub(crate) struct State {
    /// By the number of their label.
    proxies: Vec<Option<Proxy>>,
    /// No proxy has an earlier one.
    deadline: u32,
}

impl Default for State {
    fn default() -> State {
        State { proxies: Vec::new(), deadline: u32::MAX }
    }
}

/// What a conditional branch tests.
#[derive(Clone, Copy)]
pub(super) enum Branch {
    Flags(Flags),
    Zero { width: Width, register: Gpr, sense: bool },
    Bit { register: Gpr, bit: u32, sense: bool },
}

impl Branch {
    fn reach(self) -> u32 {
        if matches!(self, Branch::Bit { .. }) { BIT_TEST_REACH } else { REACH }
    }

    fn negated(self) -> Branch {
        match self {
            Branch::Flags(flags) => Branch::Flags(flags.is(false)),
            Branch::Zero { width, register, sense } => Branch::Zero { width, register, sense: !sense },
            Branch::Bit { register, bit, sense } => Branch::Bit { register, bit, sense: !sense },
        }
    }
}

impl Masm {
    pub(super) fn branch_on(&mut self, branch: Branch, target: Label) {
        // Any island comes now, before distances are measured. It leaves no proxy to expire within this branch.
        self.keep_in_reach(16);
        match self.offset_of(target) {
            None => {
                let proxy = self.proxy(target, branch.reach(), None);
                self.emit_branch(branch, proxy);
            }
            Some(offset) if self.offset() - offset < branch.reach() => self.emit_branch(branch, target.0),
            Some(_) => {
                let after = self.label().0;
                self.emit_branch(branch.negated(), after);
                self.jump(target);
                self.ops.dynamic_label(after);
            }
        }
    }

    fn emit_branch(&mut self, branch: Branch, to: DynamicLabel) {
        macro_rules! emit {
            ($($line:tt)*) => {{
                let ops = &mut self.ops;
                #[allow(clippy::useless_conversion)]
                {
                    dynasmrt::dynasm!(ops; .arch aarch64; $($line)*)
                }
            }};
        }
        macro_rules! by_flags {
            ($flags:expr; $($code:literal $name:ident)*) => {
                match $flags.0 {
                    $($code => emit!(b.$name =>to),)*
                    _ => unreachable!("the branch has a condition"),
                }
            };
        }
        match branch {
            Branch::Flags(flags) => {
                by_flags!(flags; 0 eq 1 ne 2 hs 3 lo 4 mi 5 pl 6 vs 7 vc 8 hi 9 ls 10 ge 11 lt 12 gt 13 le)
            }
            Branch::Zero { width: W64, register, sense: true } => emit!(cbz X(register.0), =>to),
            Branch::Zero { width: W64, register, sense: false } => emit!(cbnz X(register.0), =>to),
            Branch::Zero { register, sense: true, .. } => emit!(cbz W(register.0), =>to),
            Branch::Zero { register, sense: false, .. } => emit!(cbnz W(register.0), =>to),
            Branch::Bit { register, bit, sense: true } => emit!(tbnz X(register.0), bit, =>to),
            Branch::Bit { register, bit, sense: false } => emit!(tbz X(register.0), bit, =>to),
        }
    }

    /// Loads a register of either kind from the constants after the code.
    pub(super) fn load_literal(&mut self, register: Arg, bits: u64) {
        self.keep_in_reach(16);
        let label = self.constant(bits);
        let proxy = self.proxy(label, REACH, Some(bits));
        match register {
            Arg::Register(dst) => asm!(self; ldr X(dst.0), =>proxy),
            Arg::Float(dst) => asm!(self; ldr D(dst.0), =>proxy),
            other => unreachable!("{other:?} is no register"),
        }
    }

    /// The name by which the next instruction refers to a label that is yet to be bound.
    fn proxy(&mut self, label: Label, reach: u32, constant: Option<u64>) -> DynamicLabel {
        let deadline = self.offset() + reach - 4;
        let number = label.0.get_id();
        if self.target.proxies.len() <= number {
            self.target.proxies.resize(number + 1, None);
        }
        let proxy = match self.target.proxies[number] {
            Some(proxy) => Proxy { deadline: deadline.min(proxy.deadline), ..proxy },
            None => Proxy { name: self.label().0, label, deadline, constant },
        };
        self.target.proxies[number] = Some(proxy);
        self.target.deadline = deadline.min(self.target.deadline);
        proxy.name
    }

    pub(crate) fn note_bound(&mut self, label: Label) {
        if let Some(proxy) = self.target.proxies.get_mut(label.0.get_id()).and_then(Option::take) {
            self.ops.dynamic_label(proxy.name);
        }
    }

    /// Comes before each instruction. No island is then needed within the next `bytes`.
    #[inline]
    pub(super) fn keep_in_reach(&mut self, bytes: u32) {
        if self.offset() + bytes + MARGIN >= self.target.deadline {
            self.emit_island(bytes);
        }
    }

    #[cold]
    fn emit_island(&mut self, bytes: u32) {
        let mut waiting: Vec<Proxy> = self.target.proxies.iter().flatten().copied().collect();
        waiting.sort_by_key(|proxy| proxy.deadline);
        let mut waiting = waiting.into_iter().peekable();
        self.target.deadline = u32::MAX;
        let is_due = |masm: &Masm, proxy: &Proxy, margin| masm.offset() + bytes + margin >= proxy.deadline;
        if waiting.peek().is_some_and(|first| is_due(self, first, MARGIN)) {
            let after = self.label().0;
            asm!(self; b =>after);
            while let Some(proxy) = waiting.next_if(|proxy| is_due(self, proxy, 2 * MARGIN)) {
                self.note_bound(proxy.label);
                match proxy.constant {
                    Some(bits) => self.ops.push_u64(bits),
                    None => self.jump(proxy.label),
                }
            }
            self.ops.dynamic_label(after);
        }
        self.target.deadline = waiting.peek().map_or(u32::MAX, |next| next.deadline);
    }

    pub(crate) fn emit_data(&mut self) {
        self.align(8);
        for (bits, label) in std::mem::take(&mut self.constants) {
            self.keep_in_reach(8);
            self.bind(label);
            self.ops.push_u64(bits);
        }
    }
}
