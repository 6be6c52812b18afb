//! [Record and tuple literals](https://tc39.es/proposal-record-tuple/#sec-record-initializer). Neither can
//! become a pattern.

use super::{Parser, Result, fail};
use crate::ast::{ExprKind, Property};
use crate::lexer::TokenKind as T;

impl<'a> Parser<'_, '_, 'a> {
    #[inline(never)]
    pub(super) fn compound(&mut self) -> Result<ExprKind<'a>> {
        if !self.session.has_compounds {
            return fail("Records and tuples are not enabled", self.token().span);
        }
        if self.at(T::HashBrace) { self.record() } else { self.tuple() }
    }

    fn tuple(&mut self) -> Result<ExprKind<'a>> {
        let (elements, _) = self.elements(T::RightBracket, Self::assignment)?;
        match elements.iter().find(|element| matches!(element.kind, ExprKind::Hole)) {
            Some(hole) => fail("A tuple cannot have holes", hole.span),
            None => Ok(ExprKind::Tuple(elements)),
        }
    }

    fn record(&mut self) -> Result<ExprKind<'a>> {
        self.advance();
        let mut fields = self.list();
        while !self.eat(T::RightBrace) {
            let start = self.start();
            fields.push(match self.property()? {
                Property::Method(..) => return fail("A record cannot have methods", self.span_from(start)),
                Property::Prototype(_) => {
                    return fail("A record cannot have a prototype", self.span_from(start));
                }
                field => field,
            });
            self.settle_as_expression(start)?;
            self.separator(T::RightBrace)?;
        }
        Ok(ExprKind::Record(fields.into_bump_slice()))
    }
}
