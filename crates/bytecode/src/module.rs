//! What it takes to link a module.
//!
//! A binding that is imported or exported lives in a *cell*: a scope record of one slot. The slot that
//! the binding has in its module's record holds the cell, so linking only copies cells between records.

use colobus_syntax::module::{Exported, Imported, ModuleRequest};
use colobus_syntax::scope::ScopeIndex;
use colobus_syntax::{Name, Unit};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::Text;

#[derive(Debug, Default)]
pub struct ModuleInfo {
    pub requests: Vec<ModuleRequest>,
    /// Each with the slot that awaits its cell.
    pub imports: Vec<(Imported, u32)>,
    pub exports: IndexMap<Text, Export>,
    /// The requests of `export * from`.
    pub star_exports: Vec<u32>,
    /// Awaits the module itself, for `import.meta`.
    pub module_slot: u32,
    pub has_top_level_await: bool,
}

#[derive(Debug)]
pub enum Export {
    /// The cell in this slot. `once` is as for `GetSlot`.
    Local {
        slot: u32,
        once: bool,
    },
    Indirect(Imported),
}

impl ModuleInfo {
    pub(crate) fn new(Unit { module, scopes, .. }: Unit) -> ModuleInfo {
        let binding =
            |name| scopes.variable(scopes.find(ScopeIndex::TOP, name).expect("analysis declared it")).binding;
        let imported: FxHashMap<_, _> =
            module.imports.iter().map(|it| (it.local.name, &it.imported)).collect();
        let export = |value| match value {
            Exported::Indirect(imported) => Export::Indirect(imported),
            Exported::Local(local) => match imported.get(&local.name) {
                Some(&imported) => Export::Indirect(imported.clone()),
                None => Export::Local { slot: binding(local.name).slot, once: binding(local.name).once },
            },
        };
        ModuleInfo {
            exports: module.exports.into_iter().map(|it| (it.name, export(it.value))).collect(),
            imports: module
                .imports
                .into_iter()
                .map(|it| (it.imported, binding(it.local.name).slot))
                .collect(),
            requests: module.requests,
            star_exports: module.star_exports,
            module_slot: binding(Name::IMPORT_META).slot,
            has_top_level_await: module.has_top_level_await,
        }
    }
}

colobus_persist::persist!(enum Export { Local { slot, once }, Indirect(imported) });
colobus_persist::persist!(struct ModuleInfo { requests, imports, exports, star_exports, module_slot, has_top_level_await });
