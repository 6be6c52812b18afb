//! Random patterns and inputs, with the `regress` crate as the oracle.

use crate::generator::Generator;
use crate::{Spans, compile, find, utf16};

#[test]
fn random_patterns_agree() {
    let mut matched = 0;
    for seed in 0..5000 {
        let mut generator = Generator::new(seed, &[], &[]);
        let depth = generator.rng.u32(0..2);
        let pattern = generator.disjunction(depth);
        let flags = generator.pick(&["", "", "i", "m", "s", "u", "iu"]);
        let ours = compile(&format!("/{pattern}/{flags}")).unwrap();
        let oracle = regress::Regex::with_flags(&pattern, flags).unwrap();
        for _ in 0..8 {
            // Some are long enough for a search to look for a landmark first.
            let text = "#".repeat(if depth == 0 { 30 } else { 0 }) + &generator.text(8);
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
