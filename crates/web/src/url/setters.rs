//! [The setters](https://url.spec.whatwg.org/#dom-url-protocol) of a URL's parts. Each ignores a value that
//! does not fit.

use colobus_vm::{Cx, JsResult, JsString};

use super::parse::{self, without_breaks};
use super::record::{Kind, Url};
use super::{path, percent, scan};

pub fn protocol(cx: &Cx, url: &mut Url, value: &str) -> JsResult<()> {
    let text = without_breaks(cx, value)? + ":";
    let Some((scheme, _)) = parse::split_scheme(cx, &text)? else { return Ok(()) };
    let kind = Kind::of(cx, scheme);
    let is_refused = kind.is_special() != url.kind.is_special()
        || kind == Kind::File && (url.has_credentials() || url.port.is_some())
        || url.kind == Kind::File && url.host.is_some_and(JsString::is_empty);
    if !is_refused {
        url.scheme = scheme;
        url.kind = kind;
        url.set_port(url.port);
    }
    Ok(())
}

pub fn username(cx: &Cx, url: &mut Url, value: &str) -> JsResult<()> {
    if url.can_have_credentials_or_port() {
        url.username = percent::encode(cx, value, percent::USERINFO)?;
    }
    Ok(())
}

pub fn password(cx: &Cx, url: &mut Url, value: &str) -> JsResult<()> {
    if url.can_have_credentials_or_port() {
        url.password = percent::encode(cx, value, percent::USERINFO)?;
    }
    Ok(())
}

pub fn host(cx: &Cx, url: &mut Url, value: &str) -> JsResult<()> {
    set_address(cx, url, value, true)
}

pub fn hostname(cx: &Cx, url: &mut Url, value: &str) -> JsResult<()> {
    set_address(cx, url, value, false)
}

fn set_address(cx: &Cx, url: &mut Url, value: &str, takes_port: bool) -> JsResult<()> {
    if url.has_opaque_path(cx)? {
        return Ok(());
    }
    let text = without_breaks(cx, value)?;
    let (address, _) = scan::split(cx, &text, |byte| url.kind.is_slash(byte) || b"?#".contains(&byte))?;
    if url.kind == Kind::File {
        url.host = parse::file_host(cx, address)?.or(url.host);
        return Ok(());
    }
    let (name, port) = parse::split_port(cx, address)?;
    let needs_name = url.kind.is_special() || url.has_credentials() || url.port.is_some() || port.is_some();
    if name.is_empty() && needs_name || port.is_some() && !takes_port {
        return Ok(());
    }
    let Some(host) = super::host::parse(cx, name, url.kind.is_special())? else { return Ok(()) };
    url.host = Some(host);
    set_leading_port(cx, url, port.unwrap_or_default())
}

pub fn port(cx: &Cx, url: &mut Url, value: &str) -> JsResult<()> {
    if !url.can_have_credentials_or_port() {
        return Ok(());
    }
    if value.is_empty() {
        url.port = None;
    }
    set_leading_port(cx, url, &without_breaks(cx, value)?)
}

/// Takes the port from the digits that the text starts with.
fn set_leading_port(cx: &Cx, url: &mut Url, text: &str) -> JsResult<()> {
    let digits = &text[..scan::find(cx, text, |byte| !byte.is_ascii_digit())?];
    if !digits.is_empty()
        && let Some(port) = parse::port_number(cx, digits)?
    {
        url.set_port(Some(port));
    }
    Ok(())
}

pub fn pathname(cx: &Cx, url: &mut Url, value: &str) -> JsResult<()> {
    if !url.has_opaque_path(cx)? {
        let text = without_breaks(cx, value)?;
        url.path =
            path::absolute(cx, url.kind, if text.is_empty() && url.host.is_none() { "/" } else { &text })?;
    }
    Ok(())
}

pub fn search(cx: &Cx, url: &mut Url, value: &str) -> JsResult<()> {
    let text = without_breaks(cx, value.strip_prefix('?').unwrap_or(value))?;
    url.query = if value.is_empty() { None } else { Some(parse::encode_query(cx, url.kind, &text)?) };
    Ok(())
}

pub fn hash(cx: &Cx, url: &mut Url, value: &str) -> JsResult<()> {
    let text = without_breaks(cx, value.strip_prefix('#').unwrap_or(value))?;
    url.fragment = if value.is_empty() { None } else { Some(percent::encode(cx, &text, percent::FRAGMENT)?) };
    Ok(())
}
