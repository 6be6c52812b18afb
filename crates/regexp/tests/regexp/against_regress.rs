//! Random patterns and inputs, with the `regress` crate as the oracle.

use fastrand::Rng;

use crate::{Spans, compile, find, utf16};

const ATOMS: &[&str] = &[
    "a", "b", "c", "A", "ab", "é", "λ", "-", ".", "[ab]", "[^a]", "[b-é]", r"\w", r"\s", r"\d", r"\S", r"\n",
];
const ASSERTIONS: &[&str] = &["^", "$", r"\b", r"\B"];
const QUANTIFIERS: &[&str] = &["*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}"];
const TEXT: &[&str] = &["a", "a", "a", "b", "b", "c", "A", "É", "Λ", "-", " ", "1", "\n"];

struct Generator {
    rng: Rng,
    closed_groups: Vec<u32>,
    groups: u32,
}

impl Generator {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn disjunction(&mut self, depth: u32) -> String {
        let count = self.rng.choice([1, 1, 1, 2, 2, 4]).unwrap();
        let alternative = |_| (0..self.rng.u32(0..4)).map(|_| self.term(depth)).collect::<String>();
        (0..count).map(alternative).collect::<Vec<_>>().join("|")
    }

    fn term(&mut self, depth: u32) -> String {
        let atom = match self.rng.u32(..12) {
            0 => return self.pick(ASSERTIONS).into(),
            1 if depth > 0 => {
                return format!("(?{}{})", self.pick(&["=", "!", "<=", "<!"]), self.disjunction(depth - 1));
            }
            2 if depth > 0 => format!("(?:{})", self.disjunction(depth - 1)),
            3 | 4 if depth > 0 => {
                self.groups += 1;
                let group = self.groups;
                let body = self.disjunction(depth - 1);
                self.closed_groups.push(group);
                format!("({body})")
            }
            5 if !self.closed_groups.is_empty() => {
                format!(r"\{}", self.rng.choice(&self.closed_groups).unwrap())
            }
            _ => self.pick(ATOMS).into(),
        };
        match self.rng.u32(..6) {
            0 | 1 => atom + self.pick(QUANTIFIERS),
            2 => atom + self.pick(QUANTIFIERS) + "?",
            _ => atom,
        }
    }
}

#[test]
fn random_patterns_agree() {
    let mut matched = 0;
    for seed in 0..5000 {
        let mut generator = Generator { rng: Rng::with_seed(seed), closed_groups: Vec::new(), groups: 0 };
        let depth = generator.rng.u32(0..2);
        let pattern = generator.disjunction(depth);
        let flags = generator.pick(&["", "", "i", "m", "s", "u", "iu"]);
        let ours = compile(&format!("/{pattern}/{flags}")).unwrap();
        let oracle = regress::Regex::with_flags(&pattern, flags).unwrap();
        for _ in 0..8 {
            let text: String = (0..generator.rng.u32(0..8)).map(|_| generator.pick(TEXT)).collect();
            let units = utf16(&text);
            let expected: Spans =
                oracle.find_from_utf16(&units, 0).next().map(|found| found.groups().collect());
            assert_eq!(
                find(&ours, &units, 0, false),
                expected,
                "seed {seed}: /{pattern}/{flags} on {text:?}"
            );
            matched += usize::from(expected.is_some());
        }
    }
    assert!((10_000..38_000).contains(&matched), "{matched} of 40000 matched");
}
