//! The optimizer from a capture to machine code, and running it in the pool.

use std::cell::RefCell;
use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use colobus_lir::{Allocator, Compiled, Settings};
use colobus_mir::{Capture, Graph, Refusal};
use colobus_threads::{Helpers, Pool};
use colobus_vm::Dump;
use colobus_vm::journal::{Compilation, Limit};

use crate::HAS_DIAGNOSTICS;
use crate::listing::Recorder;

pub struct Job {
    pub capture: Capture,
    pub settings: Settings,
    pub disabled_passes: Vec<String>,
    pub dump: Dump,
    /// Run the MIR verifier after each pass, and regalloc2's checker.
    pub verifies: bool,
    /// Have the code assert what was inferred.
    pub asserts: bool,
    pub lists_ops: bool,
}

pub enum Failure {
    Refused(Limit),
    /// A fault in the compiler.
    Broken(String),
}

pub struct Outcome {
    /// The cell that stands for the code.
    pub cell: u64,
    /// The code, and its listing if one was asked for.
    pub result: Result<(Compiled, Option<Compilation>), Failure>,
    pub dump: String,
    /// The name of each MIR node, if they were asked for.
    pub ops: Vec<&'static str>,
    pub times: Vec<(&'static str, Duration)>,
}

impl Job {
    pub fn run(self) -> Outcome {
        thread_local! {
            /// Only its room is kept from one job to the next.
            static ALLOCATOR: RefCell<Allocator> = RefCell::default();
        }
        let mut dump = String::new();
        let mut ops = Vec::new();
        let mut times = Vec::new();
        let result = catch_unwind(AssertUnwindSafe(|| {
            ALLOCATOR.with_borrow_mut(|allocator| self.compile(allocator, &mut dump, &mut ops, &mut times))
        }));
        let result = result.unwrap_or_else(|_| Err(Failure::Broken("the compiler panicked".into())));
        Outcome { cell: self.settings.cell, result, dump, ops, times }
    }

    fn compile(
        &self,
        allocator: &mut Allocator,
        dump: &mut String,
        ops: &mut Vec<&'static str>,
        times: &mut Vec<(&'static str, Duration)>,
    ) -> Result<(Compiled, Option<Compilation>), Failure> {
        let place = self.capture.osr.as_ref().map_or(String::new(), |osr| format!(" at loop @{}", osr.pc));
        let name = format!("{}{place}", self.capture.instances[0].function.info.name);
        let mut start = Instant::now();
        let mut lap = |phase| times.push((phase, std::mem::replace(&mut start, Instant::now()).elapsed()));
        let mut shown = String::new();
        let mut fault = None;
        let mut recorder = self.capture.is_listed.then(Recorder::default);
        let mut observe = |pass: &'static str, graph: &Graph<'_>| {
            if HAS_DIAGNOSTICS
                && let Some(text) =
                    self.dump.contains(Dump::MIR).then(|| graph.to_string()).filter(|text| *text != shown)
            {
                _ = writeln!(dump, "fn {name} after {pass}:\n{text}");
                shown = text;
            }
            if HAS_DIAGNOSTICS && self.verifies && fault.is_none() {
                fault = graph.verify().err().map(|problem| format!("after {pass}, {problem}\n{graph}"));
            }
            if HAS_DIAGNOSTICS && let Some(recorder) = &mut recorder {
                recorder.add_pass(pass, graph);
            }
            lap(pass);
        };
        let mut graph = colobus_mir::build(&self.capture).map_err(|refusal| match refusal {
            Refusal::TooLarge => Failure::Refused(Limit::TooLarge),
            Refusal::TooDeep => Failure::Refused(Limit::TooDeep),
        })?;
        observe("build", &graph);
        colobus_mir::optimize(
            &mut graph,
            |pass| {
                (self.asserts || pass != colobus_mir::ASSERTIONS.name)
                    && self.disabled_passes.iter().all(|name| name != pass)
            },
            observe,
        );
        fault.map_or(Ok(()), |fault| Err(Failure::Broken(fault)))?;
        if self.lists_ops {
            let with_inputs =
                graph.placed().flat_map(|value| graph[value].inputs.iter().copied().chain([value]));
            ops.extend(
                with_inputs
                    .collect::<rustc_hash::FxHashSet<_>>()
                    .into_iter()
                    .map(|value| graph[value].op.info().name),
            );
        }
        let function = colobus_lir::lower(&graph);
        lap("lower");
        let prunes = self.disabled_passes.iter().all(|name| name != crate::MOVES);
        let allocation = allocator.allocate(&function, prunes, HAS_DIAGNOSTICS && self.verifies);
        lap("regalloc");
        if HAS_DIAGNOSTICS && self.dump.contains(Dump::LIR) {
            _ = writeln!(dump, "fn {name} after lowering:\n{}", function.print(None));
            if let Ok(it) = &allocation {
                _ = writeln!(dump, "fn {name} after allocation:\n{}", function.print(Some(it)));
            }
        }
        let allocation = allocation.map_err(Failure::Broken)?;
        if HAS_DIAGNOSTICS && let Some(recorder) = &mut recorder {
            recorder.add_lir(&function, allocation);
        }
        let compiled = colobus_lir::generate(function, allocation, self.settings);
        lap("codegen");
        let listing = match recorder {
            Some(recorder) if HAS_DIAGNOSTICS => Some(recorder.finish(&self.capture, &compiled)),
            _ => None,
        };
        Ok((compiled, listing))
    }
}

/// Where the pool leaves a runtime's finished jobs. A job touches no heap, so nothing waits for it once this is dropped.
#[derive(Default)]
pub struct Outcomes(RefCell<Arc<Mutex<Vec<Outcome>>>>);

impl Outcomes {
    pub fn submit(&self, pool: Pool, job: Job) {
        let outcomes = Arc::downgrade(&self.0.borrow());
        pool.spawn(Box::new(move || {
            if outcomes.strong_count() == 0 {
                return;
            }
            let outcome = job.run();
            if let Some(outcomes) = outcomes.upgrade() {
                outcomes.lock().unwrap_or_else(PoisonError::into_inner).push(outcome);
            }
        }));
    }

    pub fn take(&self) -> Vec<Outcome> {
        std::mem::take(&mut self.0.borrow().lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// No job that has been submitted will be heard of again.
    pub fn abandon(&self) {
        self.0.take();
    }
}
