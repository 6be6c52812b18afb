//! What the interface must know of a module, and Wasmtime does not tell.

use std::ops::Range;

use wasmtime::wasmparser::types::{EntityType, TypesRef};
use wasmtime::wasmparser::{
    self as parser, BinaryReader, CompositeInnerType, ExternalKind, FuncToValidate, FunctionBody, Parser,
    Payload, TypeRef, ValidPayload, Validator, ValidatorResources,
};

use super::polls;
use super::rewrite::Rewrite;
use crate::engine::FEATURES;
use crate::interface::strings;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Function,
    Table,
    Memory,
    Global,
    Tag,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["function", "table", "memory", "global", "tag"][self as usize]
    }
}

pub struct Import {
    pub module: Box<str>,
    pub name: Box<str>,
    pub kind: Kind,
    /// Among the module's things of its kind.
    pub index: u32,
    /// Whether it has the type of a string constant.
    pub takes_string: bool,
    /// Whether it has the name and the type of one of the string built-ins.
    pub takes_builtin: bool,
}

pub struct Export {
    pub name: Box<str>,
    pub kind: Kind,
    pub index: u32,
}

#[derive(Default)]
pub struct Outline {
    pub imports: Vec<Import>,
    pub exports: Vec<Export>,
    /// The bytes of each one's name, and of its contents.
    pub custom_sections: Vec<(Range<usize>, Range<usize>)>,
    /// The indices of those that are shared.
    shared_memories: Vec<u32>,
    /// How many memories it defines.
    pub memories: usize,
    /// Whether it defines a struct or an array.
    pub has_objects: bool,
    pub has_element_segments: bool,
    /// Whether it can get or copy an element of a table.
    pub reads_tables: bool,
    /// How many things each instance has a record of.
    pub items: usize,
}

/// A function that has yet to be validated.
pub type Body<'a> = (FuncToValidate<ValidatorResources>, FunctionBody<'a>);

impl Outline {
    /// Validates a module, unless `is_wanted` says no before some function. It also works out the module's rewriting.
    pub fn read(bytes: &[u8], is_wanted: impl Fn() -> bool) -> parser::Result<Option<(Outline, Rewrite)>> {
        let mut outline = Outline::default();
        let mut rewrite = Rewrite::default();
        let mut allocations = parser::FuncValidatorAllocations::default();
        let mut validator = Validator::new_with_features(FEATURES);
        let mut parser = Parser::new(0);
        parser.set_features(FEATURES);
        for payload in parser.parse_all(bytes) {
            let payload = payload?;
            match validator.payload(&payload)? {
                ValidPayload::Func(..) if !is_wanted() => return Ok(None),
                ValidPayload::Func(function, body) => {
                    let range = body.range();
                    let scan = polls::scan((function, body), &mut allocations)?;
                    outline.reads_tables |= scan.reads_tables;
                    rewrite.note_body(range, scan.polls);
                }
                ValidPayload::End(types) => outline.note_totals(types.as_ref()),
                _ => {
                    let types = validator.types(0).expect("it is within a module");
                    rewrite.note_section(bytes, &payload, types)?;
                    outline.note(bytes, payload, types, &mut rewrite)?;
                }
            }
        }
        Ok(Some((outline, rewrite)))
    }

    fn note(
        &mut self,
        bytes: &[u8],
        payload: Payload<'_>,
        types: TypesRef<'_>,
        rewrite: &mut Rewrite,
    ) -> parser::Result<()> {
        match payload {
            Payload::ImportSection(imports) => {
                let mut counts = [0; 5];
                for import in imports.into_imports_with_offsets() {
                    let (offset, import) = import?;
                    let kind = kind_of(import.ty);
                    let index = counts[kind as usize];
                    counts[kind as usize] += 1;
                    if matches!(import.ty, TypeRef::Memory(memory) if memory.shared) {
                        let mut reader = BinaryReader::new(&bytes[offset..], offset);
                        reader.read_unlimited_string()?;
                        reader.read_unlimited_string()?;
                        self.shared_memories.push(index);
                        rewrite.unshare(bytes, reader.original_position() + 1);
                    }
                    self.imports.push(Import::new(&import, kind, index, types));
                }
            }
            Payload::MemorySection(memories) => {
                self.memories = memories.count() as usize;
                let first = types.memory_count() - memories.count();
                for (index, memory) in (first..).zip(memories.into_iter_with_offsets()) {
                    let (offset, memory) = memory?;
                    if memory.shared {
                        self.shared_memories.push(index);
                        rewrite.unshare(bytes, offset);
                    }
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let parser::Export { name, kind, index } = export?;
                    let kind = match kind {
                        ExternalKind::Func | ExternalKind::FuncExact => Kind::Function,
                        ExternalKind::Table => Kind::Table,
                        ExternalKind::Memory => Kind::Memory,
                        ExternalKind::Global => Kind::Global,
                        ExternalKind::Tag => Kind::Tag,
                    };
                    self.exports.push(Export { name: name.into(), kind, index });
                }
            }
            Payload::ElementSection(segments) => {
                for segment in segments {
                    self.has_element_segments |= !matches!(segment?.kind, parser::ElementKind::Declared);
                }
            }
            Payload::CustomSection(section) => {
                let start = section.data_offset();
                let name = start - section.name().len()..start;
                self.custom_sections.push((name, start..start + section.data().len()));
            }
            _ => {}
        }
        Ok(())
    }

    fn note_totals(&mut self, types: TypesRef<'_>) {
        let mut defined =
            (0..types.core_type_count_in_module()).map(|index| types.core_type_at_in_module(index));
        self.has_objects =
            defined.any(|id| !matches!(types[id].composite_type.inner, CompositeInnerType::Func(_)));
        let counts = [types.function_count(), types.global_count(), types.tag_count(), types.element_count()];
        self.items = counts.iter().sum::<u32>() as usize;
    }

    pub fn is_shared(&self, memory: u32) -> bool {
        self.shared_memories.contains(&memory)
    }
}

fn kind_of(ty: TypeRef) -> Kind {
    match ty {
        TypeRef::Func(_) | TypeRef::FuncExact(_) => Kind::Function,
        TypeRef::Table(_) => Kind::Table,
        TypeRef::Memory(_) => Kind::Memory,
        TypeRef::Global(_) => Kind::Global,
        TypeRef::Tag(_) => Kind::Tag,
    }
}

impl Import {
    fn new(import: &parser::Import<'_>, kind: Kind, index: u32, types: TypesRef<'_>) -> Import {
        let ty = types.entity_type_from_import(import);
        let builtin = strings::find(import.module, import.name);
        Import {
            module: import.module.into(),
            name: import.name.into(),
            kind,
            index,
            takes_string: matches!(ty, Some(EntityType::Global(global)) if strings::fits_constant(global)),
            takes_builtin: matches!((ty, builtin), (Some(EntityType::Func(id)), Some(it)) if it.fits(types, id)),
        }
    }
}
