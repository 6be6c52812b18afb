//! Saving a realm once its set-up scripts have run.
//!
//! ```text
//! magic | version: u32 | CRC-32 of the rest: u32 | parts, each a u64 length and its bytes
//! ```
//!
//! Numbers are little-endian. The parts are the build's id, the names of the host's functions, the heap
//! image, and then the name and the text of each script. Any build can read the scripts.

use std::any::TypeId;
use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{self as vm, NumericFn};

use crate::engine::Engine;
use crate::{Builder, Error, Realm, Result, Runtime, Value};

const MAGIC: &[u8; 16] = b"colobus snapshot";
const VERSION: u32 = 1;
const HEAD_BYTES: usize = MAGIC.len() + 8;

/// The state of a realm after some scripts have run, from which runtimes start without running them.
///
/// Only the build that made a snapshot, on Linux, starts straight from its heap. Any other runs the scripts
/// again, so they should have no effects outside the realm.
///
/// ```
/// let host = |js: &colobus::Runtime| js.define("double", |n: u32| n * 2);
/// let builder = colobus::Runtime::builder();
/// let snapshot = builder.snapshot(host, &[("setup.js", "const twice = n => double(double(n))")])?;
/// assert_eq!(builder.restore(&snapshot, host)?.eval::<u32>("twice(5)")?, 20);
/// # Ok::<(), colobus::Error>(())
/// ```
pub struct Snapshot {
    bytes: Vec<u8>,
    build: Range<usize>,
    bindings: Vec<String>,
    image: Range<usize>,
    sources: Vec<Arc<Source>>,
}

impl Snapshot {
    /// Reads what [`Snapshot::as_bytes`] gave. Damage is an error.
    ///
    /// # Safety
    /// Trust a snapshot as you would a program. Its checksum finds accidents, but one that was forged to
    /// match can do anything.
    #[expect(unsafe_code)]
    pub unsafe fn from_bytes(bytes: Vec<u8>) -> Result<Snapshot> {
        Snapshot::parse(bytes)
    }

    fn parse(bytes: Vec<u8>) -> Result<Snapshot> {
        let damaged = || Error::new("The snapshot is damaged");
        let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| Error::new("The file is not a snapshot"))?;
        let [version, checksum] = *rest.as_chunks().0.first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(version);
        if version != VERSION {
            return Err(Error::new(format!(
                "The snapshot is of format {version}, and this build reads format {VERSION}"
            )));
        } else if crc32fast::hash(&bytes[HEAD_BYTES..]).to_le_bytes() != checksum {
            return Err(damaged());
        }
        let parts = split(&bytes).ok_or_else(damaged)?;
        let ([build, bindings, image], scripts) = parts.split_first_chunk().ok_or_else(damaged)?;
        let text = |part: &Range<usize>| {
            str::from_utf8(&bytes[part.clone()]).map(String::from).map_err(|_| damaged())
        };
        let source = |[name, code]: &[_; 2]| Ok(Arc::new(Source::new(text(name)?, text(code)?)));
        let sources = scripts.as_chunks().0.iter().map(source).collect::<Result<_>>()?;
        let bindings = text(bindings)?.split_terminator('\0').map(String::from).collect();
        Ok(Snapshot { build: build.clone(), bindings, image: image.clone(), sources, bytes })
    }

    /// The contents of its file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Writes it to a file, which is replaced whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
        Ok(file.write_all(&self.bytes).and_then(|()| file.commit())?)
    }

    /// Whether this build starts from its heap, rather than by running its scripts again.
    pub fn is_native(&self) -> bool {
        vm::build_id().is_some_and(|id| id == self.bytes[self.build.clone()])
    }
}

fn split(bytes: &[u8]) -> Option<Vec<Range<usize>>> {
    let (mut parts, mut at) = (Vec::new(), HEAD_BYTES);
    while at < bytes.len() {
        let len = usize::try_from(u64::from_le_bytes(*bytes[at..].first_chunk()?)).ok()?;
        parts.push(at + 8..len.checked_add(at + 8).filter(|&end| end <= bytes.len())?);
        at += 8 + len;
    }
    Some(parts)
}

fn join(parts: &[&[u8]]) -> Vec<u8> {
    let mut bytes = [MAGIC, &VERSION.to_le_bytes()[..], &[0; 4]].concat();
    for part in parts {
        bytes.extend((part.len() as u64).to_le_bytes());
        bytes.extend_from_slice(part);
    }
    let checksum = crc32fast::hash(&bytes[HEAD_BYTES..]);
    bytes[HEAD_BYTES - 4..HEAD_BYTES].copy_from_slice(&checksum.to_le_bytes());
    bytes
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
        let names: String = bindings.iter().map(|binding| binding.name.replace('\0', " ") + "\0").collect();
        let build = vm::build_id().unwrap_or_default();
        let texts = scripts.iter().flat_map(|&(name, code)| [name.as_bytes(), code.as_bytes()]);
        Snapshot::parse(join(
            &[&*build, names.as_bytes(), &image].into_iter().chain(texts).collect::<Vec<_>>(),
        ))
    }

    /// Makes a runtime that starts from a snapshot.
    ///
    /// `host` must make the functions and classes that it did for [`Builder::snapshot`], which are bound
    /// again by name. Its hooks and its module loader take effect too. The realm that it is given is not the
    /// restored one, so it must not keep handles, and what differs between runs is to be set afterwards.
    pub fn restore(&self, snapshot: &Snapshot, host: impl FnOnce(&Runtime) -> Result<()>) -> Result<Runtime> {
        let engine = Engine::new(self)?;
        let roots = engine.enter(|cx| {
            let image = snapshot.is_native().then(|| &snapshot.bytes[snapshot.image.clone()]);
            // SAFETY: this build made the image, here or as the caller of `from_bytes` promised.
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
            return scratch.set_up(&snapshot.sources).map(|()| scratch);
        };
        fresh.reverse();
        for (name, object) in snapshot.bindings.iter().zip(objects) {
            let found = fresh.iter().rposition(|binding| binding.name.replace('\0', " ") == *name);
            let twin = fresh
                .remove(found.ok_or_else(|| Error::new(format!("The snapshot needs the host's {name}")))?);
            object.with(|cx, object| match twin.class {
                Some(class) => engine.prototypes.insert(cx, class, object),
                None => {
                    let (function, twin) = (object.to_object(cx)?, twin.object.raw(cx)?.to_object(cx)?);
                    CAPTURES.iter().for_each(|&at| function.set_capture(cx, at, twin.capture(at)));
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
        ("State", "an instance of a Rust class"),
        ("Closure", "a host function that was made while its scripts ran"),
        ("NumericFn", "a host function that was made while its scripts ran"),
        ("module", "a module"),
        ("Shared", "a SharedArrayBuffer"),
        ("Function", "functions that are nested so deeply"),
    ];
    known.iter().find(|(part, _)| name.contains(part)).map_or(name, |(_, description)| description).into()
}
