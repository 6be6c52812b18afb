//! Saving a realm once its set-up scripts have run.
//!
//! ```text
//! magic | version: u32 | CRC-32 of the rest: u32 | parts, each a u64 length and its bytes
//! ```
//!
//! Numbers are little-endian. The parts are the build's id, the names of the host's functions, the heap
//! image, and then the name and the text of each script. Any build can read the scripts.

use std::any::TypeId;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{self as vm, NumericFn};

use crate::engine::Engine;
use crate::{Builder, Error, Realm, Result, Runtime, Value};

const MAGIC: &[u8] = b"colobus snapshot";
const VERSION: u32 = 1;
const MOST_RESERVED: u64 = 1 << 28;

/// The state of a realm after some scripts have run, from which runtimes start without running them.
///
/// Only the build that made a snapshot starts straight from its heap. Any other runs the scripts again, so
/// they should have no effects outside the realm.
///
/// ```
/// let host = |js: &colobus::Runtime| js.define("double", |n: u32| n * 2);
/// let builder = colobus::Runtime::builder();
/// let snapshot = builder.snapshot(host, &[("setup.js", "const twice = n => double(double(n))")])?;
/// assert_eq!(builder.restore(&snapshot, host)?.eval::<u32>("twice(5)")?, 20);
/// # Ok::<(), colobus::Error>(())
/// ```
pub struct Snapshot {
    build: Vec<u8>,
    /// Each is followed by a zero.
    bindings: String,
    image: Vec<u8>,
    sources: Vec<Arc<Source>>,
}

impl Snapshot {
    /// Reads what [`Snapshot::write`] wrote. Damage is an error.
    ///
    /// # Safety
    /// Trust a snapshot as you would a program. Its checksum finds accidents, but one that was forged to
    /// match can do anything.
    #[expect(unsafe_code)]
    pub unsafe fn read(mut input: impl Read) -> Result<Snapshot> {
        let damaged = || Error::new("The snapshot is damaged");
        let mut take = |len: u64| {
            let mut bytes = Vec::new();
            // A damaged length may be any number, so this is only a hint.
            _ = bytes.try_reserve_exact(len.min(MOST_RESERVED) as usize);
            input.by_ref().take(len).read_to_end(&mut bytes).map(|_| bytes)
        };
        if take(MAGIC.len() as u64)? != MAGIC {
            return Err(Error::new("The file is not a snapshot"));
        }
        let [version, checksum] =
            take(8)?.as_chunks().0.first_chunk().ok_or_else(damaged)?.map(u32::from_le_bytes);
        if version != VERSION {
            return Err(Error::new(format!(
                "The snapshot is of format {version}, and this build reads format {VERSION}"
            )));
        }
        let mut parts = Vec::new();
        while let len @ [_, ..] = &take(8)?[..] {
            let len = u64::from_le_bytes(len.try_into().map_err(|_| damaged())?);
            parts.push(Some(take(len)?).filter(|part| part.len() as u64 == len).ok_or_else(damaged)?);
        }
        if checksum_of(parts.iter().map(Vec::as_slice)) != checksum {
            return Err(damaged());
        }
        let mut parts = parts.into_iter();
        let text =
            |part: Option<Vec<u8>>| part.and_then(|part| String::from_utf8(part).ok()).ok_or_else(damaged);
        let (build, bindings, image) =
            (parts.next().ok_or_else(damaged)?, text(parts.next())?, parts.next().ok_or_else(damaged)?);
        let sources =
            (0..parts.len() / 2).map(|_| Ok(Arc::new(Source::new(text(parts.next())?, text(parts.next())?))));
        Ok(Snapshot { build, bindings, image, sources: sources.collect::<Result<_>>()? })
    }

    /// Writes it out.
    pub fn write(&self, mut output: impl Write) -> Result<()> {
        let scripts = self.sources.iter().flat_map(|source| [source.name().as_bytes(), source.bytes()]);
        let parts = [&self.build, self.bindings.as_bytes(), &self.image].into_iter().chain(scripts);
        output.write_all(
            &[MAGIC, &VERSION.to_le_bytes(), &checksum_of(parts.clone()).to_le_bytes()].concat(),
        )?;
        for part in parts {
            output.write_all(&(part.len() as u64).to_le_bytes())?;
            output.write_all(part)?;
        }
        Ok(())
    }

    /// Writes it to a file. A failure leaves the old contents, and a link, its target's owner and its
    /// permissions stay as they are.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut contents = Vec::new();
        self.write(&mut contents)?;
        Ok(crate::replace::write(path.as_ref(), &contents, |bytes| std::io::stdout().write_all(bytes))?)
    }

    /// Whether this build starts from its heap, rather than by running its scripts again.
    pub fn is_native(&self) -> bool {
        vm::build_id().is_some_and(|id| id == self.build)
    }
}

fn checksum_of<'a>(parts: impl Iterator<Item = &'a [u8]>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize()
}

/// A function that the host made, or the prototype of one of its classes.
pub(crate) struct Binding {
    /// As in `function print`.
    pub name: String,
    pub object: Value,
    pub class: Option<TypeId>,
}

impl Runtime {
    /// Runs `host`, and gives the functions and the prototypes that it made, in order.
    fn record(&self, host: impl FnOnce(&Runtime) -> Result<()>) -> Result<Vec<Binding>> {
        self.engine.bindings.replace(Some(Vec::new()));
        let result = host(self);
        let bindings = self.engine.bindings.take().unwrap_or_default();
        result.map(|()| bindings)
    }

    fn set_up(&self, sources: &[Arc<Source>]) -> Result<()> {
        sources.iter().try_for_each(|source| self.compile_source(source.clone())?.run::<()>())?;
        self.run_until_idle()
    }
}

/// What a host function captures: its closure, and its direct form.
const CAPTURES: [u32; 2] = [0, NumericFn::CAPTURE];

impl Builder {
    /// Makes a runtime, lets `host` give it functions and classes, runs scripts given by name and text until
    /// it is idle, and saves its realm. That fails if the realm keeps an instance of a Rust class, a host
    /// function that was made later, a module or a `SharedArrayBuffer`.
    pub fn snapshot(
        &self,
        host: impl FnOnce(&Runtime) -> Result<()>,
        scripts: &[(&str, &str)],
    ) -> Result<Snapshot> {
        let sources: Vec<_> =
            scripts.iter().map(|&(name, code)| Arc::new(Source::new(name.into(), code.into()))).collect();
        let runtime = self.build()?;
        let bindings = runtime.record(host)?;
        runtime.set_up(&sources)?;
        let image = runtime.attempt(|cx| {
            let mut roots = vm::GcVec::new(cx);
            roots.push(cx, cx.realm().into())?;
            for binding in &bindings {
                let object = binding.object.raw(cx)?.to_object(cx)?;
                CAPTURES
                    .iter()
                    .filter(|_| object.is_callable())
                    .for_each(|&at| object.set_capture(cx, at, vm::Value::UNDEFINED));
                roots.push(cx, object.into())?;
            }
            Ok(cx.save_image(&roots, &sources))
        })?;
        let image =
            image.map_err(|ty| Error::new(format!("A snapshot cannot hold {}", describe_type(ty))))?;
        let bindings = bindings.iter().map(|binding| binding.name.replace('\0', " ") + "\0").collect();
        Ok(Snapshot { build: vm::build_id().unwrap_or_default(), bindings, image, sources })
    }

    /// Makes a runtime that starts from a snapshot.
    ///
    /// `host` must make the functions and classes that it did for [`Builder::snapshot`], which are bound
    /// again by name. Its hooks and its module loader take effect too. The realm that it is given is not the
    /// restored one, so it must not keep handles, and what differs between runs is to be set afterwards.
    pub fn restore(&self, snapshot: &Snapshot, host: impl FnOnce(&Runtime) -> Result<()>) -> Result<Runtime> {
        let engine = Engine::new(self)?;
        let roots = engine.enter(|cx| {
            let image = snapshot.is_native().then_some(&snapshot.image);
            // SAFETY: this build made the image, here or as the caller of `read` promised.
            #[expect(unsafe_code)]
            let roots = image.and_then(|image| unsafe { cx.restore_image(image, &snapshot.sources) });
            Ok(roots.map(|roots| {
                let mut roots = roots.iter().filter_map(|root| root.get(cx));
                let realm = Realm::new(
                    &engine,
                    roots.next().and_then(vm::Realm::from_value).expect("the realm is first"),
                );
                (roots.map(|object| realm.root(cx, object)).collect::<Vec<_>>(), realm)
            }))
        })?;
        let scratch = Runtime::start(engine.clone(), None)?;
        let mut fresh = scratch.record(host)?;
        let Some((objects, realm)) = roots else {
            return engine.cx.replaying(|| scratch.set_up(&snapshot.sources)).map(|()| scratch);
        };
        fresh.reverse();
        for (name, object) in snapshot.bindings.split('\0').zip(objects) {
            let found = fresh.iter().rposition(|binding| binding.name.replace('\0', " ") == name);
            let twin = fresh
                .remove(found.ok_or_else(|| Error::new(format!("The snapshot needs the host's {name}")))?);
            object.with(|cx, object| match twin.class {
                Some(class) => engine.prototypes.insert(cx, class, object),
                None => {
                    let (function, twin) = (object.to_object(cx)?, twin.object.raw(cx)?.to_object(cx)?);
                    for at in CAPTURES {
                        function.set_capture(cx, at, twin.capture(cx, at));
                    }
                    Ok(())
                }
            })?;
        }
        *realm.declared() = scratch.declared().clone();
        Runtime::start(engine, Some(realm))
    }
}

fn describe_type(name: &str) -> String {
    let known = [
        ("ForeignBytes", "a buffer whose bytes belong to the host"),
        ("State", "an instance of a Rust class"),
        ("Closure", "a host function that was made while its scripts ran"),
        ("NumericFn", "a host function that was made while its scripts ran"),
        ("module", "a module"),
        ("Shared", "a SharedArrayBuffer"),
        ("Function", "functions that are nested so deeply"),
    ];
    known.iter().find(|(part, _)| name.contains(part)).map_or(name, |(_, description)| description).into()
}
