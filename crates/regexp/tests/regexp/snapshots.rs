use crate::compile;

/// The program or the error for each of `literals`, which are parted by white space.
fn outcomes(literals: &str) -> String {
    let outcome = |literal| match compile(literal) {
        Ok(regex) => format!("{literal}\n{}\n", regex.program()),
        Err(error) => format!("{literal:24} {error}\n"),
    };
    literals.split_whitespace().map(outcome).collect()
}

#[test]
fn starts() {
    insta::assert_snapshot!(outcomes(r"/(http)s/ /^a|^b/ /k1/iu /\b/"));
}

#[test]
fn runs() {
    insta::assert_snapshot!(outcomes(r"/(\w+)@/ /<.*>/u /\d+?px/ /a.*?b/s /(?<=a+)b/"));
}

#[test]
fn alternatives() {
    insta::assert_snapshot!(outcomes("/a|b|[x-z]/ /ab|cd/ /if|else|in|for/"));
}

#[test]
fn loops() {
    insta::assert_snapshot!(outcomes(r#"/"(?:[^"\\]|\\.)*"/s /(?:(a)b){2,500}/ /(a*)*/ /(?!(a))\1/"#));
}

#[test]
fn errors() {
    insta::assert_snapshot!(outcomes(
        r"/(a/ /a)/ /[a/ /*/ /a**/ /{1}/ /^*/ /(?<=a)+/ /(?=a)+/u /a{2,1}/ /a{1/u /]/u /\/ /[b-a]/ /[\d-a]/u
          /\1/u /\00/u /\-/u /\c1/u /\u{110000}/u /(?x)/ /(?ii:a)/ /(?-:a)/ /(?i--:a)/
          /(?<1>a)/ /(?<a>)(?<a>)/ /(?:(?<a>)|b)(?<a>)/ /(?<a>)\k/ /(?<a>)[\k]/ /(?<a>)\k<b>/
          /\p{letter}/u /\p{sc=Hans}/u /\p{RGI_Emoji}/u /\P{RGI_Emoji}/v
          /[^\q{ab}]/v /[a&&b--c]/v /[ab--c]/v /[a&&&b]/v /[(]/v /[a!!]/v /[a-]/v"
    ));
}
