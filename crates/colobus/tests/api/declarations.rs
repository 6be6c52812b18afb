//! The TypeScript types of what crosses through serde.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;

use colobus::{FromJs, Result, Runtime, Serde};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

fn declared<T: DeserializeOwned>() -> String {
    <Serde<T> as FromJs>::declared_type()
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Order {
    unit_price: f64,
    #[serde(default)]
    tags: Vec<String>,
    note: Option<String>,
    id: Id,
}

#[derive(Serialize, Deserialize)]
struct Id(u32);

#[derive(Serialize, Deserialize)]
enum Change {
    Clear,
    Set(Id),
    Move(i32, String),
    Resize { width: u8 },
}

#[derive(Serialize, Deserialize)]
struct Tree {
    children: Vec<Tree>,
}

#[derive(Serialize, Deserialize)]
struct Peer {
    address: Ipv4Addr,
    extra: serde_json::Value,
    port: Option<u16>,
}

#[derive(Serialize, Deserialize)]
struct Boxed<T> {
    inner: T,
}

#[test]
fn serde_types_are_declared_by_their_shape() {
    assert_eq!(
        declared::<Order>(),
        r#"{ "unit-price": number; tags?: Array<string>; note?: string | null | undefined; id: number }"#
    );
    assert_eq!(
        declared::<Change>(),
        r#""Clear" | { Set: number } | { Move: [number, string] } | { Resize: { width: number } }"#
    );
    assert_eq!(declared::<BTreeMap<u8, (Id, bool)>>(), "Record<string, [number, boolean]>");
    assert_eq!(declared::<Tree>(), "{ children: Array<any> }");
    assert_eq!(declared::<Boxed<Boxed<char>>>(), "{ inner: { inner: string } }");
    // The address refuses a sample, which hides nothing else.
    assert_eq!(declared::<Peer>(), "{ address: string; extra: any; port?: number | null | undefined }");
}

#[colobus::function]
async fn wrap(id: Serde<Option<Id>>) -> Result<Vec<Serde<Boxed<Option<Id>>>>> {
    Ok(vec![Serde(Boxed { inner: id.0 })])
}

#[derive(Serialize)]
struct WriteOnly;

#[colobus::function]
fn opaque() -> Serde<WriteOnly> {
    Serde(WriteOnly)
}

#[colobus::function]
fn unnamed() -> Serde<impl Serialize> {
    Serde(1)
}

#[test]
fn serde_results_are_declared_if_they_can_be_read_too() -> Result<()> {
    let js = Runtime::new()?;
    js.expose::<wrap>()?;
    js.expose::<opaque>()?;
    js.expose::<unnamed>()?;
    assert_eq!(
        js.declarations(),
        "declare function opaque(): any;\n\ndeclare function unnamed(): any;\n\n\
         declare function wrap(id?: number | null | undefined): Promise<Array<{ inner?: number | null }>>;\n"
    );
    Ok(())
}

struct Touchy;

impl<'de> Deserialize<'de> for Touchy {
    fn deserialize<D: serde::Deserializer<'de>>(_: D) -> Result<Touchy, D::Error> {
        panic!("it was probed")
    }
}

#[test]
fn serde_types_are_not_probed_until_declarations_are_wanted() -> Result<()> {
    let js = Runtime::new()?;
    js.define("take", |_: Serde<Touchy>| ())?;
    assert_eq!(js.eval::<u32>("take.length")?, 1);
    Ok(())
}
