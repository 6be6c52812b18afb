//! Hands requests to the threads in turn.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use colobus::{Error, Result};
use tokio::sync::{mpsc, oneshot};

use crate::worker::{Job, Worker};

/// The requests that may wait for one thread to take them.
const BACKLOG: usize = 256;

pub struct Pool {
    queues: Vec<mpsc::Sender<Job>>,
    turn: AtomicUsize,
}

impl Pool {
    /// Returns once every thread has loaded the module. They share its bytecode.
    pub fn start(module: &Path, threads: usize) -> Result<Pool> {
        let mut queues = Vec::new();
        for _ in 0..threads {
            let (queue, jobs) = mpsc::channel(BACKLOG);
            let (report, loaded) = std::sync::mpsc::channel();
            let module = module.to_owned();
            std::thread::spawn(move || match Worker::load(&module) {
                Ok(worker) => {
                    _ = report.send(Ok(()));
                    worker.run(jobs);
                }
                Err(error) => _ = report.send(Err(error)),
            });
            loaded.recv().map_err(Error::new)??;
            queues.push(queue);
        }
        Ok(Pool { queues, turn: AtomicUsize::new(0) })
    }

    pub async fn serve(&self, request: Request) -> Response {
        let (reply, response) = oneshot::channel();
        let queue = &self.queues[self.turn.fetch_add(1, Ordering::Relaxed) % self.queues.len()];
        // A job that fails, or that no thread takes, drops its `reply`.
        _ = queue.send(Job { request, reply }).await;
        response.await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
    }
}
