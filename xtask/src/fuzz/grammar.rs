//! Reads `xtask/fuzz/grammar.txt`, which describes its own format, and derives programs from it.

use std::fmt;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use indexmap::{IndexMap, IndexSet};

/// The range of a program's size, in uses of rules that can nest.
const SIZES: std::ops::Range<usize> = 60..400;

pub struct Grammar {
    /// The first is the whole program's.
    rules: Vec<Rule>,
}

struct Rule {
    templates: Vec<Template>,
    /// Whether what it derives can be of any size.
    nests: bool,
}

struct Template {
    weight: u32,
    pieces: Vec<Piece>,
    /// The rule of each child.
    uses: Vec<usize>,
}

enum Piece {
    Text(String),
    Child(usize),
}

/// A derivation.
#[derive(Clone, PartialEq)]
pub struct Tree {
    pub rule: usize,
    template: usize,
    pub children: Vec<Tree>,
}

impl Template {
    fn parse(line: &str, names: &IndexMap<&str, Vec<&str>>) -> Result<Template> {
        let (weight, mut rest) = line.split_once(' ').unwrap_or((line, ""));
        let mut pieces = Vec::new();
        let mut children = IndexSet::new();
        let is_use = |text: &str, at: usize| text[at + 1..].starts_with(|c: char| c.is_ascii_uppercase());
        while let Some((start, _)) = rest.match_indices('$').find(|&(at, _)| is_use(rest, at)) {
            let (text, tail) = (&rest[..start], &rest[start + 1..]);
            let (name, tail) =
                tail.split_at(tail.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(tail.len()));
            let rule = names.get_index_of(name).with_context(|| format!("there is no rule {name}"))?;
            let shared = tail.strip_prefix('1');
            let (child, _) = children.insert_full((rule, shared.is_none().then_some(pieces.len())));
            pieces.extend([Piece::Text(text.replace("\\n", "\n")), Piece::Child(child)]);
            rest = shared.unwrap_or(tail);
        }
        pieces.push(Piece::Text(rest.replace("\\n", "\n")));
        Ok(Template {
            weight: weight.parse()?,
            pieces,
            uses: children.iter().map(|&(rule, _)| rule).collect(),
        })
    }
}

impl Grammar {
    pub fn parse(text: &str) -> Result<Grammar> {
        let mut names = IndexMap::<&str, Vec<&str>>::new();
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match line.strip_prefix("  ") {
                Some(template) => names.last_mut().context("a template has no rule")?.1.push(template),
                None => {
                    ensure!(names.insert(line.trim_end_matches(':'), Vec::new()).is_none(), "{line} twice")
                }
            }
        }
        let rule = |lines: &Vec<&str>| {
            let parse = |line: &&str| Template::parse(line, &names).with_context(|| format!("in `{line}`"));
            Ok(Rule { templates: lines.iter().map(parse).collect::<Result<_>>()?, nests: true })
        };
        let mut grammar = Grammar { rules: names.values().map(rule).collect::<Result<_>>()? };
        while let Some(flat) = grammar.rules.iter().position(|rule| {
            rule.nests && rule.templates.iter().all(|template| grammar.nesting_uses(template) == 0)
        }) {
            grammar.rules[flat].nests = false;
        }
        Ok(grammar)
    }

    fn nesting_uses(&self, template: &Template) -> usize {
        template.uses.iter().filter(|&&rule| self.rules[rule].nests).count()
    }

    /// Each program leaves out some templates and favours others, so that it says a few things often
    /// enough for them to meet.
    pub fn generate(&self, seed: u64) -> Tree {
        let mut rng = Rng::with_seed(seed);
        let mut skew = |template: &Template| template.weight * [0, 0, 1, 1, 1, 1, 2, 6][rng.usize(..8)];
        let weights: Vec<Vec<u32>> =
            self.rules.iter().map(|rule| rule.templates.iter().map(&mut skew).collect()).collect();
        let size = rng.usize(SIZES);
        self.derive(0, size, &weights, &mut rng)
    }

    fn derive(&self, rule: usize, size: usize, weights: &[Vec<u32>], rng: &mut Rng) -> Tree {
        let templates = &self.rules[rule].templates;
        let weight =
            |index: usize| weights[rule][index] * u32::from(self.nesting_uses(&templates[index]) <= size);
        let mut ticket = rng.u32(..(0..templates.len()).map(weight).sum::<u32>().max(1));
        let wins = |&index: &usize| ticket.checked_sub(weight(index)).map(|rest| ticket = rest).is_none();
        let template = (0..templates.len()).find(wins).unwrap_or(0);
        let share = size.saturating_sub(1) / self.nesting_uses(&templates[template]).max(1);
        let children = templates[template].uses.iter().map(|&used| self.derive(used, share, weights, rng));
        Tree { rule, template, children: children.collect() }
    }

    pub fn smallest(&self, rule: usize) -> Tree {
        let children = self.rules[rule].templates[0].uses.iter().map(|&used| self.smallest(used));
        Tree { rule, template: 0, children: children.collect() }
    }

    /// The program's text.
    pub fn spell<'a>(&'a self, tree: &'a Tree) -> Box<dyn fmt::Display + 'a> {
        Box::new(fmt::from_fn(move |f| {
            self.rules[tree.rule].templates[tree.template].pieces.iter().try_for_each(|piece| match piece {
                Piece::Text(text) => f.write_str(text),
                Piece::Child(child) => self.spell(&tree.children[*child]).fmt(f),
            })
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_numbered_use_repeats_its_text() {
        let grammar = Grammar::parse("Pair:\n  1 $Digit1=$Digit1 ${x}\nDigit:\n  1 0\n  1 1\n  1 2").unwrap();
        let texts: IndexSet<_> =
            (0..50).map(|seed| grammar.spell(&grammar.generate(seed)).to_string()).collect();
        let mut texts = Vec::from_iter(texts);
        texts.sort();
        assert_eq!(texts, ["0=0 ${x}", "1=1 ${x}", "2=2 ${x}"]);
    }

    #[test]
    fn a_mistake_names_its_line() {
        let error = Grammar::parse("Program:\n  1 a $Missing").err().unwrap();
        assert_eq!(format!("{error:#}"), "in `1 a $Missing`: there is no rule Missing");
    }
}
