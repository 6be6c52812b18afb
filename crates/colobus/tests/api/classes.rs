use std::cell::Cell;
use std::rc::Rc;

use colobus::{Error, ErrorKind, Function, Held, Instance, Object, Realm, Rest, Result};

use crate::{check, failure};

struct Tag(String);

/// A name.
///
/// It is never empty.
#[colobus::class]
impl Tag {
    #[constructor]
    fn new(text: &str) -> Result<Tag> {
        if text.is_empty() { Err(Error::new("empty")) } else { Ok(Tag(text.into())) }
    }

    #[getter]
    fn text(&self) -> &str {
        &self.0
    }

    #[setter]
    fn set_text(&mut self, text: String) {
        self.0 = text;
    }

    /// Puts two together.
    pub fn joined_with(&self, other: &Tag, separator: Option<String>) -> Tag {
        Tag([&*self.0, &other.0].join(&separator.unwrap_or_default()))
    }

    pub fn of(parts: Rest<String>) -> Self {
        Tag(parts.0.concat())
    }

    pub fn edit(&mut self, editor: Function) -> Result<()> {
        editor.call((&self.0,)).map(|text| self.0 = text)
    }

    pub async fn length(&self) -> usize {
        self.hidden()
    }

    #[skip]
    pub fn hidden(&self) -> usize {
        self.0.len()
    }
}

#[test]
fn a_struct_is_a_class() {
    check(|js| {
        js.set("early", Tag("early".into()))?;
        js.expose::<Tag>()?;
        let code = "class Loud extends Tag { get loud() { return this.text.toUpperCase() } }
            const tag = new Loud('a'); tag.text += 'b';
            [tag.loud, tag.joinedWith(Tag.of('c', 'd'), '-').text, early instanceof Tag, 'hidden' in tag].join()";
        assert_eq!(js.eval::<String>(code)?, "AB,ab-cd,true,false");
        assert_eq!(js.eval::<colobus::Promise<u8>>("tag.length()")?.wait()?, 2);
        assert_eq!(js.eval::<Instance<Tag>>("tag")?.borrow()?.0, "ab");
        assert_eq!(failure::<()>(&js, "new Tag('')"), "Error: empty");
        assert_eq!(
            failure::<()>(&js, "Tag('a')"),
            "TypeError: Class constructor Tag cannot be invoked without 'new'"
        );
        assert_eq!(
            failure::<()>(&js, "tag.joinedWith.call([], tag)"),
            "TypeError: expected an instance of Tag, found an array at `this` of joinedWith"
        );
        assert_eq!(
            failure::<()>(&js, "tag.edit(() => tag.text)"),
            "TypeError: The Tag is in use by a method that has not returned"
        );
        Ok(())
    });
}

#[test]
fn declarations_describe_what_was_exposed() {
    let js = colobus::Runtime::new().unwrap();
    js.expose::<Tag>().unwrap();
    js.set("limits", vec![1.5]).unwrap();
    js.define("fetchAll", |_: Realm, urls: Vec<String>| async { urls }).unwrap();
    insta::assert_snapshot!(js.declarations());
}

struct Node {
    listener: Held<Function>,
    realm: Realm,
    drops: Rc<Cell<usize>>,
}

#[colobus::class]
impl Node {
    pub fn fire(&self) -> Result<u32> {
        self.listener.get()?.call(())
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        self.drops.update(|drops| drops + 1);
        // It is dropped outside the collector, so it may use the runtime.
        _ = Object::new(&self.realm);
    }
}

#[test]
fn cycles_through_rust_state_are_collected() {
    check(|js| {
        let drops = Rc::new(Cell::new(0));
        let counter = drops.clone();
        js.define("attach", move |realm: Realm, owner: Object, listener: Function| {
            owner.set("node", Node { listener: Held::new(&owner, listener)?, realm, drops: counter.clone() })
        })?;
        js.eval::<()>("for (let n = 0; n < 100; n++) { const it = { n }; attach(it, () => it.n); globalThis.last = it }")?;
        js.collect_garbage()?;
        // A stale word on the stack may keep a few.
        assert!((90..100).contains(&drops.get()), "{}", drops.get());
        assert_eq!(js.eval::<u32>("last.node.fire()")?, 99);
        Ok(())
    });
}

#[test]
fn a_held_value_goes_with_its_owner() {
    check(|js| {
        let held =
            (0..50).map(|_| Held::new(&Object::new(&js)?, Object::new(&js)?)).collect::<Result<Vec<_>>>()?;
        js.collect_garbage()?;
        let lost =
            held.iter().filter_map(|held| held.get().err()).filter(|error| error.kind() == ErrorKind::Misuse);
        assert!(lost.count() > 40);
        Ok(())
    });
}
