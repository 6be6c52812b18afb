//! Turns TypeScript into JavaScript, through oxc. It checks no types, and knows nothing of the heap.
//!
//! oxc has no limit on depth or on backtracking, and cannot be interrupted. So it runs on a thread of its own, whose
//! stack is known, while the caller watches the limits. Its parser is on a [`leash`], and the later phases get only a
//! tree that has passed [`screening`].

mod layout;
mod leash;
mod namespaces;
mod screening;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use colobus_syntax::{Source, Span, StackLimit, SyntaxError, Translation};
use leash::Progress;
use oxc_allocator::Allocator;
use oxc_ast::ast::{ExportDefaultDeclarationKind, Program, Statement};
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_diagnostics::OxcDiagnostic;
use oxc_semantic::SemanticBuilder;
use oxc_span::{GetSpan, SourceType};
use oxc_transformer::{TransformOptions, Transformer};

const MAX_SOURCE_BYTES: usize = 32 << 20;
/// Only the part that is touched takes memory.
const STACK_BYTES: usize = 2 * leash::PARSER_STACK_BYTES;
/// The time between the caller's looks at its limits.
const WATCH_INTERVAL: Duration = Duration::from_millis(2);

/// The JavaScript for a source, which knows where each of its parts was written. An error's span is in `written`.
pub fn translate(written: &Arc<Source>, limit: StackLimit<'_>) -> Result<Source, SyntaxError> {
    if written.bytes().len() > MAX_SOURCE_BYTES {
        return Err(SyntaxError::too_large("TypeScript source is larger than 32 MiB", Span::default()));
    }
    limit.check_memory(written.bytes().len()).map_err(|error| *error)?;
    let progress = Arc::new(Progress::default());
    let (sender, receiver) = mpsc::channel();
    let work = {
        let written = written.clone();
        let progress = progress.clone();
        move || _ = sender.send(translate_here(&written, &progress))
    };
    let failure = |message: &str| SyntaxError::too_large(message, Span::default());
    let worker = thread::Builder::new().name("colobus-typescript".into()).stack_size(STACK_BYTES).spawn(work);
    worker.map_err(|error| failure(&format!("Cannot start a thread to read TypeScript: {error}")))?;
    loop {
        let outcome = receiver.recv_timeout(WATCH_INTERVAL);
        if let Err(error) = limit.check_memory(progress.bytes()) {
            progress.abandon();
            return Err(*error);
        }
        match outcome {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(failure("The TypeScript transform failed")),
        }
    }
}

fn translate_here(written: &Arc<Source>, progress: &Arc<Progress>) -> Result<Source, SyntaxError> {
    let text = str::from_utf8(written.bytes()).map_err(|error| {
        let offset = error.valid_up_to() as u32;
        SyntaxError::new("TypeScript source must not have a lone surrogate", Span::new(offset, offset))
    })?;
    // oxc knows a shebang only as the first bytes.
    let without_shebang = text.strip_prefix("\u{feff}#!").map(|rest| format!("\u{feff}//{rest}"));
    let text = without_shebang.as_deref().unwrap_or(text);
    let extension = written.typescript_extension();
    let allocator = Rc::new(Allocator::new());
    let mut program = parse(&allocator, text, extension, progress)?;
    screening::screen(&allocator, &mut program)?;
    progress.check()?;

    let is_module = extension != Some("cts") && program.body.iter().any(has_module_syntax);
    let scoping = SemanticBuilder::new().with_enum_eval(true).build(&program).semantic.into_scoping();
    namespaces::check(&program, &scoping)?;
    progress.check()?;
    let transformer = Transformer::new(&allocator, Path::new(written.name()), &TransformOptions::default());
    // What it only warns of would run wrongly.
    if let Some(diagnostic) = transformer.build_with_scoping(scoping, &mut program).errors.first() {
        return Err(error_of(diagnostic));
    }
    progress.check()?;
    // The transform leaves an `export {}` in the place of imports and exports of types.
    if !is_module
        && program.body.last().is_some_and(|last| last.is_module_declaration() && last.span().is_empty())
    {
        program.body.pop();
    }

    let options = CodegenOptions {
        comments: CommentOptions::disabled(),
        indent_width: 0,
        source_map_path: Some("".into()),
        ..CodegenOptions::default()
    };
    let printed = Codegen::new().with_options(options).build(&program);
    let marks = printed.map.iter().flat_map(|map| map.get_tokens()).map(|token| layout::Mark {
        printed: (token.get_dst_line(), token.get_dst_col()),
        written: (token.get_src_line(), token.get_src_col()),
    });
    let (mut code, points) = layout::arrange(&printed.code, text, marks.collect());
    if let Some(url) = written.source_url() {
        code.push_str("\n//# sourceURL=");
        code.push_str(url);
    }
    Ok(Source::translated(code, Translation { written: written.clone(), points: points.into() }))
}

fn parse<'a>(
    allocator: &'a Rc<Allocator>,
    text: &'a str,
    extension: Option<&str>,
    progress: &Arc<Progress>,
) -> Result<Program<'a>, SyntaxError> {
    let kind = match extension {
        Some("mts") => SourceType::ts().with_module(true),
        _ => SourceType::ts().with_unambiguous(true),
    };
    let parsed = leash::parse(allocator, text, kind, progress)?;
    let Some(diagnostic) = parsed.errors.first() else { return Ok(parsed.program) };
    let mut with_jsx = leash::parse(allocator, text, kind.with_jsx(true), progress)?;
    if !with_jsx.errors.is_empty() {
        return Err(error_of(diagnostic));
    }
    // This finds the JSX, to say so.
    screening::screen(allocator, &mut with_jsx.program)?;
    Err(error_of(diagnostic))
}

/// Whether a statement would still import or export with its types left out, as Node judges a file's format.
fn has_module_syntax(statement: &Statement<'_>) -> bool {
    match statement {
        Statement::ImportDeclaration(import) => import.import_kind.is_value(),
        Statement::ExportAllDeclaration(export) => export.export_kind.is_value(),
        Statement::ExportNamedDeclaration(export) => export.export_kind.is_value(),
        Statement::ExportDefaultDeclaration(export) => {
            !matches!(export.declaration, ExportDefaultDeclarationKind::TSInterfaceDeclaration(_))
        }
        _ => false,
    }
}

fn error_of(diagnostic: &OxcDiagnostic) -> SyntaxError {
    let labels = diagnostic.labels.as_deref().unwrap_or_default();
    let label = labels.iter().find(|label| label.primary()).or(labels.first());
    let offset = label.map_or(0, |label| label.offset() as u32);
    SyntaxError::new(&*diagnostic.message, Span::new(offset, offset))
}
