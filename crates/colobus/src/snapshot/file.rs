//! A snapshot as bytes.
//!
//! ```text
//! magic | version: u32 | CRC-32 of the rest: u32 | parts, each a u64 length and its bytes
//! ```
//!
//! Numbers are little-endian. The parts are the build's id, the names of the host's functions, the heap image, and
//! then text, which any build can read. In format 1 that is the name and the code of each script. In format 2 it is
//! records, each a word and then its parts:
//!
//! | | |
//! |---|---|
//! | `script`, `module`, `commonjs` | The name and the code of what was run |
//! | `import` | The same for a module that the loader gave |
//! | `resolution` | A specifier, its referrer, and the name that the loader gave for them |
//! | `requirement` | The same for `require` |
//! | `format` | The name of what the loader gave, unless that is an ES module, and a word for its format |

use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use colobus_bytecode::Source;

use super::{Role, Snapshot};
use crate::loader::Verb;
use crate::{Error, ModuleFormat, Result};

const MAGIC: &[u8] = b"colobus snapshot";
const VERSION: u32 = 2;
const MOST_RESERVED: u64 = 1 << 28;
const ROLES: [(Role, &str); 4] = [
    (Role::Script, "script"),
    (Role::Module, "module"),
    (Role::CommonJs, "commonjs"),
    (Role::Import, "import"),
];
const VERBS: [(Verb, &str); 2] = [(Verb::Import, "resolution"), (Verb::Require, "requirement")];
const FORMAT: &str = "format";
const FORMATS: [(ModuleFormat, &str); 3] = [
    (ModuleFormat::CommonJs, "commonjs"),
    (ModuleFormat::BySyntax, "by syntax"),
    (ModuleFormat::Json, "json"),
];

fn meaning_of<T: Copy>(table: &[(T, &str)], word: &str) -> Option<T> {
    table.iter().find(|row| row.1 == word).map(|row| row.0)
}

fn word_for<T: PartialEq>(table: &[(T, &'static str)], meaning: &T) -> &'static str {
    table.iter().find(|row| row.0 == *meaning).expect("all that is recorded has a word").1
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
        if !(1..=VERSION).contains(&version) {
            return Err(Error::new(format!(
                "The snapshot is of format {version}, and this build reads formats up to {VERSION}"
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
        let mut snapshot = Snapshot {
            build: parts.next().ok_or_else(damaged)?,
            bindings: text(parts.next())?,
            image: parts.next().ok_or_else(damaged)?,
            ..Snapshot::empty()
        };
        while parts.len() > 0 {
            let word = if version == 1 { "script".into() } else { text(parts.next())? };
            let [first, second] = [text(parts.next())?, text(parts.next())?];
            if let Some(verb) = meaning_of(&VERBS, &word) {
                snapshot.answers.names.insert((verb, first, second), text(parts.next())?);
            } else if word == FORMAT {
                snapshot.answers.formats.insert(first, meaning_of(&FORMATS, &second).ok_or_else(damaged)?);
            } else {
                let role = meaning_of(&ROLES, &word).ok_or_else(damaged)?;
                snapshot.sources.push((role, Arc::new(Source::new(first, second))));
            }
        }
        Ok(snapshot)
    }

    /// Writes it out.
    pub fn write(&self, mut output: impl Write) -> Result<()> {
        let mut parts = vec![&self.build, self.bindings.as_bytes(), &self.image];
        for (role, source) in &self.sources {
            parts.extend([word_for(&ROLES, role).as_bytes(), source.name().as_bytes(), source.bytes()]);
        }
        for ((verb, specifier, referrer), name) in &self.answers.names {
            parts.extend([word_for(&VERBS, verb), specifier, referrer, name].map(str::as_bytes));
        }
        for (name, format) in &self.answers.formats {
            parts.extend([FORMAT, name, word_for(&FORMATS, format)].map(str::as_bytes));
        }
        output.write_all(
            &[MAGIC, &VERSION.to_le_bytes(), &checksum_of(parts.iter().copied()).to_le_bytes()].concat(),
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
}

fn checksum_of<'a>(parts: impl Iterator<Item = &'a [u8]>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize()
}
