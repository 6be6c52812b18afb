//! Buffers whose bytes belong to someone other than the runtime.

use std::cell::Cell;
use std::ptr::NonNull;
use std::rc::Rc;

use colobus::unstable::vm::{Buffer, ForeignStorage, Intrinsic, Trace, Tracer};
use colobus::{ErrorKind, Result, Runtime};

use crate::{check, failure, install_globals};

/// Memory that the test can watch, and the number of times that its storage has been dropped.
#[derive(Clone)]
struct Memory {
    words: Rc<[Cell<u64>]>,
    drops: Rc<Cell<usize>>,
}

impl Memory {
    fn new(bytes: usize) -> Memory {
        Memory { words: vec![Cell::new(0); bytes / 8].into(), drops: Rc::default() }
    }

    fn storage(&self, is_transferable: bool) -> Storage {
        Storage { memory: self.clone(), start: 0, is_transferable }
    }
}

struct Storage {
    memory: Memory,
    start: usize,
    is_transferable: bool,
}

impl Trace for Storage {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

// SAFETY: the words are in cells, which the storage keeps alive on this thread.
unsafe impl ForeignStorage for Storage {
    fn bytes(&self) -> NonNull<[u8]> {
        let words = &*self.memory.words;
        let first = NonNull::from(words).cast::<u8>().map_addr(|address| address.saturating_add(self.start));
        NonNull::slice_from_raw_parts(first, size_of_val(words) - self.start)
    }

    fn is_transferable(&self) -> bool {
        self.is_transferable
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        self.memory.drops.update(|count| count + 1);
    }
}

/// Makes it the global `buffer`.
fn give(js: &Runtime, storage: Storage) -> Result<()> {
    colobus::unstable::enter(js, |cx| {
        let buffer = Buffer::foreign(cx, cx.intrinsic(Intrinsic::ArrayBufferPrototype), storage)?;
        cx.realm().global(cx).set(cx, "buffer", buffer.into())
    })
}

#[test]
fn both_sides_see_the_same_bytes() {
    check(|js| {
        let memory = Memory::new(16);
        give(&js, memory.storage(true))?;
        js.eval::<()>("var words = new BigUint64Array(buffer); words[0] = 5n")?;
        js.compact()?;
        memory.words[1].set(9);
        assert_eq!(memory.words[0].get(), 5);
        assert_eq!(js.eval::<String>("words.join()")?, "5,9");
        Ok(())
    });
}

#[test]
fn storage_that_moves_between_buffers_is_dropped_once() -> Result<()> {
    let memory = Memory::new(16);
    let js = Runtime::builder().build()?;
    give(&js, memory.storage(true))?;
    js.eval::<()>("var heir = buffer.transfer(); buffer = null")?;
    js.collect_garbage()?;
    js.eval::<()>("new BigUint64Array(heir)[1] = 3n")?;
    assert_eq!((memory.words[1].get(), memory.drops.get()), (3, 0));
    drop(js);
    assert_eq!(memory.drops.get(), 1);
    Ok(())
}

#[test]
fn it_counts_against_the_heap_limit_until_it_dies() -> Result<()> {
    let memory = Memory::new(1 << 20);
    let js = Runtime::builder().heap_limit(16 << 20).build()?;
    for _ in 0..64 {
        give(&js, memory.storage(true))?;
    }
    assert!(memory.drops.get() >= 48, "only {} were dropped", memory.drops.get());
    js.eval::<()>("var kept = []")?;
    let mut given = 0;
    let error = loop {
        given += 1;
        assert!(given <= 17, "the limit was passed");
        if let Err(error) = give(&js, memory.storage(true)).and_then(|()| js.eval::<()>("kept.push(buffer)"))
        {
            break error;
        }
    };
    assert_eq!(error.kind(), ErrorKind::HeapLimit);
    drop(js);
    assert_eq!(memory.drops.get(), 64 + given);
    Ok(())
}

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn only_its_owner_detaches_one_that_is_not_transferable() {
    check(|js| {
        give(&js, Memory::new(16).storage(false))?;
        assert!(failure::<()>(&js, "buffer.transfer()").contains("cannot be detached"));
        assert!(
            failure::<()>(&js, "structuredClone(0, { transfer: [buffer] })").contains("could not be cloned")
        );
        assert_eq!(
            js.eval::<colobus::Bytes>("var view = new Uint8Array(buffer); view")?.into_vec()?,
            [0; 16]
        );
        assert_eq!(js.eval::<u32>("view.length")?, 16);
        colobus::unstable::enter(&js, |cx| {
            Buffer::from_value(cx.realm().global(cx).get(cx, "buffer")?).expect("it was given").detach(cx);
            Ok(())
        })?;
        assert_eq!(js.eval::<u32>("view.length")?, 0);
        Ok(())
    });
}

#[test]
fn what_cannot_work_is_refused() -> Result<()> {
    let memory = Memory::new(16);
    let js = Runtime::builder().build()?;
    let misaligned = Storage { memory: memory.clone(), start: 1, is_transferable: true };
    assert!(give(&js, misaligned).unwrap_err().to_string().contains("multiple of 8"));
    assert_eq!(memory.drops.get(), 1);

    let host = |js: &Runtime| install_globals(js).and_then(|()| give(js, memory.storage(true)));
    let error = Runtime::builder().snapshot(host, &[]).err().expect("it fails").to_string();
    assert!(error.contains("cannot hold a buffer whose bytes belong to the host"), "{error}");
    Ok(())
}
