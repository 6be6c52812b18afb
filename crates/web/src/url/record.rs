//! [A URL record](https://url.spec.whatwg.org/#url-representation), and how it is written out.

use colobus_vm::{Chars, Cx, JsResult, JsString, Value};

use super::parse;

/// What a scheme means to the parser.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    /// The other special schemes.
    Network {
        default_port: u16,
    },
    Other,
}

impl Kind {
    pub fn of(cx: &Cx, scheme: JsString) -> Kind {
        const NETWORK: [(&str, u16); 5] =
            [("http", 80), ("https", 443), ("ws", 80), ("wss", 443), ("ftp", 21)];
        match NETWORK.iter().find(|&&(name, _)| scheme.is(cx, name)) {
            Some(&(_, default_port)) => Kind::Network { default_port },
            None if scheme.is(cx, "file") => Kind::File,
            None => Kind::Other,
        }
    }

    pub fn is_special(self) -> bool {
        self != Kind::Other
    }

    pub fn is_slash(self, byte: u8) -> bool {
        byte == b'/' || byte == b'\\' && self.is_special()
    }

    pub fn strip_slash(self, text: &str) -> Option<&str> {
        text.bytes().next().filter(|&byte| self.is_slash(byte)).map(|_| &text[1..])
    }
}

/// Each part is ASCII, as it is serialized.
#[derive(Clone, Copy)]
pub struct Url {
    pub scheme: JsString,
    pub kind: Kind,
    pub username: JsString,
    pub password: JsString,
    pub host: Option<JsString>,
    pub port: Option<u16>,
    /// Each segment after a slash, or an opaque path.
    pub path: JsString,
    pub query: Option<JsString>,
    pub fragment: Option<JsString>,
}

impl Url {
    pub const FIELDS: usize = 8;

    pub fn new(cx: &Cx, scheme: JsString) -> Url {
        let empty = JsString::empty(cx);
        Url {
            scheme,
            kind: Kind::of(cx, scheme),
            username: empty,
            password: empty,
            host: None,
            port: None,
            path: empty,
            query: None,
            fragment: None,
        }
    }

    pub fn to_fields(self) -> [Value; Url::FIELDS] {
        let optional = |part: Option<JsString>| part.map_or(Value::NULL, Value::from);
        [
            self.scheme.into(),
            self.username.into(),
            self.password.into(),
            optional(self.host),
            self.port.map_or(Value::NULL, |port| Value::int32(port.into())),
            self.path.into(),
            optional(self.query),
            optional(self.fragment),
        ]
    }

    pub fn from_fields(cx: &Cx, fields: [Value; Url::FIELDS]) -> Url {
        let [scheme, username, password, host, port, path, query, fragment] = fields;
        let string = |field: Value| field.as_string().expect("the field was made from a string");
        Url {
            username: string(username),
            password: string(password),
            host: host.as_string(),
            port: port.as_index().map(|port| port as u16),
            path: string(path),
            query: query.as_string(),
            fragment: fragment.as_string(),
            ..Url::new(cx, string(scheme))
        }
    }

    /// An opaque path never starts with a slash, and any other does unless there is a host.
    pub fn has_opaque_path(&self, cx: &Cx) -> JsResult<bool> {
        Ok(self.host.is_none() && self.path.chars(cx)?.get(0) != Some(b'/'.into()))
    }

    pub fn has_credentials(&self) -> bool {
        !self.username.is_empty() || !self.password.is_empty()
    }

    pub fn can_have_credentials_or_port(&self) -> bool {
        self.kind != Kind::File && self.host.is_some_and(|host| !host.is_empty())
    }

    /// A scheme's default port is left out.
    pub fn set_port(&mut self, port: Option<u16>) {
        self.port = port.filter(|&port| self.kind != Kind::Network { default_port: port });
    }

    pub fn port_text(&self, cx: &Cx) -> Option<JsString> {
        self.port.map(|port| JsString::from_utf8(cx, &port.to_string()))
    }

    pub fn host_and_port(&self, cx: &Cx) -> JsResult<JsString> {
        append(cx, self.host.unwrap_or(JsString::empty(cx)), ":", self.port_text(cx))
    }

    /// [The URL serializer](https://url.spec.whatwg.org/#url-serializing)
    pub fn serialize(&self, cx: &Cx) -> JsResult<JsString> {
        let path = self.path.chars(cx)?;
        let start = if self.host.is_none() {
            // Without the dot, the first segments would be read back as a host.
            let is_like_host = path.slice(0..path.len().min(2)) == *"//";
            append(cx, self.scheme, if is_like_host { ":/." } else { ":" }, Some(self.path))?
        } else {
            let mut authority = self.host_and_port(cx)?;
            if self.has_credentials() {
                let password = Some(self.password).filter(|password| !password.is_empty());
                authority = append(cx, append(cx, self.username, ":", password)?, "@", Some(authority))?;
            }
            append(cx, self.scheme, "://", Some(authority))?.concat(cx, self.path)?
        };
        append(cx, append(cx, start, "?", self.query)?, "#", self.fragment)
    }

    /// [The origin](https://url.spec.whatwg.org/#origin), serialized.
    pub fn origin(&self, cx: &Cx) -> JsResult<JsString> {
        if let Kind::Network { .. } = self.kind {
            return append(cx, self.scheme, "://", Some(self.host_and_port(cx)?));
        }
        if self.scheme.is(cx, "blob")
            && let Some(inner) = parse::url(cx, &self.path.to_utf8(cx)?, None)?
            && ["http", "https"].iter().any(|&scheme| inner.scheme.is(cx, scheme))
        {
            return inner.origin(cx);
        }
        Ok(cx.atom("null"))
    }
}

/// Adds a delimiter and a part, if there is the part.
pub fn append(cx: &Cx, start: JsString, delimiter: &str, part: Option<JsString>) -> JsResult<JsString> {
    let Some(part) = part else { return Ok(start) };
    start.concat(cx, JsString::new(cx, Chars::Latin1(delimiter.as_bytes())))?.concat(cx, part)
}
