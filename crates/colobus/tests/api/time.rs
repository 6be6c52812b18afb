//! The time zone that a host chooses, and `Temporal` as a host meets it.

use colobus::{ErrorKind, Result, Runtime};

const HOUR: &str = "new Date('2024-07-01T12:00Z').getHours()";

#[test]
fn each_runtime_has_its_own_zone() -> Result<()> {
    let tokyo = Runtime::builder().time_zone("Asia/Tokyo").build()?;
    let new_york = Runtime::builder().time_zone("us/eastern").build()?;
    assert_eq!(tokyo.eval::<u32>(HOUR)?, 21);
    assert_eq!(new_york.eval::<u32>(HOUR)?, 8);
    assert_eq!(tokyo.new_realm()?.eval::<u32>(HOUR)?, 21);
    Ok(())
}

#[test]
fn a_restored_runtime_is_in_its_builders_zone() -> Result<()> {
    let snapshot = Runtime::builder().time_zone("Asia/Tokyo").snapshot(|_| Ok(()), &[("hour.js", HOUR)])?;
    let js = Runtime::builder().time_zone("Europe/Paris").restore(&snapshot, |_| Ok(()))?;
    assert_eq!(js.eval::<u32>(HOUR)?, 14);
    Ok(())
}

#[test]
fn an_unknown_zone_is_refused() {
    for name in ["Mars/Olympus", "", "Etc/Unknown", "Factory"] {
        let error = Runtime::builder().time_zone(name).build().err().expect("it fails");
        assert_eq!(error.kind(), ErrorKind::Misuse);
        assert_eq!(error.message(), format!("There is no time zone named {name:?}"));
    }
}

#[cfg(feature = "temporal")]
#[test]
fn temporal_objects_go_through_a_snapshot() -> Result<()> {
    let set_up =
        "const zoned = Temporal.ZonedDateTime.from('1969-03-10T02:30:00.000000001[US/Eastern][u-ca=hebrew]');
        const date = zoned.toPlainDate();
        const all = [zoned, date, zoned.toInstant(), zoned.toPlainTime(), zoned.toPlainDateTime(),
            date.toPlainYearMonth(), date.toPlainMonthDay(), Temporal.Duration.from('-P1Y2DT3.000000004S')];
        var before = all.join(), luck = Math.random()";
    let builder = Runtime::builder();
    let snapshot = builder.snapshot(|_| Ok(()), &[("set-up.js", set_up)])?;
    let twin = builder.restore(&snapshot, |_| Ok(()))?;
    let js = builder.time_zone("asia/tokyo").restore(&snapshot, |_| Ok(()))?;
    assert_eq!(js.eval::<f64>("luck")? == twin.eval::<f64>("luck")?, snapshot.is_native());
    js.compact()?;
    assert_eq!(js.eval::<String>("all.join()")?, js.eval::<String>("before")?);
    assert_eq!(js.eval::<String>("zoned.add('P4M').offset")?, "-04:00");
    assert_eq!(js.eval::<String>("Temporal.Now.timeZoneId()")?, "Asia/Tokyo");
    Ok(())
}

#[cfg(all(feature = "temporal", feature = "web"))]
#[test]
fn temporal_objects_are_shown_and_not_cloned() {
    crate::check(|js| {
        let dates: colobus::Value = js.eval("var date = new Temporal.PlainDate(2024, 3, 10); [date]")?;
        assert_eq!(dates.inspect()?, "[ Temporal.PlainDate { '2024-03-10' } ]");
        assert!(crate::failure::<()>(&js, "structuredClone(date)").contains("could not be cloned"));
        Ok(())
    });
}
