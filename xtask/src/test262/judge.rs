//! Whether what the engine did is what a test asks for.

use super::front_matter::FrontMatter;
use crate::worker::{Lost, Response, Thrown};

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Passed,
    Skipped(String),
    Failed(Failure, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    WrongResult,
    Crashed,
    TimedOut,
}

pub fn judge(test: &FrontMatter, reply: Result<Response, Lost>) -> Outcome {
    match reply.map(|response| complaint(test, &response)) {
        Ok(None) => Outcome::Passed,
        Ok(Some(message)) => Outcome::Failed(Failure::WrongResult, message),
        Err(Lost::Crashed(cause)) => Outcome::Failed(Failure::Crashed, format!("crashed {cause}")),
        Err(Lost::TimedOut) => Outcome::Failed(Failure::TimedOut, "timed out".into()),
    }
}

fn complaint(test: &FrontMatter, response: &Response) -> Option<String> {
    match (&test.negative, &response.error) {
        (Some(wanted), Some(Thrown { phase, name, .. }))
            if (wanted.phase, &wanted.name) == (*phase, name) =>
        {
            None
        }
        (Some(wanted), Some(Thrown { phase, name, message })) => {
            Some(format!("expected {} {}, got {name} {phase}: {message}", wanted.name, wanted.phase))
        }
        (Some(wanted), None) => Some(format!("expected {} {}, got no error", wanted.name, wanted.phase)),
        (None, Some(Thrown { name, message, .. })) => Some(format!("{name}: {message}")),
        (None, None) if test.has_flag("async") => async_complaint(&response.output),
        (None, None) => None,
    }
}

fn async_complaint(output: &str) -> Option<String> {
    if let Some(failure) = output.lines().find_map(|line| line.strip_prefix("Test262:AsyncTestFailure:")) {
        return Some(failure.into());
    }
    let completed = output.lines().any(|line| line == "Test262:AsyncTestComplete");
    (!completed).then(|| "$DONE was never called".into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::worker::Phase;

    fn check(yaml: &str, error: Option<(Phase, &str)>, output: &str) -> String {
        let test = FrontMatter::parse(&format!("/*---\n{yaml}\n---*/")).unwrap();
        let error = error.map(|(phase, name)| Thrown { phase, name: name.into(), message: "oops".into() });
        complaint(&test, &Response { error, output: output.into(), totals: Default::default() })
            .unwrap_or("passed".into())
    }

    #[test]
    fn an_ordinary_test_must_not_throw() {
        assert_eq!(check("flags: []", None, ""), "passed");
        assert_eq!(check("flags: []", Some((Phase::Runtime, "TypeError")), ""), "TypeError: oops");
    }

    #[test]
    fn a_negative_test_needs_the_type_and_the_phase() {
        let negative = |error| check("negative: { phase: parse, type: SyntaxError }", error, "");
        assert_eq!(negative(Some((Phase::Parse, "SyntaxError"))), "passed");
        assert_eq!(negative(None), "expected SyntaxError while parsing, got no error");
        assert!(negative(Some((Phase::Runtime, "SyntaxError"))).ends_with("SyntaxError while running: oops"));
        assert!(negative(Some((Phase::Parse, "RangeError"))).ends_with("RangeError while parsing: oops"));
    }

    #[test]
    fn an_async_test_must_complete_and_never_fail() {
        let printed = |output| check("flags: [async]", None, output);
        assert_eq!(printed("hello\nTest262:AsyncTestComplete\n"), "passed");
        assert_eq!(printed("Test262:AsyncTestComplete\nTest262:AsyncTestFailure:late\n"), "late");
        assert_eq!(printed(""), "$DONE was never called");
    }
}
