//! A tree to a program.
//!
//! Each node is emitted once, knowing a guard for whatever follows it. Comparing guards shows which
//! choices could never lead to a match, and those are not pushed.

mod alternation;
mod facts;
mod repeat;

use rustc_hash::FxHashMap;

use crate::allowance::Allowance;
use crate::ast::{Look, MAX_SIZE, Node, NodeId, Reference, Tree};
use crate::char_set::{CharSet, MAX_CODE_POINT};
use crate::error::Error;
use crate::flags::Flags;
use crate::ir::{Class, ClassId, Guard, GuardId, Inst, Label, Program, Register, Start, Step, UNBOUNDED};
use facts::Facts;

type Result<T = ()> = std::result::Result<T, Error>;

/// The target of an instruction that is still to be given to [`Compiler::bind`].
const UNBOUND: Label = Label::MAX;

pub fn compile(tree: &Tree, flags: Flags, allowance: &mut Allowance<'_>) -> Result<Program> {
    let facts = facts::analyse(tree, allowance)?;
    let whole = facts[tree.root.0 as usize];
    let mut compiler = Compiler {
        tree,
        facts: &facts,
        allowance,
        counted_insts: 0,
        has_references: tree.nodes.iter().any(|node| matches!(node, Node::BackReference { .. })),
        class_ids: FxHashMap::default(),
        guard_ids: FxHashMap::default(),
        program: Program {
            capture_count: tree.capture_count,
            register_count: tree.capture_count * 2,
            min_length: whole.min_length,
            unicode: flags.is_unicode(),
            ..Program::default()
        },
    };
    compiler.node(tree.root, Context { follow: Guard::ALWAYS, backward: false, exactly_once: true })?;
    compiler.emit(Inst::Accept);
    compiler.plan_search(whole);
    Ok(compiler.program)
}

struct Compiler<'a, 'b> {
    tree: &'a Tree,
    facts: &'a [Facts],
    allowance: &'a mut Allowance<'b>,
    /// The instructions that the allowance has been told of.
    counted_insts: usize,
    has_references: bool,
    class_ids: FxHashMap<Class, ClassId>,
    guard_ids: FxHashMap<Guard, GuardId>,
    program: Program,
}

/// What surrounds a node.
#[derive(Clone, Copy)]
struct Context {
    /// Passes wherever the rest of the pattern might match. Always passes when matching backwards.
    follow: Guard,
    backward: bool,
    /// Every match goes through the node once.
    exactly_once: bool,
}

impl Compiler<'_, '_> {
    fn node(&mut self, id: NodeId, context: Context) -> Result {
        self.allowance.check_stack()?;
        let counted = std::mem::replace(&mut self.counted_insts, self.program.insts.len());
        self.allowance.take((self.counted_insts - counted) * size_of::<Inst>())?;
        if self.program.insts.len() > MAX_SIZE {
            return Err(Error::TooLarge);
        }
        let tree = self.tree;
        match &tree[id] {
            Node::Char(_) => self.sequence(&[id], context)?,
            Node::Set(set) => {
                self.allowance.take(size_of_val(set.ranges()))?;
                self.one_of(set, context);
            }
            Node::Assert(assertion) => _ = self.emit(Inst::Assert(*assertion)),
            Node::Sequence(terms) => self.sequence(terms, context)?,
            Node::Alternation(alternatives) => self.alternation(alternatives, context)?,
            Node::Capture { group, body } => self.capture(*group, *body, context)?,
            Node::Look(look) => self.look(look)?,
            Node::Repeat(repeat) => self.repeat(repeat, context)?,
            Node::BackReference { to, case } => {
                let groups = match to {
                    Reference::Group(group) => std::slice::from_ref(group),
                    Reference::Name(name) => &tree.names[*name].groups,
                };
                // At most one group of a name is set, and the others match the empty string.
                let step = Step { backward: context.backward, pairs: self.program.unicode };
                for &group in groups {
                    self.emit(Inst::BackReference { group, step, case: *case });
                }
            }
        }
        Ok(())
    }

    fn sequence(&mut self, terms: &[NodeId], context: Context) -> Result {
        if context.backward {
            return terms.iter().rev().try_for_each(|&term| self.term(term, context));
        }
        self.allowance.take(terms.len() * size_of::<Guard>())?;
        let mut follows = vec![context.follow; terms.len()];
        for index in (1..terms.len()).rev() {
            follows[index - 1] = self.guard(terms[index], Context { follow: follows[index], ..context });
        }
        let mut text = Vec::new();
        for (&term, follow) in terms.iter().zip(follows) {
            if let Node::Char(c) = self.tree[term]
                && let Some(c) = char::from_u32(c)
            {
                text.extend_from_slice(c.encode_utf16(&mut [0; 2]));
            } else {
                self.literal(&std::mem::take(&mut text));
                self.term(term, Context { follow, ..context })?;
            }
        }
        self.literal(&text);
        Ok(())
    }

    /// Emits a term of a sequence that cannot be part of a literal.
    fn term(&mut self, id: NodeId, context: Context) -> Result {
        let Node::Char(c) = self.tree[id] else { return self.node(id, context) };
        self.one_of(&CharSet::single(c), context);
        Ok(())
    }

    fn literal(&mut self, text: &[u16]) {
        match *text {
            [] => {}
            [unit] => _ = self.emit(Inst::Unit(unit)),
            _ => {
                self.emit(Inst::Literal {
                    start: self.program.literals.len() as u32,
                    len: text.len() as u32,
                });
                self.program.literals.extend_from_slice(text);
            }
        }
    }

    fn one_of(&mut self, set: &CharSet, context: Context) {
        let (class, step) = self.class(set, context);
        self.emit(Inst::Class { class, step });
    }

    fn capture(&mut self, group: u32, body: NodeId, context: Context) -> Result {
        let (start, end) = (group * 2, group * 2 + 1);
        let (entry, exit) = if context.backward { (end, start) } else { (start, end) };
        // Unless a reference reads it, what a failed path leaves is overwritten by the one that matches.
        let undo = !context.exactly_once || self.has_references;
        self.emit(Inst::SavePosition { register: entry, undo });
        self.node(body, context)?;
        self.emit(Inst::SavePosition { register: exit, undo });
        Ok(())
    }

    fn look(&mut self, look: &Look) -> Result {
        if !look.groups.is_empty() {
            self.emit(Inst::Preserve { first: look.groups.start * 2, end: look.groups.end * 2 });
        }
        let mark = self.registers(2);
        self.emit(Inst::Mark(mark));
        let body_failed = look.negated.then(|| self.emit(Inst::Fork(UNBOUND)));
        self.node(look.body, Context { follow: Guard::ALWAYS, backward: look.behind, exactly_once: false })?;
        self.emit(Inst::Cut(mark));
        if look.negated {
            self.emit(Inst::Fail);
        }
        self.bind(body_failed);
        Ok(())
    }

    /// Works out how to find the positions that are worth an attempt.
    fn plan_search(&mut self, whole: Facts) {
        let program = &mut self.program;
        let opening = program.insts.iter().find(|inst| !matches!(inst, Inst::SavePosition { .. }));
        let guard = whole.before(Guard::ALWAYS);
        program.start = match opening {
            _ if whole.anchored => Start::Anchored,
            Some(&Inst::Unit(unit)) => Start::Prefix(vec![unit]),
            Some(&Inst::Literal { start, len }) => {
                Start::Prefix(program.literals[start as usize..][..len as usize].to_vec())
            }
            _ if guard == Guard::ALWAYS => Start::Anywhere,
            _ => Start::Guarded(guard),
        };
        if let Some(&Inst::Run { class, step, max: UNBOUNDED, .. }) = opening
            && !self.has_references
        {
            program.leading_run = Some((class, step));
        }
    }

    fn facts(&self, id: NodeId) -> &Facts {
        &self.facts[id.0 as usize]
    }

    /// The guard for a node and what follows it.
    fn guard(&self, id: NodeId, context: Context) -> Guard {
        if context.backward { Guard::ALWAYS } else { self.facts(id).before(context.follow) }
    }
}

/// Assembling the program.
impl Compiler<'_, '_> {
    fn here(&self) -> Label {
        self.program.insts.len() as Label
    }

    fn emit(&mut self, inst: Inst) -> Label {
        self.program.insts.push(inst);
        self.here() - 1
    }

    /// Emits a jump, still to be bound, for when `guard` does not pass.
    fn peek(&mut self, guard: Guard) -> Option<Label> {
        (guard != Guard::ALWAYS).then(|| {
            let guard = self.guard_id(guard);
            self.emit(Inst::Peek { guard, otherwise: UNBOUND })
        })
    }

    /// Makes the next instruction the target of each of `sources`.
    fn bind(&mut self, sources: impl IntoIterator<Item = Label>) {
        let here = self.here();
        for source in sources {
            match &mut self.program.insts[source as usize] {
                Inst::Jump(target)
                | Inst::Fork(target)
                | Inst::Peek { otherwise: target, .. }
                | Inst::JumpIfBelow { target, .. }
                | Inst::JumpIfAtLeast { target, .. } => *target = here,
                other => unreachable!("{other:?} has no target"),
            }
        }
    }

    fn registers(&mut self, count: u32) -> Register {
        self.program.register_count += count;
        self.program.register_count - count
    }

    fn class(&mut self, set: &CharSet, context: Context) -> (ClassId, Step) {
        let classes = &mut self.program.classes;
        let id = *self.class_ids.entry(Class::new(set)).or_insert_with_key(|class| {
            classes.push(class.clone());
            classes.len() as ClassId - 1
        });
        let pairs = self.program.unicode
            && (set.overlaps(0xD800..=0xDFFF) || set.overlaps(0x1_0000..=MAX_CODE_POINT));
        (id, Step { backward: context.backward, pairs })
    }

    fn guard_id(&mut self, guard: Guard) -> GuardId {
        *self.guard_ids.entry(guard).or_insert_with(|| {
            self.program.guards.push(guard);
            self.program.guards.len() as GuardId - 1
        })
    }
}
