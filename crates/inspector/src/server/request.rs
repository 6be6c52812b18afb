//! The head of an HTTP request, and whether a web page may have sent it.

use std::io::{self, BufRead, BufReader, Read};
use std::net::TcpStream;

use url::{Host, Url};

const MAX_HEAD_BYTES: u64 = 16 << 10;
const MAX_HEADERS: usize = 64;

pub struct Request {
    pub path: String,
    pub host: String,
    origin: Option<String>,
    /// Only a request for a WebSocket has one.
    pub key: Option<String>,
}

impl Request {
    /// `None` if it is no GET request. A client sends nothing more until it is answered.
    pub fn read(stream: &TcpStream) -> io::Result<Option<Request>> {
        let mut reader = BufReader::new(stream.take(MAX_HEAD_BYTES));
        let mut head = Vec::new();
        while reader.read_until(b'\n', &mut head)? > 0 {
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut parsed = httparse::Request::new(&mut headers);
            match parsed.parse(&head) {
                Ok(httparse::Status::Partial) => {}
                Ok(_) if parsed.method == Some("GET") => return Ok(Some(Request::new(&parsed))),
                _ => break,
            }
        }
        Ok(None)
    }

    fn new(parsed: &httparse::Request<'_, '_>) -> Request {
        let header = |name: &str| {
            let found = parsed.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
            found.map(|header| String::from_utf8_lossy(header.value).into_owned())
        };
        Request {
            path: parsed.path.unwrap_or_default().into(),
            host: header("Host").unwrap_or_default(),
            origin: header("Origin"),
            key: header("Sec-WebSocket-Key"),
        }
    }

    /// Why it is refused, if it is.
    pub fn foreignness(&self) -> Option<&'static str> {
        let url = Url::parse(&format!("http://{}", self.host))
            .ok()
            .filter(|_| !self.host.contains(['@', '/', '\\', '?', '#']));
        let is_local = matches!(
            url.as_ref().and_then(Url::host),
            Some(Host::Ipv4(_) | Host::Ipv6(_) | Host::Domain("localhost"))
        );
        if !is_local {
            Some("The Host header must be an IP address or localhost\n")
        } else if self.origin.as_ref().is_some_and(|origin| origin != "devtools://devtools") {
            Some("A web page cannot attach to the debugger\n")
        } else {
            None
        }
    }
}
