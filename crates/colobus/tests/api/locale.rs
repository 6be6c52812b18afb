//! The locale that a host chooses, and `Intl` as a host meets it.

use colobus::{Result, Runtime};

#[test]
fn each_runtime_has_its_own_locale() -> Result<()> {
    for (tag, expected) in [("de-DE", "1.234,5"), ("fr-FR", "1\u{202f}234,5"), ("tlh", "1,234.5")] {
        let js = Runtime::builder().locale(tag).build()?;
        assert_eq!(js.eval::<String>("(1234.5).toLocaleString()")?, expected);
    }
    Ok(())
}

#[test]
fn a_malformed_tag_is_refused() {
    let error = Runtime::builder().locale("en_US.UTF-8").build().err().expect("it is not a tag");
    assert!(error.message().contains("is not a language tag"), "{error}");
}

#[test]
fn formatters_go_through_a_snapshot() -> Result<()> {
    let set_up = "const money = new Intl.NumberFormat('de', { style: 'currency', currency: 'EUR' }).format;
        const day = new Intl.DateTimeFormat('ja', { timeZone: 'Asia/Tokyo', dateStyle: 'long' });
        const compare = new Intl.Collator('en', { numeric: true }).compare;
        const words = new Intl.Segmenter('en', { granularity: 'word' }).segment('one two');
        const others = [new Intl.PluralRules('pl'), new Intl.ListFormat('fr'), new Intl.RelativeTimeFormat('it'),
            new Intl.DisplayNames('es', { type: 'region' }), new Intl.DurationFormat('nl')];
        const show = () => [money(3), day.format(0), compare('a10', 'a2'), words.containing(5).segment,
            JSON.stringify(others.map(it => it.resolvedOptions()))].join();
        var before = show(), luck = Math.random()";
    let builder = Runtime::builder();
    let snapshot = builder.snapshot(|_| Ok(()), &[("set-up.js", set_up)])?;
    let twin = builder.restore(&snapshot, |_| Ok(()))?;
    let js = builder.locale("de").restore(&snapshot, |_| Ok(()))?;
    assert_eq!(js.eval::<f64>("luck")? == twin.eval::<f64>("luck")?, snapshot.is_native());
    js.compact()?;
    assert!(js.eval::<String>("show()")?.starts_with("3,00\u{a0}€,1970年1月1日,1,two,"));
    assert_eq!(js.eval::<String>("show()")?, js.eval::<String>("before")?);
    assert_eq!(js.eval::<String>("(0.5).toLocaleString()")?, "0,5");
    Ok(())
}
