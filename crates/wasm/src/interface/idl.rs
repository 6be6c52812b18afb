//! The parts of [Web IDL](https://webidl.spec.whatwg.org/) that the interface is written in.

use colobus_vm::{
    Attributes, BigInt, Buffer, Bytes, Cx, JsResult, Member, NativeDef, NativeFn, Value, View, range_error,
    type_error,
};
use wasmtime::ValType;

pub const fn operation(name: &'static str, length: u8, call: NativeFn) -> Member {
    Member::method(name, length, call).with(Attributes::DEFAULT)
}

pub const fn attribute(name: &'static str, get: NativeFn, set: Option<NativeFn>) -> Member {
    let set = match set {
        Some(set) => Some(NativeDef::new(name, 1, set)),
        None => None,
    };
    let member = Member::accessor(name, Some(NativeDef::new(name, 0, get)), set);
    let attributes = member.attributes.union(Attributes::ENUMERABLE);
    member.with(attributes)
}

/// Scripts can see the order in which its members are read.
#[derive(Clone, Copy)]
pub struct Dictionary(Value);

impl Dictionary {
    pub fn new(cx: &Cx, value: Value, what: &str) -> JsResult<Dictionary> {
        if value.is_object() || value.is_nullish() {
            return Ok(Dictionary(value));
        }
        Err(type_error!(cx, "The {what} must be an object"))
    }

    pub fn get(self, cx: &Cx, name: &str) -> JsResult<Option<Value>> {
        if self.0.is_nullish() { Ok(None) } else { Ok(self.0.get(cx, name)?.defined()) }
    }

    pub fn required(self, cx: &Cx, name: &str) -> JsResult<Value> {
        self.get(cx, name)?.ok_or_else(|| type_error!(cx, "The descriptor must have the property '{name}'"))
    }

    pub fn flag(self, cx: &Cx, name: &str) -> JsResult<bool> {
        Ok(self.get(cx, name)?.is_some_and(Value::is_truthy))
    }

    /// Whether a memory or a table has addresses of 64 bits.
    pub fn is_64(self, cx: &Cx) -> JsResult<bool> {
        match self.get(cx, "address")?.map(|address| address.to_js_string(cx)).transpose()? {
            Some(address) if address.is(cx, "i64") => Ok(true),
            Some(address) if !address.is(cx, "i32") => {
                Err(type_error!(cx, "'address' must be 'i32' or 'i64'"))
            }
            _ => Ok(false),
        }
    }

    /// The initial size of a memory or a table, and its maximum.
    pub fn sizes(self, cx: &Cx, is_64: bool) -> JsResult<(u64, Option<u64>)> {
        let initial = to_address(cx, self.required(cx, "initial")?, is_64)?;
        let maximum = self.get(cx, "maximum")?.map(|maximum| to_address(cx, maximum, is_64)).transpose()?;
        if maximum.is_some_and(|maximum| maximum < initial) {
            return Err(range_error!(cx, "'maximum' must not be less than 'initial'"));
        }
        Ok((initial, maximum))
    }
}

/// [AddressValueToU64](https://webassembly.github.io/spec/js-api/#addressvaluetou64)
pub fn to_address(cx: &Cx, value: Value, is_64: bool) -> JsResult<u64> {
    let address = if is_64 {
        value.to_bigint(cx)?.as_u128().and_then(|address| u64::try_from(address).ok())
    } else {
        let whole = value.to_number(cx)?.trunc();
        (0.0..=u32::MAX.into()).contains(&whole).then_some(whole as u64)
    };
    let bits = if is_64 { 64 } else { 32 };
    address.ok_or_else(|| type_error!(cx, "{} is not an unsigned integer of {bits} bits", cx.describe(value)))
}

pub fn from_address(cx: &Cx, address: u64, is_64: bool) -> Value {
    if is_64 { BigInt::from_i128(cx, address.into()).into() } else { Value::number(address as f64) }
}

/// [ToValueType](https://webassembly.github.io/spec/js-api/#tovaluetype), but for vectors, which nothing accepts.
pub fn value_type(cx: &Cx, name: Value) -> JsResult<ValType> {
    let name = name.to_js_string(cx)?;
    let types = [
        ("i32", ValType::I32),
        ("i64", ValType::I64),
        ("f32", ValType::F32),
        ("f64", ValType::F64),
        ("externref", ValType::EXTERNREF),
        ("anyfunc", ValType::FUNCREF),
    ];
    let found = types.into_iter().find(|(known, _)| name.is(cx, known));
    found
        .map(|(_, ty)| ty)
        .ok_or_else(|| type_error!(cx, "'{}' is not a WebAssembly type", cx.describe(name.into())))
}

/// The bytes of a buffer or a view, which are good until a script runs.
pub fn buffer_source(cx: &Cx, source: Value) -> JsResult<Bytes> {
    let bytes =
        View::from_value(source).map(View::bytes).or_else(|| Buffer::from_value(source).map(Buffer::bytes));
    bytes.ok_or_else(|| {
        type_error!(cx, "A module's bytes must be an ArrayBuffer, a typed array or a DataView")
    })
}
