//! Serves a JavaScript application from axum, on a pool of threads that have a runtime each.
//!
//! The application is a module whose default export has a `fetch` method, as a hono application does:
//!
//! ```sh
//! npm install --prefix site hono
//! cargo run --release -p colobus --features files --example axum_server -- site/app.js 127.0.0.1:3000
//! ```
//!
//! With no arguments it serves `sample.mjs` to itself, and checks the answers.

mod pool;
mod worker;

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use colobus::{Error, Result};
use tokio::net::TcpListener;

use crate::pool::Pool;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/axum_server/sample.mjs");

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    // `cargo test` passes its own flags and filters on.
    let Some(path) = arguments.next().filter(|path| path.contains('.')) else {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let address = listener.local_addr()?;
        tokio::spawn(axum::serve(listener, router(SAMPLE)?).into_future());
        return tokio::task::spawn_blocking(move || check(address)).await.map_err(Error::new)?;
    };
    let router = router(&path)?;
    let listener = TcpListener::bind(arguments.next().as_deref().unwrap_or("127.0.0.1:3000")).await?;
    println!("Serving {path} at http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, router).await?)
}

fn router(path: &str) -> Result<Router> {
    let pool =
        Arc::new(Pool::start(&std::fs::canonicalize(path)?, std::thread::available_parallelism()?.get())?);
    Ok(Router::new().fallback(move |request: Request| async move { pool.serve(request).await }))
}

fn check(address: SocketAddr) -> Result<()> {
    let ask = |target: &str, body: &str| -> Result<String> {
        let mut connection = TcpStream::connect(address)?;
        write!(connection, "{target} HTTP/1.0\r\nContent-Length: {}\r\n\r\n{body}", body.len())?;
        let mut answer = String::new();
        connection.read_to_string(&mut answer)?;
        Ok(answer)
    };
    assert!(ask("GET /spin", "")?.starts_with("HTTP/1.0 500"));
    for _ in 0..4 {
        assert!(ask("GET /tea?cups=2", "")?.ends_with(r#"{"pathname":"/tea"}"#));
        assert!(ask("POST /shout", "héllo")?.ends_with("HÉLLO"));
    }
    println!("The sample answered as it should");
    Ok(())
}
