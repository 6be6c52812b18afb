//! Why scripts are as fast as they are, made from the runtime's journal.

mod ranking;
mod text;
mod wording;

use std::time::Duration;

use colobus_vm::journal::{BuiltinLog, FunctionLog, Log, function_name};
use colobus_vm::{self as vm, SourceLocation};

use crate::Location;
#[cfg(feature = "unstable")]
pub use {ranking::ranked, wording::finding};

/// Where a runtime's time went, and what kept its code from being faster. It displays as the short text
/// that `colobus --explain` prints, which leaves out all but the first few of each list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The functions that were compiled or took measurable time, the slowest first.
    pub functions: Vec<HotFunction>,
    /// The functions of the library and of the host that took measurable time, the slowest first.
    pub builtins: Vec<HotBuiltin>,
    /// Those that are likely to matter most come first.
    pub findings: Vec<Finding>,
    /// False if the runtime's notes outgrew their room, and later things were left out.
    pub is_complete: bool,
}

/// A function of a script, or its top level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HotFunction {
    /// If it has none, the property that it is assigned to, or `<anonymous>`, or `<top level>`.
    pub name: String,
    /// Where it starts.
    pub location: Location,
    /// The highest that it reached by itself.
    pub tier: Tier,
    /// An estimate from samples. It includes the built-ins that it called and the functions inlined in it.
    pub time: Duration,
    /// The names of the functions whose optimized code includes it.
    pub inlined_in: Vec<String>,
}

/// A function of the library or of the host.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HotBuiltin {
    /// As in `Map.get` or `stringify`. The wording may change.
    pub name: String,
    /// An estimate from samples. It is part of its callers' time, and leaves out the functions that it called back.
    pub time: Duration,
    /// The names of the functions that called it, by the time of their calls.
    pub callers: Vec<String>,
}

impl HotBuiltin {
    fn new(log: &Log, builtin: &BuiltinLog) -> HotBuiltin {
        let mut callers = builtin.callers.clone();
        callers.sort_unstable_by_key(|&(_, time)| std::cmp::Reverse(time));
        let ids: Vec<_> = callers.iter().map(|&(id, _)| id).collect();
        HotBuiltin {
            name: builtin.name.clone(),
            time: callers.iter().map(|&(_, time)| time).sum(),
            callers: wording::function_names(log, &ids),
        }
    }
}

/// A way of running a function. Each is faster than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// Where every function starts.
    Interpreter,
    /// Machine code that assumes nothing.
    Baseline,
    /// Machine code for the types and shapes that were seen.
    Optimized,
}

/// Something at one place in a script that slows it. It displays as one sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// What sort of thing it is.
    pub kind: FindingKind,
    /// Where it happened.
    pub location: Location,
    /// The name of the function that it happened in.
    pub function: String,
    /// The source text there, on one short line.
    pub code: String,
    /// What that code did, as in `met 9 shapes: {x, y}, {y, x}…`. The wording may change.
    pub cause: String,
    /// The shapes, types, keys or callees that are involved.
    pub cases: Vec<String>,
    /// The names of the functions that lost their optimized code by it.
    pub deoptimized: Vec<String>,
}

/// The sorts of [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FindingKind {
    /// An access or a call met too many shapes, keys or functions to be made fast for each.
    Megamorphic,
    /// Optimized code met a case that it was not made for, and was dropped.
    Bailout,
    /// Arithmetic met both numbers and other values.
    MixedTypes,
    /// A script changed something that was assumed to stay as it was, such as a prototype's method.
    PoppedFuse,
    /// An operation met cases that have no fast path.
    Uncached,
    /// A frequent call was not inlined.
    NotInlined,
    /// A hot function stays in baseline code.
    NotOptimized,
}

fn location(function: &FunctionLog, offset: u32) -> Location {
    Location::new(SourceLocation { source: function.function.source.clone(), offset }, None)
}

impl Report {
    pub(crate) fn of(cx: &vm::Cx) -> Option<Report> {
        let mut report = Report::new(&cx.journal()?.log());
        let of_functions = report.functions.iter_mut().map(|function| &mut function.location);
        for location in of_functions.chain(report.findings.iter_mut().map(|finding| &mut finding.location)) {
            *location = Location::new(location.raw.clone(), Some(cx.source_maps()));
        }
        Some(report)
    }

    fn new(log: &Log) -> Report {
        let is_hot = |it: &&FunctionLog| it.tier > vm::Tier::Interpreter || !it.time.is_zero();
        let functions = log.functions.iter().filter(is_hot).map(|function| HotFunction {
            name: function_name(&function.function),
            location: location(function, function.function.info.span.start),
            tier: match function.tier {
                vm::Tier::Optimized => Tier::Optimized,
                vm::Tier::Baseline => Tier::Baseline,
                _ => Tier::Interpreter,
            },
            time: function.time,
            inlined_in: wording::function_names(log, &function.hosts),
        });
        let mut functions: Vec<_> = functions.collect();
        functions.sort_by_key(|function| std::cmp::Reverse((function.time, function.tier)));
        let findings = ranking::ranked(log).into_iter().map(|note| wording::finding(log, note)).collect();
        let mut builtins: Vec<_> = log.builtins.iter().map(|builtin| HotBuiltin::new(log, builtin)).collect();
        builtins.retain(|builtin| !builtin.time.is_zero());
        builtins.sort_unstable_by_key(|builtin| std::cmp::Reverse(builtin.time));
        Report { functions, builtins, findings, is_complete: !log.is_cut_short }
    }
}
