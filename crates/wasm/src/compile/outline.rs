//! What the interface must know of a module, and Wasmtime does not tell.

use std::ops::Range;

use wasmtime::wasmparser::types::{EntityType, TypesRef};
use wasmtime::wasmparser::{
    self as parser, BinaryReader, CompositeInnerType, ExternalKind, FuncToValidate, FunctionBody, Parser,
    Payload, TypeRef, ValidPayload, Validator, ValidatorResources,
};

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
    pub(super) rewrite: Rewrite,
    /// Whether it defines a struct or an array.
    pub has_objects: bool,
    pub has_element_segments: bool,
    /// How many things each instance has a record of.
    pub items: usize,
}

/// A function that has yet to be validated.
pub type Body<'a> = (FuncToValidate<ValidatorResources>, FunctionBody<'a>);

impl Outline {
    /// Validates all but the functions' bodies, which it leaves to `visit`.
    pub fn read(
        bytes: &[u8],
        mut visit: impl FnMut(Body<'_>) -> Result<(), String>,
    ) -> Result<Outline, String> {
        let mut outline = Outline::default();
        let mut validator = Validator::new_with_features(FEATURES);
        let mut parser = Parser::new(0);
        parser.set_features(FEATURES);
        let describe = |error: parser::BinaryReaderError| error.to_string();
        let mut last_section_end = 0;
        let mut has_data_count = false;
        for payload in parser.parse_all(bytes) {
            let payload = payload.map_err(describe)?;
            match validator.payload(&payload).map_err(describe)? {
                ValidPayload::Func(function, body) => visit((function, body))?,
                ValidPayload::End(types) => outline.note_totals(types.as_ref()),
                _ => {}
            }
            let start = last_section_end;
            last_section_end = payload.as_section().map_or(start, |(_, contents)| contents.end);
            let Some(types) = validator.types(0) else { continue };
            match payload {
                Payload::DataCountSection { .. } => has_data_count = true,
                Payload::DataSection(section) => {
                    if !has_data_count && outline.imports.iter().all(|import| import.kind != Kind::Memory) {
                        outline.rewrite.merge_segments(start, section, types);
                    }
                }
                payload => outline.note(bytes, payload, types).map_err(describe)?,
            }
        }
        Ok(outline)
    }

    fn note(&mut self, bytes: &[u8], payload: Payload<'_>, types: TypesRef<'_>) -> parser::Result<()> {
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
                        self.note_shared_memory(index, reader.original_position() + 1);
                    }
                    self.imports.push(Import::new(&import, kind, index, types));
                }
            }
            Payload::MemorySection(memories) => {
                let first = types.memory_count() - memories.count();
                for (index, memory) in (first..).zip(memories.into_iter_with_offsets()) {
                    let (offset, memory) = memory?;
                    if memory.shared {
                        self.note_shared_memory(index, offset);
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

    fn note_shared_memory(&mut self, index: u32, offset: usize) {
        self.shared_memories.push(index);
        self.rewrite.shared_memories.push(offset);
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
