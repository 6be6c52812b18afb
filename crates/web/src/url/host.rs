//! [Host parsing](https://url.spec.whatwg.org/#host-parsing), which gives a host as it is serialized.

use std::net::{Ipv4Addr, Ipv6Addr};

use colobus_vm::{Cx, JsResult, JsString};
use idna::AsciiDenyList;

use super::{percent, scan};

/// The longest domain that is not ASCII, since mapping one cannot be interrupted. DNS allows 253 bytes.
const MAX_INTERNATIONAL_BYTES: usize = 10_000;

fn is_forbidden_in_host(byte: u8) -> bool {
    b"\0\t\n\r #/:<>?@[\\]^|".contains(&byte)
}

fn is_forbidden_in_domain(byte: u8) -> bool {
    is_forbidden_in_host(byte) || byte.is_ascii_control() || byte == b'%'
}

/// A scheme that is not special has opaque hosts.
pub fn parse(cx: &Cx, text: &str, is_special: bool) -> JsResult<Option<JsString>> {
    let host = if let Some(bracketed) = text.strip_prefix('[') {
        bracketed.strip_suffix(']').and_then(ipv6)
    } else if is_special {
        domain_or_ipv4(cx, text)?
    } else if scan::all(cx, text, |byte| !is_forbidden_in_host(byte))? {
        return percent::encode(cx, text, percent::CONTROLS).map(Some);
    } else {
        None
    };
    host.map(|host| JsString::try_from_utf8(cx, &host)).transpose()
}

fn ipv6(text: &str) -> Option<String> {
    const LONGEST: usize = "ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255".len();
    if text.len() > LONGEST {
        return None;
    }
    let address: Ipv6Addr = text.parse().ok()?;
    Some(match address.segments() {
        // Rust would write its end as an IPv4 address.
        [0, 0, 0, 0, 0, 0xffff, high, low] => format!("[::ffff:{high:x}:{low:x}]"),
        _ => format!("[{address}]"),
    })
}

fn domain_or_ipv4(cx: &Cx, text: &str) -> JsResult<Option<String>> {
    let Some(domain) = to_ascii(cx, percent::decode(cx, text)?)? else { return Ok(None) };
    if domain.is_empty() || !scan::all(cx, &domain, |byte| !is_forbidden_in_domain(byte))? {
        return Ok(None);
    }
    let labels = domain.strip_suffix('.').unwrap_or(&domain);
    let last = &labels[scan::find_end(cx, labels, |byte| byte == b'.')?..];
    let is_digits = !last.is_empty() && scan::all(cx, last, |byte| byte.is_ascii_digit())?;
    if is_digits || ipv4_number(cx, last)?.is_some() {
        return Ok(ipv4(cx, labels)?.map(|address| address.to_string()));
    }
    Ok(Some(domain))
}

/// [Domain to ASCII](https://url.spec.whatwg.org/#concept-domain-to-ascii), which does not check the
/// Punycode of a domain that is ASCII already.
fn to_ascii(cx: &Cx, mut domain: String) -> JsResult<Option<String>> {
    if scan::all(cx, &domain, |byte| byte.is_ascii())? {
        for step in cx.steps(0..domain.len()) {
            domain[step?].make_ascii_lowercase();
        }
        Ok(Some(domain))
    } else if domain.len() <= MAX_INTERNATIONAL_BYTES {
        Ok(idna::domain_to_ascii_cow(domain.as_bytes(), AsciiDenyList::URL).ok().map(String::from))
    } else {
        Ok(None)
    }
}

/// Up to four numbers. Each is a byte but the last, which fills the bytes that are left.
fn ipv4(cx: &Cx, labels: &str) -> JsResult<Option<Ipv4Addr>> {
    let mut parts = labels.splitn(4, '.').peekable();
    let mut address = 0;
    let mut bits_left = 32;
    while let Some(part) = parts.next() {
        let bits = if parts.peek().is_some() { 8 } else { bits_left };
        let Some(number) = ipv4_number(cx, part)?.filter(|number| number >> bits == 0) else {
            return Ok(None);
        };
        bits_left -= bits;
        address |= (number as u32) << bits_left;
    }
    Ok(Some(Ipv4Addr::from_bits(address)))
}

fn ipv4_number(cx: &Cx, text: &str) -> JsResult<Option<u64>> {
    match text.as_bytes() {
        [] => Ok(None),
        [b'0', b'x', ..] => scan::number(cx, &text[2..], 16),
        [b'0', ..] => scan::number(cx, text, 8),
        _ => scan::number(cx, text, 10),
    }
}
