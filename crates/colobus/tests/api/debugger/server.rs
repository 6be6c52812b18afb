use std::io::{Read, Write};
use std::net::TcpStream;

use colobus::{InspectorServer, Runtime};

fn start() -> (Runtime, InspectorServer) {
    let js = Runtime::builder().debuggable().build().unwrap();
    let server = js.inspector().unwrap().listen("127.0.0.1:0").unwrap();
    (js, server)
}

/// Gives the head of the response.
fn ask(server: &InspectorServer, path: &str, headers: &str) -> (String, TcpStream) {
    let mut stream = TcpStream::connect(server.address()).unwrap();
    stream.write_all(format!("GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap();
        head.push(byte[0].into());
    }
    (head, stream)
}

fn rest(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into()
}

fn secret_path(server: &InspectorServer) -> String {
    format!("/{}", server.url().rsplit('/').next().unwrap())
}

const UPGRADE: &str = "Host: localhost\r\nUpgrade: websocket\r\nSec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==";

#[test]
fn only_a_local_client_with_the_address_gets_in() {
    let (_js, server) = start();
    let secret = secret_path(&server);
    let status = |path: &str, headers: &str| ask(&server, path, headers).0[9..12].to_string();
    assert!(
        rest(ask(&server, "/json/list", &format!("Host: {}", server.address())).1).contains(&server.url())
    );
    assert_eq!(status("/json/version", "Host: [::1]:1"), "200");
    for foreign in ["Host: rebound.example", "Host: 127.0.0.1.example:80", "Host: x@127.0.0.1", "Accept: */*"]
    {
        assert_eq!(status("/json", foreign), "403", "{foreign}");
    }
    for origin in ["https://page.example", "http://localhost:3000", "null"] {
        assert_eq!(status(&secret, &format!("{UPGRADE}\r\nOrigin: {origin}")), "403");
    }
    assert_eq!(status("/", UPGRADE), "404");
    assert_eq!(status("/json", "no header"), "400");
    assert_eq!(status(&secret, &format!("{UPGRADE}\r\nOrigin: devtools://devtools")), "101");
    assert_ne!(secret, secret_path(&start().1));
}

#[test]
fn a_huge_frame_gets_an_error() {
    let (_js, server) = start();
    let (_, mut stream) = ask(&server, &secret_path(&server), UPGRADE);
    // A masked text frame of a terabyte.
    stream.write_all(&[0x81, 0xFF, 0, 0, 1, 0, 0, 0, 0, 0, 1, 2, 3, 4, b'{']).unwrap();
    assert!(rest(stream).contains("A message cannot be longer than 16 MiB"));
}

#[test]
fn dropping_the_server_ends_its_session_and_frees_its_port() {
    let (js, server) = start();
    let (_, stream) = ask(&server, &secret_path(&server), UPGRADE);
    while !js.has_debugger() {
        js.serve_debugger().unwrap();
    }
    let address = server.address();
    drop(server);
    rest(stream);
    js.wait_for_detach().unwrap();
    js.inspector().unwrap().listen(address).unwrap();
}
