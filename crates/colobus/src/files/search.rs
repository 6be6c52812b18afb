//! From a request to a file, by [Node's algorithm](https://nodejs.org/api/esm.html#resolution-algorithm-specification)
//! without the condition `node`.
//!
//! Many packages have a default build that needs Node's modules, and another for browsers. Many others have a default
//! build that runs anywhere, and one for browsers that needs the DOM. No choice of conditions suits both. So a request
//! gets the default build, unless there is one for browsers and the default's text needs Node.
//!
//! What has been seen of the files is kept until a request fails, so a miss is never remembered.

use std::collections::{HashMap, HashSet};
use std::convert::Infallible;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use oxc_resolver::{PathUtil, ResolveError, ResolveOptions, ResolverGeneric};

use super::disk::Disk;
use super::manifest;
use crate::commonjs::idioms;
use crate::loader::Verb;

/// In bytes. The longest path on Linux.
const MOST_REQUEST_LENGTH: usize = 4096;
/// A larger file is not searched for what it needs.
const MOST_SCANNED_BYTES: u64 = 1 << 25;

#[derive(PartialEq)]
pub(super) enum Found {
    /// A real path, and the query and the fragment that a package's target added to it.
    File(PathBuf, String),
    /// A package's `browser` field says that there is no need for it.
    Nothing,
}

type Outcome = Result<Found, ResolveError>;

#[derive(Clone, Copy)]
enum Build {
    Default,
    Browser,
}

pub(super) struct Search {
    pub disk: Disk,
    pub conditions: Vec<String>,
    /// By verb and then by build. They share one cache.
    resolvers: OnceLock<[[ResolverGeneric<Disk>; 2]; 2]>,
    memory: Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    /// By file.
    needs_node: HashMap<PathBuf, bool>,
    /// By folder.
    has_modules: HashMap<PathBuf, bool>,
}

/// What a file's text shows that it needs.
#[derive(Default)]
struct Needs {
    /// What it imports statically, or requires by a literal.
    requests: Vec<(Verb, String)>,
    /// It reads a property of `Buffer`.
    uses_buffer: bool,
    /// It has that name in some other way, as a test or a declaration does.
    knows_of_buffer: bool,
}

impl Needs {
    fn visit(&mut self, previous: &str, tokens: &[&str]) {
        match tokens {
            ["Buffer", ".", ..] if previous != "." => self.uses_buffer = true,
            ["Buffer", ..] if !matches!(previous, "new" | "instanceof") => self.knows_of_buffer = true,
            _ if previous == "." => {}
            ["import" | "from", specifier, ..] => {
                self.requests.extend(idioms::string_value(specifier).map(|request| (Verb::Import, request)));
            }
            _ => self.requests.extend(idioms::required(tokens).map(|request| (Verb::Require, request))),
        }
    }
}

impl Search {
    pub fn new(disk: Disk, conditions: Vec<String>) -> Search {
        Search { disk, conditions, resolvers: OnceLock::new(), memory: Mutex::default() }
    }

    /// `request` is a path or the name of a package, with no escapes and no query.
    pub fn find(&self, verb: Verb, folder: &Path, request: &str) -> Outcome {
        self.choose(verb, folder, request).or_else(|_| {
            self.resolver(verb, Build::Default).clear_cache();
            *self.memory() = Memory::default();
            self.choose(verb, folder, request)
        })
    }

    /// Whether the `package.json` that covers a folder has the `type` of `module`.
    pub fn has_modules(&self, folder: &Path) -> bool {
        let read = |folder: &Path| manifest::read(&self.disk, &folder.join("package.json"));
        let mut memory = self.memory();
        let mut passed = Vec::new();
        let mut answer = false;
        for folder in folder.ancestors().take_while(|folder| !folder.ends_with("node_modules")) {
            if let Some(&known) = memory.has_modules.get(folder) {
                answer = known;
                break;
            }
            passed.push(folder.to_path_buf());
            match read(folder) {
                Err(error) if error.kind() != io::ErrorKind::InvalidData => {}
                fields => {
                    answer = fields.is_ok_and(|fields| fields["type"] == "module");
                    break;
                }
            }
        }
        memory.has_modules.extend(passed.into_iter().map(|folder| (folder, answer)));
        answer
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn choose(&self, verb: Verb, folder: &Path, request: &str) -> Outcome {
        let default = self.find_in(Build::Default, verb, folder, request);
        let Some(other) = self.alternative(&default, verb, folder, request) else { return default };
        match &default {
            Ok(Found::File(path, _)) if !self.needs_node(path) => default,
            _ => Ok(other),
        }
    }

    /// What the build for browsers has in place of the default.
    fn alternative(&self, default: &Outcome, verb: Verb, folder: &Path, request: &str) -> Option<Found> {
        self.find_in(Build::Browser, verb, folder, request).ok().filter(|other| default.as_ref() != Ok(other))
    }

    fn find_in(&self, build: Build, verb: Verb, folder: &Path, request: &str) -> Outcome {
        let missing = || ResolveError::NotFound(request.into());
        let is_sane = |path: &str| path.len() <= MOST_REQUEST_LENGTH && manifest::is_shallow(path);
        if !is_sane(request) || !is_sane(&folder.to_string_lossy()) || request.starts_with("file:") {
            return Err(missing());
        }
        let is_folder = matches!(request.rsplit('/').next(), Some("" | "." | ".."));
        // A file's own name needs no `package.json`, and may have a `?`, which the resolver has no escape for.
        if let Build::Default = build
            && is_path(request)
            && !is_folder
            && let Some(real) = self.disk.real_file(&folder.join(request).normalize())
        {
            return Ok(Found::File(real, String::new()));
        }
        if request.contains('?') {
            return Err(missing());
        }
        let mut escaped = request.replace('#', "\0#").trim_start_matches('\0').to_string();
        if is_folder && !request.ends_with('/') {
            escaped.push('/');
        }
        match self.resolver(verb, build).resolve(folder, &escaped) {
            Ok(found) => {
                let suffix = [found.query(), found.fragment()].into_iter().flatten().collect();
                Ok(Found::File(self.disk.real_file(found.path()).ok_or_else(missing)?, suffix))
            }
            Err(ResolveError::Ignored(_)) => Ok(Found::Nothing),
            Err(error) => Err(error),
        }
    }

    /// Whether a file, or any that it asks for by a literal, needs Node. Other packages that have
    /// a build for browsers do not count, since they will fall back on that.
    fn needs_node(&self, entry: &Path) -> bool {
        let mut met = HashSet::from([entry.to_path_buf()]);
        let mut pending = vec![entry.to_path_buf()];
        while let Some(file) = pending.pop() {
            let known = self.memory().needs_node.get(&file).copied();
            if known == Some(false) {
                continue;
            }
            let needed = if known.is_some() { None } else { self.files_needed_by(&file) };
            let Some(needed) = needed else {
                self.memory().needs_node.insert(entry.into(), true);
                return true;
            };
            pending.extend(needed.into_iter().filter(|path| met.insert(path.clone())));
        }
        self.memory().needs_node.extend(met.into_iter().map(|file| (file, false)));
        false
    }

    /// `None` if it asks for a module of Node's, or counts on `Buffer`.
    fn files_needed_by(&self, file: &Path) -> Option<Vec<PathBuf>> {
        let folder = file.parent().unwrap_or(file);
        let mut files = Vec::new();
        let needs = self.needs_of(file);
        if needs.uses_buffer && !needs.knows_of_buffer {
            return None;
        }
        for (verb, request) in needs.requests {
            let default = self.find_in(Build::Default, verb, folder, &request);
            let falls_back =
                || !is_path(&request) && self.alternative(&default, verb, folder, &request).is_some();
            match &default {
                Err(ResolveError::Builtin { .. }) => return None,
                Ok(Found::File(path, _)) if !falls_back() => files.push(path.clone()),
                _ => {}
            }
        }
        Some(files)
    }

    fn needs_of(&self, file: &Path) -> Needs {
        let admit = |size| {
            if size > MOST_SCANNED_BYTES { Err(io::Error::from(io::ErrorKind::FileTooLarge)) } else { Ok(()) }
        };
        let text = self.disk.text(file, admit).unwrap_or_default();
        let mut needs = Needs::default();
        let Ok(()) = idioms::scan::<Infallible>(
            text.as_bytes(),
            || Ok(()),
            |previous, tokens| needs.visit(previous, tokens),
        );
        needs
    }

    fn resolver(&self, verb: Verb, build: Build) -> &ResolverGeneric<Disk> {
        let resolvers = self.resolvers.get_or_init(|| {
            let first = ResolverGeneric::new_with_file_system(self.disk.clone(), self.options(verb, build));
            [Verb::Import, Verb::Require].map(|verb| {
                [Build::Default, Build::Browser]
                    .map(|build| first.clone_with_options(self.options(verb, build)))
            })
        });
        &resolvers[verb as usize][build as usize]
    }

    fn options(&self, verb: Verb, build: Build) -> ResolveOptions {
        let strings = |words: &[&str]| words.iter().map(|word| word.to_string()).collect::<Vec<_>>();
        let (main_fields, extensions): (&[_], _) = match verb {
            Verb::Import => (&["module", "main"], [".js", ".mjs"]),
            Verb::Require => (&["main"], [".js", ".json"]),
        };
        let mut options = ResolveOptions {
            condition_names: [strings(&[verb.word(), "module-sync"]), self.conditions.clone()].concat(),
            main_fields: strings(main_fields),
            extensions: strings(&extensions),
            builtin_modules: true,
            node_path: false,
            symlinks: false,
            ..ResolveOptions::default()
        };
        if let Build::Browser = build {
            options.condition_names.extend(strings(&["worker", "browser"]));
            options.main_fields.insert(0, "browser".into());
            options.alias_fields = vec![strings(&["browser"])];
            // A module of Node's may be mapped to something else, or be installed as a package.
            options.builtin_modules = false;
        }
        options
    }
}

fn is_path(request: &str) -> bool {
    matches!(request.split('/').next(), Some("" | "." | "..")) || Path::new(request).is_absolute()
}
