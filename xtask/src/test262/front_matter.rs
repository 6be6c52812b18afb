//! The YAML between `/*---` and `---*/` that says how to run a test.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::worker::Phase;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct FrontMatter {
    pub es5id: Option<IgnoredAny>,
    pub features: Vec<String>,
    flags: Vec<String>,
    includes: Vec<String>,
    pub negative: Option<Negative>,
}

/// The error that the test must end with.
#[derive(Debug, Deserialize, PartialEq)]
pub struct Negative {
    pub phase: Phase,
    #[serde(rename = "type")]
    pub name: String,
}

impl FrontMatter {
    pub fn parse(source: &str) -> Result<FrontMatter> {
        let (_, rest) = source.split_once("/*---").context("no front matter")?;
        let (yaml, _) = rest.split_once("---*/").context("unterminated front matter")?;
        Ok(serde_saphyr::from_str(yaml)?)
    }

    pub fn has_flag(&self, flag: &str) -> bool {
        self.flags.iter().any(|present| present == flag)
    }

    /// For each run of the test, whether `"use strict"` is put before it.
    pub fn strictness(&self) -> &'static [bool] {
        if ["raw", "module", "noStrict"].iter().any(|flag| self.has_flag(flag)) {
            &[false]
        } else if self.has_flag("onlyStrict") {
            &[true]
        } else {
            &[false, true]
        }
    }

    /// The files of `harness/` to run first.
    pub fn prelude(&self) -> Vec<&str> {
        if self.has_flag("raw") {
            return Vec::new();
        }
        let mut files = vec!["assert.js", "sta.js"];
        files.extend(self.has_flag("async").then_some("doneprintHandle.js"));
        files.extend(self.includes.iter().map(String::as_str));
        files
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(yaml: &str) -> FrontMatter {
        FrontMatter::parse(&format!("// licence\n/*---\n{yaml}\n---*/\ncode();")).unwrap()
    }

    #[test]
    fn reads_both_list_styles_and_any_line_ending() {
        let yaml = "es5id: 8.4\ninfo: |\n  flags: [raw]\nfeatures:\n  - a\n  - b\nincludes: [c.js]\n\
                    flags: [async]\nnegative:\n  phase: parse\n  type: SyntaxError";
        for ending in ["\n", "\r\n", "\r"] {
            let test = parse(&yaml.replace('\n', ending));
            assert!(test.es5id.is_some());
            assert_eq!(test.features, ["a", "b"]);
            assert_eq!(test.prelude(), ["assert.js", "sta.js", "doneprintHandle.js", "c.js"]);
            assert_eq!(test.negative, Some(Negative { phase: Phase::Parse, name: "SyntaxError".into() }));
        }
    }

    #[test]
    fn flags_choose_the_runs() {
        assert_eq!(parse("description: plain").strictness(), [false, true]);
        assert_eq!(parse("flags: [onlyStrict]").strictness(), [true]);
        for flag in ["noStrict", "module", "raw"] {
            assert_eq!(parse(&format!("flags: [{flag}]")).strictness(), [false]);
        }
        assert!(parse("flags: [raw]").prelude().is_empty());
    }

    #[test]
    fn a_file_without_it_is_an_error() {
        assert_eq!(FrontMatter::parse("code();").unwrap_err().to_string(), "no front matter");
    }
}
