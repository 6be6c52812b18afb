//! Saving a realm once its set-up scripts have run.

mod file;
mod imports;

use std::any::TypeId;
use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{self as vm, NumericFn};

use crate::engine::Engine;
use crate::jobs::Scope;
use crate::{Builder, Error, Realm, Result, Runtime, Value, commonjs};

/// The state of a realm after some scripts have run, from which runtimes start without running them.
///
/// It keeps what their hot functions had learned, so a runtime that starts from it is warm. Runtimes that start from
/// one `Snapshot`, on any threads, share their bytecode and that machine code.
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
    sources: Vec<(Role, Arc<Source>)>,
    answers: imports::Answers,
    cache: vm::ImageCache,
}

/// What a source was to the set-up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Script,
    Module,
    CommonJs,
    Import,
}

impl Snapshot {
    fn empty() -> Snapshot {
        Snapshot {
            build: Vec::new(),
            bindings: String::new(),
            image: Vec::new(),
            sources: Vec::new(),
            answers: imports::Answers::default(),
            cache: vm::ImageCache::default(),
        }
    }

    /// The sources that the image refers to. It has its own for the modules that were run by name.
    fn shared_sources(&self) -> Vec<Arc<Source>> {
        self.sources.iter().filter(|it| it.0 != Role::Module).map(|(_, source)| source.clone()).collect()
    }

    /// Whether this build starts from its heap, rather than by running its scripts again.
    pub fn is_native(&self) -> bool {
        vm::build_id().is_some_and(|id| id == self.build)
    }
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

    fn set_up(&self, sources: &[(Role, Arc<Source>)]) -> Result<()> {
        for (role, source) in sources {
            match role {
                Role::Script => self.compile_source(source.clone())?.run()?,
                Role::Module => _ = self.parse_module_source(source.clone(), false)?.run()?,
                Role::CommonJs => self.run_commonjs(source.clone())?,
                Role::Import => {}
            }
        }
        self.run_until_idle()?;
        // An image holds no timers, so this waits for those in the background too.
        self.block_on(Scope::Realm, |is_idle| is_idle.then_some(Ok(())))
    }
}

/// What a host function captures: its closure, and its direct form.
const CAPTURES: [u32; 2] = [0, NumericFn::CAPTURE];

impl Builder {
    /// Makes a runtime, lets `host` give it functions and classes, runs scripts given by name and text until
    /// it is idle, and saves its realm. That fails if the realm keeps an instance of a Rust class, a host
    /// function that was made later or a `SharedArrayBuffer`.
    pub fn snapshot(
        &self,
        host: impl FnOnce(&Runtime) -> Result<()>,
        scripts: &[(&str, &str)],
    ) -> Result<Snapshot> {
        self.snapshot_with_modules(host, scripts, &[])
    }

    /// Like [`Builder::snapshot`], and runs modules after the scripts. The snapshot carries all that either imports.
    ///
    /// ```
    /// let builder = colobus::Runtime::builder();
    /// let module = ("app.mjs", "globalThis.answer = await Promise.resolve(42)");
    /// let snapshot = builder.snapshot_with_modules(|_| Ok(()), &[], &[module])?;
    /// assert_eq!(builder.restore(&snapshot, |_| Ok(()))?.eval::<u32>("answer")?, 42);
    /// # Ok::<(), colobus::Error>(())
    /// ```
    pub fn snapshot_with_modules(
        &self,
        host: impl FnOnce(&Runtime) -> Result<()>,
        scripts: &[(&str, &str)],
        modules: &[(&str, &str)],
    ) -> Result<Snapshot> {
        self.snapshot_of(host, &[(Role::Script, scripts), (Role::Module, modules)])
    }

    pub(crate) fn snapshot_of(
        &self,
        host: impl FnOnce(&Runtime) -> Result<()>,
        set_up: &[(Role, &[(&str, &str)])],
    ) -> Result<Snapshot> {
        let mut snapshot = Snapshot { build: vm::build_id().unwrap_or_default(), ..Snapshot::empty() };
        for &(role, list) in set_up {
            let sources = list.iter().map(|&(name, code)| Arc::new(Source::new(name.into(), code.into())));
            snapshot.sources.extend(sources.map(|source| (role, source)));
        }
        let runtime = Builder { is_debuggable: false, ..self.clone() }.build()?;
        let bindings = runtime.record(host)?;
        imports::record(&runtime, &mut snapshot)?;
        let image = runtime.attempt(|cx| {
            commonjs::process::forget_environment(cx)?;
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
            Ok(cx.save_image(&roots, &snapshot.shared_sources()))
        })?;
        snapshot.image =
            image.map_err(|ty| Error::new(format!("A snapshot cannot hold {}", describe_type(ty))))?;
        snapshot.bindings = bindings.iter().map(|binding| binding.name.replace('\0', " ") + "\0").collect();
        Ok(snapshot)
    }

    /// Makes a runtime that starts from a snapshot.
    ///
    /// `host` must make the functions and classes that it did for [`Builder::snapshot`], which are bound
    /// again by name. Its hooks and its module loader take effect too. The realm that it is given is not the
    /// restored one, so it must not keep handles, and what differs between runs is to be set afterwards.
    pub fn restore(&self, snapshot: &Snapshot, host: impl FnOnce(&Runtime) -> Result<()>) -> Result<Runtime> {
        let engine = Engine::new(self)?;
        let roots = engine.enter(|cx| {
            // No debugger can pause the code in an image.
            let image = (snapshot.is_native() && !self.is_debuggable).then_some(&snapshot.image);
            // SAFETY: this build made the image, here or as the caller of `read` promised.
            #[expect(unsafe_code)]
            let roots = image.and_then(|image| unsafe {
                cx.restore_image(image, &snapshot.shared_sources(), &snapshot.cache)
            });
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
            engine.cx.replaying(|| imports::replay(&scratch, snapshot))?;
            imports::resume(&scratch, snapshot);
            return Ok(scratch);
        };
        imports::resume(&scratch, snapshot);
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
        realm.attempt(commonjs::process::renew_environment)?;
        *realm.declared() = scratch.declared().clone();
        Runtime::start(engine, Some(realm))
    }
}

fn describe_type(name: &str) -> String {
    let known = [
        ("wasm::interface::module", "a WebAssembly.Module"),
        ("wasm::interface::memory", "a WebAssembly.Memory"),
        ("wasm::interface::tag", "a WebAssembly.Tag"),
        ("wasm::interface::exception", "a WebAssembly.Exception"),
        ("wasm::group::sharing", "a WebAssembly.Table or a WebAssembly.Global"),
        ("colobus_wasm", "a WebAssembly.Instance, or something that one gave"),
        ("ForeignBytes", "a buffer whose bytes belong to the host"),
        ("CompressionInProgress", "a CompressionStream or a DecompressionStream that has not ended"),
        ("State", "an instance of a Rust class"),
        ("Closure", "a host function that was made while its scripts ran"),
        ("NumericFn", "a host function that was made while its scripts ran"),
        ("module", "a module that is still being loaded"),
        ("Shared", "a SharedArrayBuffer"),
        ("Function", "functions that are nested so deeply"),
    ];
    known.iter().find(|(part, _)| name.contains(part)).map_or(name, |(_, description)| description).into()
}
