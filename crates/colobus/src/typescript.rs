//! Where a source that is named as TypeScript becomes JavaScript. Every way to compile a named source passes here.

use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{Cx, JsResult};

/// Any other source is given back. So is this one without the feature, since a host may have translated it itself.
#[cfg_attr(not(feature = "typescript"), expect(unused_variables))]
pub(crate) fn translate(cx: &Cx, source: Arc<Source>) -> JsResult<Arc<Source>> {
    #[cfg(feature = "typescript")]
    if source.typescript_extension().is_some() {
        let translated = colobus_typescript::translate(&source, cx.compile_limit());
        return translated.map(Arc::new).map_err(|error| cx.throw_syntax_error(&source, &error));
    }
    Ok(source)
}

/// The text that the host or its loader gave.
pub(crate) fn as_written(source: &Arc<Source>) -> &Arc<Source> {
    source.written().unwrap_or(source)
}
