//! Random patterns and inputs.

use fastrand::Rng;

const ATOMS: &[&str] = &[
    "a", "b", "c", "A", "ab", "é", "λ", "-", ".", "[ab]", "[^a]", "[b-é]", r"\w", r"\s", r"\d", r"\S", r"\n",
];
const ASSERTIONS: &[&str] = &["^", "$", r"\b", r"\B"];
const QUANTIFIERS: &[&str] = &["*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}"];
const TEXT: &[&str] = &["a", "a", "a", "b", "b", "c", "A", "É", "Λ", "-", " ", "1", "\n"];

pub struct Generator {
    more_atoms: &'static [&'static str],
    more_text: &'static [&'static str],
    pub rng: Rng,
    closed_groups: Vec<u32>,
    groups: u32,
}

impl Generator {
    pub fn new(
        seed: u64,
        more_atoms: &'static [&'static str],
        more_text: &'static [&'static str],
    ) -> Generator {
        Generator { more_atoms, more_text, rng: Rng::with_seed(seed), closed_groups: Vec::new(), groups: 0 }
    }

    pub fn text(&mut self, longest: u32) -> String {
        let pieces = [TEXT, self.more_text].concat();
        (0..self.rng.u32(0..longest)).map(|_| self.pick(&pieces)).collect()
    }

    pub fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    pub fn disjunction(&mut self, depth: u32) -> String {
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
            _ => self.pick(&[ATOMS, self.more_atoms].concat()).into(),
        };
        match self.rng.u32(..6) {
            0 | 1 => atom + self.pick(QUANTIFIERS),
            2 => atom + self.pick(QUANTIFIERS) + "?",
            _ => atom,
        }
    }
}
