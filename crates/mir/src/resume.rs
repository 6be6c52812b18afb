//! Resume points: the state in which baseline code would be, had it run instead.

use colobus_bytecode::{Pc, Reg};

use crate::{Graph, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resume(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The instruction has had no effect yet.
    Before,
    /// The instruction is in a call, whose outcome will be its own.
    During(Catch),
}

/// Where an exception from a call goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Catch {
    /// Out of the optimized frame.
    Nowhere,
    /// To a handler that has never run, by a bailout.
    Cold,
    /// To the `Succeeded` test that follows the call.
    Compiled,
}

/// Whose assumption it was, if a node bails out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    /// The instruction at the resume point.
    Site,
    Hoisting,
    LoopTypes,
}

#[derive(Clone)]
pub struct ResumePoint {
    /// The inlined function's caller, which is in its call.
    pub parent: Option<Resume>,
    pub instance: u32,
    pub pc: Pc,
    pub mode: Mode,
    pub blame: Blame,
    /// The number of arguments of an inlined function.
    pub argument_count: u32,
    /// The live registers. In the outermost frame, those that hold what the caller pushed are left out.
    pub registers: Vec<(Reg, Value)>,
    /// The words of the cells that this point or its parents reach, but that were not allocated.
    pub virtuals: Vec<(Value, Vec<Value>)>,
}

impl Graph<'_> {
    pub fn point(&self, resume: Resume) -> &ResumePoint {
        &self.resumes[resume.0 as usize]
    }

    pub(crate) fn add_resume(&mut self, point: ResumePoint) -> Resume {
        self.resumes.push(point);
        Resume(self.resumes.len() as u32 - 1)
    }

    /// The same state, for the guards that a pass speculates with.
    pub(crate) fn blamed(&mut self, resume: Resume, blame: Blame) -> Resume {
        self.add_resume(ResumePoint { blame, ..self.point(resume).clone() })
    }

    /// A point and its parents, from the innermost out.
    pub fn frames(&self, resume: Resume) -> impl Iterator<Item = &ResumePoint> {
        std::iter::successors(Some(self.point(resume)), |point| Some(self.point(point.parent?)))
    }

    /// Every value that a point or its parents name.
    pub(crate) fn resumed_values(&self, resume: Resume) -> impl Iterator<Item = Value> {
        self.frames(resume).flat_map(ResumePoint::values)
    }
}

impl ResumePoint {
    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        let words = self.virtuals.iter().flat_map(|(_, words)| words);
        self.registers.iter().map(|&(_, value)| value).chain(words.copied())
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let words = self.virtuals.iter_mut().flat_map(|(_, words)| words);
        self.registers.iter_mut().map(|(_, value)| value).chain(words)
    }
}
