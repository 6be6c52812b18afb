//! What the compilers make of small functions. Each test's function is `f`, and is called in a loop.

mod back_end;
mod compounds;
mod passes;
mod stubs;

use std::process::Command;

/// The dumps of the last compilation of `f` from its start, each with its title.
fn dumps(function: &str, call: &str, forms: &str) -> Vec<(String, String)> {
    dumps_with(&[], function, call, forms)
}

fn dumps_with(flags: &[&str], function: &str, call: &str, forms: &str) -> Vec<(String, String)> {
    let program = format!(
        "{function}\nfor (var i = 0; i < 40; i++) new Proxy(Reflect.apply, {{}})(f, null, [{call}]);"
    );
    let mut command = Command::new(env!("CARGO_BIN_EXE_colobus"));
    let output = command
        .args(flags)
        .args(["--eager", "--verify", "--records-tuples", "--filter=f", "--dump", forms, "-e", &program])
        .output()
        .unwrap();
    let text = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{text}");
    let sections = text.split("\n\n").filter_map(|section| section.trim_start().split_once(":\n"));
    let mut sections: Vec<(String, String)> =
        sections.map(|(title, body)| (title.into(), body.into())).collect();
    sections.retain(|(title, _)| !title.contains("at loop"));
    let start = sections.iter().rposition(|(title, _)| *title == sections[0].0).unwrap();
    sections.split_off(start)
}

/// The function, and then the dumps.
fn listing(function: &str, dumps: &[(String, String)]) -> String {
    dumps.iter().fold(function.to_owned(), |text, (title, body)| format!("{text}\n\n{title}:\n{body}"))
}
