use std::cell::Cell;
use std::rc::Rc;

use colobus::{Error, ErrorKind, Function, Held, Instance, Iter, Object, Realm, Rest, Result};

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

#[derive(Default)]
struct RawBag {
    items: Vec<u32>,
    listeners: Vec<Held<Function>>,
}

#[colobus::class(name = "Bag")]
impl RawBag {
    #[constructor]
    fn new() -> RawBag {
        RawBag::default()
    }

    #[getter]
    #[name = "size"]
    fn count(this: &Instance<Self>) -> Result<usize> {
        Ok(this.borrow()?.items.len())
    }

    pub fn on(&mut self, listener: Held<Function>) {
        self.listeners.push(listener);
    }

    pub fn add(this: &Instance<Self>, item: u32) -> Result<()> {
        this.borrow_mut()?.items.push(item);
        let listeners = this.borrow()?.listeners.clone();
        listeners.iter().try_for_each(|listener| listener.get()?.call((item,)))
    }

    #[name = "toJSON"]
    fn items(&self) -> Vec<u32> {
        self.items.clone()
    }

    #[name = "is-empty"]
    async fn is_empty(this: &Instance<Self>) -> Result<bool> {
        Ok(this.borrow()?.items.is_empty())
    }

    #[symbol = "iterator"]
    fn each(this: &Instance<Self>) -> Iter<Result<u32>> {
        let this = this.clone();
        Iter::new((0..).map_while(move |at| this.borrow().map(|bag| bag.items.get(at).copied()).transpose()))
    }

    #[symbol = "toStringTag"]
    #[getter]
    fn tag(&self) -> &str {
        "Bag"
    }
}

#[colobus::function(name = "parseURL")]
fn parse_url(text: &str) -> usize {
    text.len()
}

#[test]
fn a_listener_can_use_the_object_that_calls_it() {
    check(|js| {
        js.expose::<RawBag>()?;
        let code = "const bag = new Bag(), sizes = [];
            bag.on(item => { sizes.push(bag.size); if (item < 3) bag.add(item + 1) });
            bag.add(1); sizes";
        assert_eq!(js.eval::<Vec<u32>>(code)?, [1, 2, 3]);
        assert_eq!(failure::<()>(&js, "bag.on(() => { throw Error('no') }); bag.add(9)"), "Error: no");
        assert_eq!(js.eval::<u32>("bag.size")?, 4);
        Ok(())
    });
}

#[test]
fn members_take_other_names_and_symbols() {
    check(|js| {
        js.expose::<RawBag>()?;
        js.expose::<parse_url>()?;
        let code = "const bag = new Bag(); bag.add(1);
            for (const item of bag) if (item < 3) bag.add(item + 1);
            [JSON.stringify(bag), String(bag), bag[Symbol.iterator].name, 'items' in bag, parseURL('ab')].join(' ')";
        assert_eq!(js.eval::<String>(code)?, "[1,2,3] [object Bag] [Symbol.iterator] false 2");
        assert!(!js.eval::<colobus::Promise<bool>>("bag['is-empty']()")?.wait()?);
        let declarations = js.declarations();
        for line in [
            "declare class Bag {",
            "  get size(): number;",
            "  add(item: number): void;",
            "  \"is-empty\"(): Promise<boolean>;",
            "  [Symbol.iterator](): IterableIterator<number>;",
            "declare function parseURL(text: string): number;",
        ] {
            assert!(declarations.lines().any(|it| it == line), "{line} is not in {declarations}");
        }
        Ok(())
    });
}

#[test]
fn an_iterator_is_lazy_and_is_dropped_when_a_loop_leaves_it() {
    check(|js| {
        let made = Rc::new(Cell::new(0));
        let counter = made.clone();
        js.define("numbers", move || {
            let counter = counter.clone();
            Iter::new((0..5).map(move |n| {
                counter.update(|made| made + 1);
                if n < 4 { Ok(n) } else { Err(Error::new("four")) }
            }))
        })?;
        assert_eq!(js.eval::<Vec<u32>>("var it = numbers(), [a, b] = it; [a, b]")?, [0, 1]);
        assert_eq!((made.get(), Rc::strong_count(&made)), (2, 2));
        assert!(js.eval::<bool>("it.next().done && it instanceof Iterator")?);
        assert_eq!(js.eval::<Vec<u32>>("numbers().take(3).map(n => n * 2).toArray()")?, [0, 2, 4]);
        assert_eq!(failure::<()>(&js, "[...numbers()]"), "Error: four");
        assert!(failure::<()>(&js, "it.next.call({})").starts_with("TypeError"));
        Ok(())
    });
}
