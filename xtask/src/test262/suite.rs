//! A checkout of test262, and which of its tests are in scope.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::front_matter::FrontMatter;
use crate::tools;
use crate::worker::Request;

const REPOSITORY: &str = "https://github.com/tc39/test262";
const COMMIT: &str = "be13516fb6441b950ba8a3df97eb34062c186972";

const FOLDERS: [&str; 4] = ["annexB", "built-ins", "intl402", "language"];
/// Standard features that the engine leaves out. Each stands for its sub-features too.
const OMITTED_FEATURES: [&str; 2] = ["tail-call-optimization", "IsHTMLDDA"];

pub struct Suite {
    root: PathBuf,
    proposals: BTreeSet<String>,
}

impl Suite {
    pub fn open(dir: Option<&Path>) -> Result<Suite> {
        let root = dir.map_or_else(clone_pinned, |dir| Ok(std::path::absolute(dir)?))?;
        let features = fs::read_to_string(root.join("features.txt"))
            .with_context(|| format!("{} is not a checkout of test262", root.display()))?;
        Ok(Suite { root, proposals: proposals(&features) })
    }

    /// The tests at or under `paths`, sorted, each named from `test/`.
    pub fn find(&self, paths: &[String]) -> Result<Vec<String>> {
        let base = self.root.join("test");
        let everything = FOLDERS.map(String::from);
        let mut tests = BTreeSet::new();
        for path in if paths.is_empty() { &everything } else { paths } {
            let start = base.join(path.strip_prefix("test/").unwrap_or(path));
            ensure!(start.exists(), "found no tests at {}", start.display());
            for entry in WalkDir::new(start) {
                let entry = entry?;
                let name =
                    entry.path().strip_prefix(&base).with_context(|| format!("{path} is not a test"))?;
                let name = name.to_string_lossy().replace('\\', "/");
                if entry.file_type().is_file() && name.ends_with(".js") && !name.contains("_FIXTURE") {
                    tests.insert(name);
                }
            }
        }
        Ok(tests.into_iter().collect())
    }

    pub fn front_matter(&self, path: &str) -> Result<FrontMatter> {
        FrontMatter::parse(&fs::read_to_string(self.root.join("test").join(path))?)
    }

    /// The proposals for `Intl` are built, and the others are not.
    pub fn reason_to_skip(&self, test: &FrontMatter) -> Option<String> {
        let needs = |omitted: &&str| test.features.iter().any(|feature| feature.starts_with(omitted));
        if let Some(omitted) = OMITTED_FEATURES.into_iter().find(needs) {
            return Some(omitted.into());
        }
        let is_missing =
            |feature: &&String| self.proposals.contains(*feature) && !feature.starts_with("Intl.");
        let proposal = test.features.iter().find(is_missing)?;
        Some(format!("proposal {proposal}"))
    }

    /// One request for each mode that the test runs in.
    pub fn requests(&self, path: &str, test: &FrontMatter) -> Vec<Request> {
        let request = |&strict| Request {
            prelude: test.prelude().iter().map(|file| self.root.join("harness").join(file)).collect(),
            path: self.root.join("test").join(path),
            strict,
            module: test.has_flag("module"),
            can_block: !test.has_flag("CanBlockIsFalse"),
        };
        test.strictness().iter().map(request).collect()
    }
}

/// The features that `features.txt` lists ahead of the standard ones.
fn proposals(features: &str) -> BTreeSet<String> {
    let lines = features.lines().take_while(|line| !line.starts_with("## Standard language features"));
    lines.filter_map(|line| line.split('#').next()?.split_whitespace().next()).map(String::from).collect()
}

fn clone_pinned() -> Result<PathBuf> {
    let checkout = tools::target_dir().join(format!("test262-{}", &COMMIT[..12]));
    if !checkout.exists() {
        // The folder gets its name only once it is whole.
        let partial = checkout.with_extension("partial");
        fs::create_dir_all(&partial)?;
        let git = |arguments: &[&str]| tools::run(Command::new("git").current_dir(&partial).args(arguments));
        git(&["init", "--quiet"])?;
        git(&["fetch", "--depth=1", REPOSITORY, COMMIT])
            .context("cannot fetch test262; `--dir` takes a copy")?;
        git(&["-c", "core.autocrlf=false", "checkout", "--quiet", "--force", COMMIT])?;
        fs::rename(&partial, &checkout)?;
    }
    Ok(checkout)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skips_proposals_and_omitted_features() {
        let features = "## Proposed\n# note\n\ndecorators # url\n## Standard language features\nclass\n";
        let suite = Suite { root: "/".into(), proposals: proposals(features) };
        let reason = |features| {
            let test = FrontMatter::parse(&format!("/*---\nfeatures: [{features}]\n---*/")).unwrap();
            suite.reason_to_skip(&test)
        };
        assert_eq!(reason("class"), None);
        assert_eq!(reason("class, decorators").unwrap(), "proposal decorators");
        assert_eq!(reason("IsHTMLDDA").unwrap(), "IsHTMLDDA");
    }
}
