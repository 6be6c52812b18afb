//! The server that Chrome and editors connect to, with Node's pages and its form of address.
//!
//! A client can run any code, and a web page can reach loopback. So the socket's path is a secret, which only the `/json`
//! pages give. No page can read those: they allow no other origin, and a `Host` that is a name, which a page's own domain
//! could be made to resolve here, is refused.

mod request;
mod socket;

use std::io::{self, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use request::Request;
use serde_json::json;

use crate::Inspector;

/// Further connections are closed at once.
const MAX_CONNECTIONS: usize = 32;
/// How long a peer may take to send its request, or to take what is written to it.
const PATIENCE: Duration = Duration::from_secs(30);

/// Serves debuggers until it is dropped, which ends their sessions too.
pub struct Server {
    site: Arc<Site>,
    thread: Option<JoinHandle<()>>,
}

struct Site {
    inspector: Inspector,
    address: SocketAddr,
    secret: String,
    title: String,
    is_closing: AtomicBool,
}

impl Server {
    pub(crate) fn start(
        inspector: Inspector,
        address: impl ToSocketAddrs,
        title: &str,
    ) -> io::Result<Server> {
        let listener = TcpListener::bind(address)?;
        let site = Arc::new(Site {
            inspector,
            address: listener.local_addr()?,
            secret: new_secret()?,
            title: title.into(),
            is_closing: AtomicBool::new(false),
        });
        let served = site.clone();
        let thread = thread::Builder::new()
            .name("colobus-inspector".into())
            .spawn(move || served.accept(&listener))?;
        Ok(Server { site, thread: Some(thread) })
    }

    /// Where it listens, with the port that the system chose if zero was asked for.
    pub fn address(&self) -> SocketAddr {
        self.site.address
    }

    /// The `ws://` address to give a client.
    pub fn url(&self) -> String {
        format!("ws://{}/{}", self.site.address, self.site.secret)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.site.is_closing.store(true, Ordering::Relaxed);
        // Nothing but a connection ends the wait for one.
        let mut address = self.site.address;
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
        }
        if TcpStream::connect_timeout(&address, PATIENCE).is_ok()
            && let Some(thread) = self.thread.take()
        {
            _ = thread.join();
        }
    }
}

/// In the form of a UUID, which clients look for.
fn new_secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    let digits = data_encoding::HEXLOWER.encode(&bytes);
    Ok([0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &digits[part]).join("-"))
}

impl Site {
    fn accept(self: Arc<Site>, listener: &TcpListener) {
        let mut open = Vec::<(TcpStream, JoinHandle<()>)>::new();
        for stream in listener.incoming() {
            if self.is_closing.load(Ordering::Relaxed) {
                break;
            }
            open.retain(|(_, thread)| !thread.is_finished());
            let started = stream.and_then(|stream| {
                if open.len() == MAX_CONNECTIONS {
                    return Ok(());
                }
                let site = self.clone();
                let kept = stream.try_clone()?;
                let answer = move || {
                    // A peer that has gone needs no answer.
                    _ = site.answer(&stream);
                    _ = stream.shutdown(std::net::Shutdown::Both);
                };
                open.push((kept, thread::Builder::new().name("colobus-inspector".into()).spawn(answer)?));
                Ok(())
            });
            // The process may be out of descriptors or threads for a while.
            if started.is_err() {
                thread::sleep(Duration::from_millis(100));
            }
        }
        for (stream, _) in open {
            _ = stream.shutdown(std::net::Shutdown::Both);
        }
    }

    fn answer(&self, stream: &TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        let Some(request) = Request::read(stream)? else {
            return reply(stream, "400 Bad Request", "text/plain", "Expected a GET request of HTTP\n");
        };
        if let Some(problem) = request.foreignness() {
            return reply(stream, "403 Forbidden", "text/plain", problem);
        }
        let page = match (
            request.path.split('?').next().unwrap_or_default().trim_end_matches('/'),
            &request.key,
        ) {
            (path, Some(key)) if path.strip_prefix('/') == Some(&self.secret) => {
                return socket::serve(stream, key, &self.inspector);
            }
            ("/json" | "/json/list", None) => json!([self.target(&request.host)]),
            ("/json/version", None) => {
                json!({ "Browser": concat!("Colobus/", env!("CARGO_PKG_VERSION")), "Protocol-Version": "1.1" })
            }
            _ => {
                return reply(
                    stream,
                    "404 Not Found",
                    "text/plain",
                    "The address of the debugger is at /json\n",
                );
            }
        };
        reply(stream, "200 OK", "application/json; charset=UTF-8", &format!("{page:#}\n"))
    }

    /// `host` is how the client reached this, which may be through a tunnel.
    fn target(&self, host: &str) -> serde_json::Value {
        let socket = format!("{host}/{}", self.secret);
        json!({
            "description": "Colobus instance",
            "devtoolsFrontendUrl": format!("devtools://devtools/bundled/js_app.html?experiments=true&v8only=true&ws={socket}"),
            "id": self.secret,
            "title": self.title,
            // Clients know no other kind of target that is not a page.
            "type": "node",
            "url": "file://",
            "webSocketDebuggerUrl": format!("ws://{socket}"),
        })
    }
}

fn reply(mut stream: &TcpStream, status: &str, kind: &str, body: &str) -> io::Result<()> {
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nCache-Control: no-store\r\n\
         X-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all((head + body).as_bytes())
}
