//! Finding the cell that each import and export stands for.

use colobus_bytecode::{Export, Imported, SyntaxError, Text};
use rustc_hash::FxHashSet;

use super::Module;
use crate::{Cx, JsResult, Value};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Resolution {
    Cell { cell: Value, once: bool },
    Missing,
    Ambiguous,
}

/// The exports that a search has asked about, by their module's address.
type Asked = FxHashSet<(usize, Text)>;

impl Module {
    /// The imports' part of [InitializeEnvironment](https://tc39.es/ecma262/#sec-source-text-module-record-initialize-environment).
    pub(super) fn link(self, cx: &Cx) -> JsResult<()> {
        let info = &self.parsed().info;
        for export in info.exports.values() {
            if let Export::Indirect(imported) = export {
                self.require(cx, imported)?;
            }
        }
        for (imported, slot) in &info.imports {
            self.record().set(cx, *slot, self.require(cx, imported)?);
        }
        Ok(())
    }

    fn require(self, cx: &Cx, imported: &Imported) -> JsResult<Value> {
        let complaint = match self.resolve_import(cx, imported, &mut Asked::default())? {
            Resolution::Cell { cell, .. } => return Ok(cell),
            Resolution::Missing => "does not provide an export named",
            Resolution::Ambiguous => "contains conflicting star exports for name",
        };
        let specifier = &self.parsed().info.requests[imported.request as usize].specifier;
        let name = imported.name.clone().unwrap_or_default();
        let error = SyntaxError::new(
            format!("The requested module '{specifier}' {complaint} '{name}'"),
            imported.span,
        );
        Err(cx.throw_syntax_error(&self.parsed().source, &error))
    }

    fn resolve_import(self, cx: &Cx, imported: &Imported, asked: &mut Asked) -> JsResult<Resolution> {
        let module = self.request(imported.request);
        match &imported.name {
            Some(name) => module.resolve_export(cx, name, asked),
            None => module.namespace_cell(cx).map(|cell| Resolution::Cell { cell: cell.into(), once: true }),
        }
    }

    /// [ResolveExport](https://tc39.es/ecma262/#sec-resolveexport)
    pub(super) fn resolve_export(self, cx: &Cx, name: &Text, asked: &mut Asked) -> JsResult<Resolution> {
        cx.check_stack()?;
        let info = &self.parsed().info;
        match info.exports.get(name) {
            Some(&Export::Local { slot, once }) => {
                return Ok(Resolution::Cell { cell: self.record().get(slot), once });
            }
            _ if !asked.insert((self.0.address(), name.clone())) => return Ok(Resolution::Missing),
            Some(Export::Indirect(imported)) => return self.resolve_import(cx, imported, asked),
            None if *name == "default".into() => return Ok(Resolution::Missing),
            None => {}
        }
        let mut found = None;
        for &request in &info.star_exports {
            match self.request(request).resolve_export(cx, name, asked)? {
                Resolution::Missing => {}
                cell @ Resolution::Cell { .. } if *found.get_or_insert(cell) == cell => {}
                _ => return Ok(Resolution::Ambiguous),
            }
        }
        Ok(found.unwrap_or(Resolution::Missing))
    }

    /// [GetExportedNames](https://tc39.es/ecma262/#sec-getexportednames), sorted. It may list a
    /// `default` that does not resolve.
    pub(super) fn exported_names(self) -> Vec<Text> {
        // The modules stay reachable from this one.
        let mut pending = vec![self];
        let mut met = FxHashSet::default();
        let mut names = Vec::new();
        while let Some(module) = pending.pop() {
            if met.insert(module.0.address()) {
                let info = &module.parsed().info;
                names.extend(info.exports.keys().cloned());
                pending.extend(info.star_exports.iter().map(|&request| module.request(request)));
            }
        }
        names.sort_unstable_by(|a: &Text, b| a.units().cmp(b.units()));
        names.dedup();
        names
    }
}
