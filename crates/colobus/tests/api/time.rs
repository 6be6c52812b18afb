//! The time zone that a host chooses.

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
