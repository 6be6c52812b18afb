//! Renders pages on several threads. Each has a runtime that was set up on the main one.

use std::sync::{Mutex, mpsc};

use colobus::{Portable, Result, Runtime, Sendable};

fn renderer() -> Result<Portable> {
    let js = Runtime::new()?;
    js.define("escapeHtml", Sendable(|text: String| text.replace('&', "&amp;").replace('<', "&lt;")))?;
    js.eval::<()>("function render(title) { return `<h1>${escapeHtml(title)}</h1>` }")?;
    js.into_portable().map_err(|_| colobus::Error::new("Something ties the runtime to this thread"))
}

fn main() -> Result<()> {
    let titles = Mutex::new((1..=100).map(|number| format!("Q&A {number}")));
    let (finished, pages) = mpsc::channel::<Result<String>>();
    let renderers = (0..4).map(|_| renderer()).collect::<Result<Vec<_>>>()?;
    std::thread::scope(|scope| {
        for portable in renderers {
            let titles = &titles;
            let finished = finished.clone();
            scope.spawn(move || {
                let js = portable.into_runtime();
                let next_title = || titles.lock().ok()?.next();
                std::iter::from_fn(next_title)
                    .try_for_each(|title| finished.send(js.call("render", (title,))))
            });
        }
    });
    let pages = pages.try_iter().collect::<Result<Vec<_>>>()?;
    assert!(pages.len() == 100 && pages.contains(&"<h1>Q&amp;A 7</h1>".into()));
    println!("{} pages", pages.len());
    Ok(())
}
