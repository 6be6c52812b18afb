//! Chains of member accesses and calls, `new`, and `super()`.

use colobus_abi::{ErrorKind, Special};
use colobus_syntax::ast::{Expr, ExprKind, Exprs, Link, LinkKind};
use colobus_syntax::{Context, Name};
use smallvec::SmallVec;

use super::Emitter;
use super::reference::Reference;
use crate::{Constant, EvalSite, Label, Reg, Span, WaypointKind};

/// Longer lists of arguments are gathered in an array.
const MOST_LISTED_ARGUMENTS: usize = 1000;

const MOST_UNPACKED_ARGUMENTS: usize = 4;

enum Arguments {
    Listed(SmallVec<[Reg; 8]>),
    Array(Reg),
}

/// A value, with the `this` that calling it would pass.
#[derive(Clone, Copy)]
struct Callee {
    value: Reg,
    this: Option<Reg>,
}

/// The chain that some links belong to.
#[derive(Clone, Copy)]
struct Walk<'e> {
    base: &'e Expr<'e>,
    links: &'e [Link<'e>],
    /// While the values that it leaves in registers must last.
    during: Span,
    /// Where `?.` goes on null or undefined.
    absent: Option<Label>,
}

impl<'e> Emitter<'_> {
    /// Emits `body`, which may short-circuit to its label if a link is optional. `dst` is then `fallback`.
    pub(super) fn optional(
        &mut self,
        links: &[Link],
        dst: Reg,
        fallback: Special,
        body: impl FnOnce(&mut Self, Option<Label>),
    ) {
        if !links.iter().any(|link| link.optional) {
            return body(self, None);
        }
        self.skippable(|e, end| {
            e.skippable(|e, absent| {
                body(e, Some(absent));
                e.code.jump(end);
            });
            e.code.load_special(dst, fallback);
        });
    }

    /// With `this`, also writes there the object of the last link, which is a member.
    pub(super) fn chain(&mut self, dst: Reg, base: &'e Expr<'e>, links: &'e [Link<'e>], this: Option<Reg>) {
        self.optional(links, dst, Special::Undefined, |e, absent| {
            let during = Span::new(base.span.end, links[links.len() - 1].span.end);
            let last = e.follow(Walk { base, links, during, absent }, links.len(), Some(dst));
            if let Some((this, object)) = this.zip(last.this) {
                e.copy(this, object);
            }
        });
    }

    /// The reference that a chain's last link makes.
    pub(super) fn chain_reference(
        &mut self,
        base: &'e Expr<'e>,
        links: &'e [Link<'e>],
        during: Span,
        absent: Option<Label>,
    ) -> Reference {
        let last = &links[links.len() - 1];
        if links.len() == 1 && matches!(base.kind, ExprKind::Super) {
            return self.super_reference(last, during);
        }
        let whole = Span::new(base.span.end, during.end.max(last.span.end));
        let walk = Walk { base, links, during: whole, absent };
        let object = self.follow(walk, links.len() - 1, None).value;
        self.stop_if_absent(walk, last, object);
        self.member_reference(object, base, last, during)
    }

    fn stop_if_absent(&mut self, walk: Walk, link: &Link, value: Reg) {
        if let Some(absent) = walk.absent.filter(|_| link.optional) {
            self.code.jump_if_nullish(value, true, absent);
        }
    }

    /// Evaluates the base and the first `count` links, the last of them into `dst` if there is one.
    fn follow(&mut self, walk: Walk<'e>, count: usize, dst: Option<Reg>) -> Callee {
        let Walk { base, links, during, .. } = walk;
        let is_super = matches!(base.kind, ExprKind::Super);
        let mut current = match links[0].kind {
            _ if is_super || self.is_intrinsic(base, &links[0]) => Callee { value: Reg::CALLEE, this: None },
            kind if kind.is_call() => self.callee(base, during),
            _ => Callee { value: self.operand(base, during), this: None },
        };
        // A method and its receiver are all that must last from one link to the next.
        let mut spare = None;
        for (index, link) in links[..count].iter().enumerate() {
            if !self.can_descend(link.span) {
                break;
            }
            self.stop_if_absent(walk, link, current.value);
            let is_method =
                links.get(index + 1).is_some_and(|next| next.kind.is_call()) && !link.kind.is_call();
            let value = match dst.filter(|_| index + 1 == count) {
                Some(dst) => dst,
                None if self.is_temp(current.value) && !is_method => current.value,
                None => {
                    let free = spare.unwrap_or_else(|| self.temp());
                    spare = Some(current.value).filter(|&reg| self.is_temp(reg));
                    free
                }
            };
            let this = match link.kind {
                LinkKind::Call(arguments) if is_super && index == 0 => {
                    self.scoped(|e| {
                        e.super_call(value, link.span.start, |e| e.arguments(None, arguments, link.span))
                    });
                    None
                }
                kind if kind.is_call() => {
                    self.scoped(|e| e.call(value, current, walk, index));
                    None
                }
                _ if is_super && index == 0 => {
                    let reference = self.super_reference(link, Span::default());
                    self.get(value, reference);
                    Some(self.pseudo(Name::THIS))
                }
                _ => {
                    self.scoped(|e| {
                        let reference = e.member_reference(current.value, base, link, Span::default());
                        e.get(value, reference);
                    });
                    Some(current.value)
                }
            };
            current = Callee { value, this };
        }
        current
    }

    fn callee(&mut self, expr: &'e Expr<'e>, during: Span) -> Callee {
        match expr.kind {
            ExprKind::Identifier(name) if self.static_place(expr).is_none() => {
                let this = Some(self.temp());
                let reference = self.binding_reference(name, expr.span.start, this);
                Callee { value: self.reference_value(reference, during), this }
            }
            ExprKind::Chain { base, links } if !links[links.len() - 1].kind.is_call() => {
                let value = self.temp();
                let this = Some(self.special(Special::Undefined));
                if self.can_descend(expr.span) {
                    self.scoped(|e| e.chain(value, base, links, this));
                }
                Callee { value, this }
            }
            _ => Callee { value: self.operand(expr, during), this: None },
        }
    }

    /// Whether this is one of the library's calls that stand for an instruction.
    fn is_intrinsic(&self, base: &Expr, link: &Link) -> bool {
        self.origin.is_self_hosted
            && matches!(
                (base.kind, link.kind),
                (ExprKind::Identifier(Name::CALL_FUNCTION), LinkKind::Call([_, _, ..]))
                    | (ExprKind::Identifier(Name::DEFINE_ELEMENT), LinkKind::Call([_, _, _]))
                    | (ExprKind::Identifier(Name::TO_OBJECT), LinkKind::Call([_]))
            )
    }

    fn call(&mut self, dst: Reg, mut callee: Callee, walk: Walk<'e>, index: usize) {
        let base = walk.base;
        let link = &walk.links[index];
        let is_intrinsic = index == 0 && self.is_intrinsic(base, link);
        let arguments = match link.kind {
            LinkKind::Call(arguments) if index == 0 && base.is_direct_eval(link) => {
                return self.direct_eval(dst, callee, arguments, Span::new(base.span.start, link.span.end));
            }
            LinkKind::Call([value]) if is_intrinsic => {
                let value = self.value(value);
                return self.code.to_object(dst, value);
            }
            LinkKind::Call(&[object, key, value])
                if is_intrinsic && matches!(base.kind, ExprKind::Identifier(Name::DEFINE_ELEMENT)) =>
            {
                let [object, key, value] =
                    [object, key, value].map(|operand| self.operand(operand, link.span));
                self.code.define_elem(object, key, value);
                return self.code.load_special(dst, Special::Undefined);
            }
            LinkKind::Call([function, this, arguments @ ..]) if is_intrinsic => {
                callee = Callee {
                    value: self.operand(function, link.span),
                    this: Some(self.operand(this, link.span)),
                };
                self.arguments(None, arguments, link.span)
            }
            LinkKind::Call(arguments) => self.arguments(None, arguments, link.span),
            LinkKind::Template(template) => {
                let strings = self.template_object(template);
                self.arguments(Some(strings), template.substitutions, link.span)
            }
            _ => unreachable!("the link is a call"),
        };
        // As in V8, a call is at the name of what it calls, and otherwise at its parenthesis.
        let (name, subject) = match index.checked_sub(1).map(|previous| walk.links[previous]) {
            Some(Link { kind, span, .. }) => {
                let is_named = matches!(kind, LinkKind::Member(_) | LinkKind::Private(_));
                (is_named.then_some(span.start), Span::new(self.outer_start(base), span.end))
            }
            None => {
                let is_named = matches!(base.kind, ExprKind::Identifier(_)) && !base.parenthesized.get();
                (is_named.then_some(base.span.start), base.span)
            }
        };
        let name = name.filter(|_| matches!(link.kind, LinkKind::Call(_)) && !link.optional);
        self.code.position(name.unwrap_or(link.span.start), subject);
        self.waypoint_here(WaypointKind::Call);
        match (arguments, callee.this) {
            (Arguments::Listed(list), Some(this)) => self.code.call_method(dst, callee.value, this, &list),
            (Arguments::Listed(list), None) => self.code.call(dst, callee.value, &list),
            (Arguments::Array(array), this) => {
                let this = this.unwrap_or_else(|| self.special(Special::Undefined));
                let apply = self.code.constant(Constant::SpreadCall);
                let apply = self.load(apply);
                self.code.call_method(dst, apply, callee.value, &[this, array]);
            }
        }
    }

    /// Where an expression starts, with its parenthesis.
    pub(super) fn outer_start(&self, expr: &Expr) -> u32 {
        let before = &self.source.bytes()[..expr.span.start as usize];
        let opened = before.trim_ascii_end().strip_suffix(b"(").filter(|_| expr.parenthesized.get());
        opened.unwrap_or(before).len() as u32
    }

    fn arguments(&mut self, first: Option<Reg>, list: Exprs<'e>, span: Span) -> Arguments {
        if list.len() <= MOST_LISTED_ARGUMENTS
            && !list.iter().any(|item| matches!(item.kind, ExprKind::Spread(_)))
        {
            let rest = list.iter().map(|item| self.operand(item, Span::new(item.span.end, span.end)));
            return Arguments::Listed(first.into_iter().chain(rest).collect());
        }
        if let (None, [Expr { kind: ExprKind::Spread(subject), .. }]) = (first, list) {
            return Arguments::Array(self.spread_alone(subject));
        }
        let array = self.produce(|code, dst| code.new_array(dst, first.as_slice()));
        self.append(array, list, span);
        Arguments::Array(array)
    }

    /// An array of what `subject` iterates over. One that is plain needs no copy.
    fn spread_alone(&mut self, subject: &'e Expr<'e>) -> Reg {
        let array = self.temporary(subject);
        let copy = self.temp();
        self.skippable(|e, is_plain| {
            e.code.array_cursor(copy, array);
            e.code.jump_if_special(copy, Special::Undefined, false, is_plain);
            e.code.new_array(copy, &[]);
            e.code.position(subject.span.start, subject.span);
            e.code.append_spread(copy, array);
            e.copy(array, copy);
        });
        array
    }

    fn direct_eval(&mut self, dst: Reg, callee: Callee, arguments: Exprs<'e>, span: Span) {
        let array = self.temp();
        self.array(array, arguments, span);
        let this = callee.this.unwrap_or_else(|| self.special(Special::Undefined));
        let mut context = self.unit.code.context;
        context.set(Context::STRICT, self.is_strict);
        let around = self.surroundings(span.start, self.has_fields);
        let site = self.code.eval_site(EvalSite { context, around });
        self.at(span.start);
        self.code.direct_eval(dst, callee.value, this, array, self.record(), site);
    }

    fn construct(&mut self, dst: Reg, callee: Reg, new_target: Reg, arguments: Arguments) {
        self.waypoint_here(WaypointKind::Call);
        match arguments {
            Arguments::Listed(list) => self.code.new_op(dst, callee, new_target, &list),
            Arguments::Array(array) => self.scoped(|e| e.construct_from(dst, callee, new_target, array)),
        }
    }

    /// A short list is taken apart, so that the call has an inline cache.
    fn construct_from(&mut self, dst: Reg, callee: Reg, new_target: Reg, array: Reg) {
        let list: [Reg; MOST_UNPACKED_ARGUMENTS] = std::array::from_fn(|_| self.temp());
        let cases: [Label; MOST_UNPACKED_ARGUMENTS + 1] = std::array::from_fn(|_| self.code.label());
        self.skippable(|e, end| {
            e.get_named(list[0], array, "length");
            e.code.switch(list[0], 0, &cases);
            e.code.new_spread(dst, callee, new_target, array);
            for (count, case) in cases.into_iter().enumerate() {
                e.code.jump(end);
                e.code.bind(case);
                for (index, &item) in (0..).zip(&list[..count]) {
                    e.code.get_elem(item, array, index);
                }
                e.code.new_op(dst, callee, new_target, &list[..count]);
            }
        });
    }

    pub(super) fn new_expression(
        &mut self,
        dst: Reg,
        callee: &'e Expr<'e>,
        arguments: Exprs<'e>,
        span: Span,
    ) {
        let constructor = self.operand(callee, span);
        let arguments = self.arguments(None, arguments, span);
        self.code.position(span.start, callee.span);
        self.construct(dst, constructor, constructor, arguments);
    }

    /// [SuperCall](https://tc39.es/ecma262/#sec-super-keyword-runtime-semantics-evaluation)
    fn super_call(&mut self, dst: Reg, position: u32, arguments: impl FnOnce(&mut Self) -> Arguments) {
        let function = self.pseudo(Name::ACTIVE_FUNCTION);
        let new_target = self.pseudo(Name::NEW_TARGET);
        let parent = self.produce(|code, dst| code.get_prototype(dst, function));
        let arguments = arguments(self);
        let instance = self.scratch(dst);
        self.at(position);
        self.construct(instance, parent, new_target, arguments);
        let this = self.fixed_place(Name::THIS);
        let earlier = parent;
        self.read_unchecked(earlier, this);
        self.skippable(|e, is_first| {
            e.code.jump_if_special(earlier, Special::Hole, true, is_first);
            e.throw(ErrorKind::ReferenceError, "Super constructor may only be called once");
        });
        self.write_unchecked(this, instance);
        self.initialize_fields(instance);
        self.copy(dst, instance);
    }

    pub(super) fn forward_to_super(&mut self) {
        let dst = self.temp();
        let position = self.unit.code.span.start;
        self.super_call(dst, position, |e| Arguments::Array(e.produce(|code, dst| code.new_rest(dst, 0))));
    }
}
