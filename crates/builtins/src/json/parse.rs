//! The JSON parser. It keeps its own stack, so nesting is limited only by the heap.

use colobus_vm::{Chars, Cx, GcVec, JsResult, JsString, Key, Object, Value};

use super::build::ObjectBuilder;
use super::scan::Scanner;

/// [ParseJSON](https://tc39.es/ecma262/#sec-ParseJSON)
pub fn parse(cx: &Cx, text: JsString) -> JsResult<Value> {
    Ok(run(cx, text, None)?.values[0])
}

/// The record of the value, for a reviver: a pair of the value itself and either its source text, or
/// an array or object of the records of its members.
pub fn parse_record(cx: &Cx, text: JsString) -> JsResult<Option<Object>> {
    Ok(run(cx, text, Some(GcVec::new(cx)))?.records.and_then(|records| records[0].as_object()))
}

fn run(cx: &Cx, text: JsString, records: Option<GcVec>) -> JsResult<Stacks> {
    let mut stacks = Stacks { open: Vec::new(), values: GcVec::new(cx), keys: GcVec::new(cx), records };
    let chars = text.chars(cx)?;
    match chars {
        Chars::Latin1(units) => stacks.read(cx, text, &mut Scanner::new(cx, chars, units))?,
        Chars::Utf16(units) => stacks.read(cx, text, &mut Scanner::new(cx, chars, units))?,
    }
    Ok(stacks)
}

/// An array or an object that has yet to be closed.
#[derive(Clone, Copy)]
struct Open {
    closer: u8,
    /// The height of the stack of values when it was opened.
    base: u32,
}

/// The members of everything that is open.
struct Stacks {
    open: Vec<Open>,
    values: GcVec,
    keys: GcVec<Key>,
    /// One for each value, if they are wanted.
    records: Option<GcVec>,
}

impl Stacks {
    fn read<U: Copy + Into<u32>>(
        &mut self,
        cx: &Cx,
        text: JsString,
        scanner: &mut Scanner<'_, U>,
    ) -> JsResult<()> {
        let mut objects = ObjectBuilder::default();
        loop {
            cx.poll()?;
            if let Some(opener @ (b'[' | b'{')) = scanner.next_token() {
                let closer = if opener == b'{' { b'}' } else { b']' };
                scanner.position += 1;
                if self.open.len() == self.open.capacity() {
                    cx.reserve(self.open.len() * 2 * size_of::<Open>())?;
                }
                self.open.push(Open { closer, base: self.values.len() as u32 });
                if scanner.next_token() != Some(closer) {
                    if opener == b'{' {
                        self.keys.push(cx, scanner.key("Expected property name or '}' in JSON")?)?;
                    }
                    continue;
                }
            } else {
                let (start, value) = (scanner.position, scanner.primitive()?);
                self.values.push(cx, value)?;
                if let Some(records) = &mut self.records {
                    let source = text.substring(cx, start..scanner.position)?;
                    records.push(cx, Object::array(cx, &[value, source.into()]).into())?;
                }
            }

            // Close whatever ends here, up to a comma or the end of the text.
            loop {
                let (next, Some(&open)) = (scanner.next_token(), self.open.last()) else {
                    return scanner.end();
                };
                if next != Some(b',') && next != Some(open.closer) {
                    return Err(scanner.error(match open.closer {
                        b'}' => "Expected ',' or '}' after property value in JSON",
                        _ => "Expected ',' or ']' after array element in JSON",
                    }));
                }
                scanner.position += 1;
                if next == Some(b',') {
                    if open.closer == b'}' {
                        self.keys.push(cx, scanner.key("Expected double-quoted property name in JSON")?)?;
                    }
                    break;
                }
                self.close(cx, open, &mut objects)?;
            }
        }
    }

    /// Replaces the members of the innermost container with the container.
    #[inline]
    fn close(&mut self, cx: &Cx, open: Open, objects: &mut ObjectBuilder) -> JsResult<()> {
        cx.poll()?;
        self.open.pop();
        let (base, is_object) = (open.base as usize, open.closer == b'}');
        let first_key = self.keys.len() - if is_object { self.values.len() - base } else { 0 };
        let mut gather = |stack: &mut GcVec| -> JsResult<Value> {
            let members = &stack[base..];
            let made = if is_object {
                cx.reserve(size_of_val(members))?;
                objects.build(cx, &self.keys[first_key..], members)?
            } else {
                Object::try_array(cx, members)?
            };
            stack.truncate(base);
            Ok(made.into())
        };
        let value = gather(&mut self.values)?;
        self.values.push(cx, value)?;
        if let Some(records) = &mut self.records {
            let members = gather(records)?;
            records.push(cx, Object::array(cx, &[value, members]).into())?;
        }
        self.keys.truncate(first_key);
        Ok(())
    }
}
