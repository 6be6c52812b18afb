//! Makes a failing program small, by putting smaller derivations of the same rule in place of its parts.

use anyhow::Result;

use super::grammar::{Grammar, Tree};

/// `fails` says whether a program's text still shows the fault.
pub fn shrink(
    grammar: &Grammar,
    mut tree: Tree,
    mut fails: impl FnMut(&str) -> Result<bool>,
) -> Result<Tree> {
    loop {
        let before = tree.clone();
        shrink_at(grammar, &mut tree, &mut Vec::new(), &mut fails)?;
        if tree == before {
            return Ok(tree);
        }
    }
}

fn part<'a>(tree: &'a mut Tree, path: &[usize]) -> &'a mut Tree {
    path.iter().fold(tree, |tree, &child| &mut tree.children[child])
}

/// The outermost parts of a tree that derive from a rule.
fn parts_like(tree: &Tree, rule: usize) -> Vec<Tree> {
    let within =
        |child: &Tree| if child.rule == rule { vec![child.clone()] } else { parts_like(child, rule) };
    tree.children.iter().flat_map(within).collect()
}

fn shrink_at(
    grammar: &Grammar,
    root: &mut Tree,
    path: &mut Vec<usize>,
    fails: &mut impl FnMut(&str) -> Result<bool>,
) -> Result<()> {
    let original = part(root, path).clone();
    let smallest = grammar.smallest(original.rule);
    if original == smallest {
        return Ok(());
    }
    for candidate in [smallest].into_iter().chain(parts_like(&original, original.rule)) {
        *part(root, path) = candidate;
        if fails(&grammar.spell(root).to_string())? {
            return shrink_at(grammar, root, path, fails);
        }
    }
    let count = original.children.len();
    *part(root, path) = original;
    (0..count).try_for_each(|child| {
        path.push(child);
        shrink_at(grammar, root, path, fails).map(|()| _ = path.pop())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_fails_is_left() {
        let grammar = Grammar::parse("Sum:\n  1 0\n  1 bug\n  3 ($Sum + $Sum)").unwrap();
        let text = |tree: &Tree| grammar.spell(tree).to_string();
        let mut programs = (0..).map(|seed| grammar.generate(seed));
        let large = programs.find(|tree| text(tree).matches("bug").count() > 5).unwrap();
        let small = shrink(&grammar, large, |text| Ok(text.matches("bug").count() >= 2)).unwrap();
        assert_eq!(text(&small), "(bug + bug)");
    }
}
