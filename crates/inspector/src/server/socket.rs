//! One WebSocket. Its own thread reads, and another writes, so that neither waits for the other.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use crate::{Inspector, MAX_MESSAGE_BYTES, protocol};

/// The script waits for a client that is this many messages behind.
const BACKLOG: usize = 1024;

enum Outgoing {
    Text(String),
    /// What the reader answers to a ping or a close.
    Frames(Vec<u8>),
    End,
}

/// The socket as the reader sees it.
struct ReadHalf<'a> {
    stream: &'a TcpStream,
    outgoing: SyncSender<Outgoing>,
}

impl Read for ReadHalf<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}

impl Write for ReadHalf<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.outgoing.send(Outgoing::Frames(bytes.into())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The agent's end. It drops that when another client attaches, or the runtime goes.
struct Outlet(SyncSender<Outgoing>);

impl Outlet {
    fn send(&self, message: String) {
        // If the client has gone, the agent is about to hear of it.
        _ = self.0.send(Outgoing::Text(message));
    }
}

impl Drop for Outlet {
    fn drop(&mut self) {
        _ = self.0.send(Outgoing::End);
    }
}

pub fn serve(mut stream: &TcpStream, key: &str, inspector: &Inspector) -> io::Result<()> {
    let accept = tungstenite::handshake::derive_accept_key(key.as_bytes());
    let head = format!(
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: {accept}\r\n\r\n"
    );
    stream.write_all(head.as_bytes())?;
    stream.set_read_timeout(None)?;
    let (outgoing, queue) = sync_channel(BACKLOG);
    thread::scope(|scope| {
        thread::Builder::new().name("colobus-inspector".into()).spawn_scoped(scope, move || {
            if write_all(stream, queue).is_err() {
                _ = stream.shutdown(Shutdown::Both);
            }
        })?;
        let outlet = Outlet(outgoing.clone());
        let session = inspector.attach(move |message| outlet.send(message));
        let limit = Some(MAX_MESSAGE_BYTES);
        let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
        let half = ReadHalf { stream, outgoing: outgoing.clone() };
        let mut socket = WebSocket::from_raw_socket(half, Role::Server, Some(config));
        let complaint = loop {
            match socket.read() {
                Ok(Message::Text(text)) => session.send(&text),
                Ok(Message::Binary(_)) => _ = outgoing.send(Outgoing::Text(protocol::not_text())),
                Ok(_) => {}
                Err(Error::Capacity(_)) => break Some(protocol::too_long()),
                Err(Error::Utf8(_)) => break Some(protocol::not_text()),
                Err(_) => break None,
            }
        };
        let has_complaint = complaint.is_some();
        for last in complaint.map(Outgoing::Text).into_iter().chain([Outgoing::End]) {
            _ = outgoing.send(last);
        }
        drop(session);
        // Closing with input unread would reset the connection, and the peer might lose the complaint.
        if has_complaint {
            stream.set_read_timeout(Some(super::PATIENCE))?;
            io::copy(&mut stream, &mut io::sink())?;
        }
        Ok(())
    })
}

fn write_all(mut stream: &TcpStream, queue: Receiver<Outgoing>) -> tungstenite::Result<()> {
    let mut socket = WebSocket::from_raw_socket(stream, Role::Server, None);
    // After the reader's answer to a close, nothing more may be sent.
    let mut is_closed = false;
    for outgoing in queue {
        match outgoing {
            Outgoing::Text(text) if !is_closed => socket.send(Message::text(text))?,
            Outgoing::Text(_) => {}
            Outgoing::Frames(bytes) => {
                const FINAL_CLOSE: u8 = 0x88;
                is_closed |= bytes.first() == Some(&FINAL_CLOSE);
                stream.write_all(&bytes)?;
            }
            Outgoing::End => break,
        }
    }
    if !is_closed {
        socket.close(None)?;
    }
    Ok(stream.shutdown(Shutdown::Write)?)
}
