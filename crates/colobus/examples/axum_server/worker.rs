//! One thread of the pool, which serves many requests at once from one runtime.

use std::path::Path;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::{Bytes, HttpBody};
use axum::extract::Request;
use axum::response::Response;
use colobus::{Body, Error, Files, Global, IntoJs, Object, Promise, Result, Runtime};
use http_body::Frame;
use http_body_util::BodyExt;
use tokio::sync::{mpsc, oneshot};
use tokio::task::{JoinSet, LocalSet};

const TIME_LIMIT: Duration = Duration::from_secs(2);

pub struct Job {
    pub request: Request,
    pub reply: oneshot::Sender<Response>,
}

pub struct Worker {
    executor: tokio::runtime::Runtime,
    js: Runtime,
    app: Object,
}

impl Worker {
    /// The module can import only what is in its own folder.
    pub fn load(module: &Path) -> Result<Worker> {
        let js = Runtime::builder().time_limit(TIME_LIMIT).heap_limit(256 << 20).build()?;
        js.install(Global::ALL)?;
        // Otherwise a stray rejection fails whichever request is being waited for.
        js.on_unhandled_rejection(|error| {
            eprintln!("Unhandled rejection: {error:#}");
            Ok(())
        });
        js.set_module_loader(Files::new(module.parent().unwrap_or(module))?);
        let specifier = url::Url::from_file_path(module).map_err(|()| Error::new("The path is not whole"))?;
        let app = js.import(specifier.as_str())?.wait()?.get("default")?;
        Ok(Worker { executor: tokio::runtime::Builder::new_current_thread().enable_time().build()?, js, app })
    }

    pub fn run(&self, mut jobs: mpsc::Receiver<Job>) {
        LocalSet::new().block_on(&self.executor, async {
            let mut running = JoinSet::new();
            // A request can leave timers behind.
            let mut may_have_work = true;
            loop {
                let outcome = tokio::select! {
                    job = jobs.recv() => {
                        let Some(job) = job else { return };
                        running.spawn_local(answer(self.app.clone(), job));
                        Ok(())
                    }
                    Some(outcome) = running.join_next() => {
                        may_have_work = true;
                        outcome.unwrap_or_else(|panic| Err(Error::new(panic)))
                    }
                    outcome = self.js.idle(), if may_have_work => {
                        may_have_work = outcome.is_err();
                        outcome
                    }
                    // The time limit is for one wait, so a long one is begun afresh.
                    () = tokio::time::sleep(TIME_LIMIT / 2), if may_have_work => Ok(()),
                };
                if let Err(error) = outcome {
                    eprintln!("{error:#}");
                }
            }
        });
    }
}

async fn answer(app: Object, Job { request, mut reply }: Job) -> Result<()> {
    let request = request.into_js(app.realm())?;
    let response: Promise<Response<Body>> = app.call_method("fetch", (&request,))?;
    let response = tokio::select! {
        response = response => response?,
        () = reply.closed() => return app.realm().abort_request(&request),
    };

    // The script's body must stay on this thread, so what crosses is its bytes.
    let (head, mut body) = response.into_parts();
    if body.size_hint().exact().is_some() {
        _ = reply.send(Response::from_parts(head, body.collect().await?.to_bytes().into()));
        return Ok(());
    }
    let (sender, frames) = mpsc::channel(1);
    _ = reply.send(Response::from_parts(head, axum::body::Body::new(Frames(frames))));
    loop {
        let frame = tokio::select! {
            frame = body.frame() => frame,
            () = sender.closed() => return app.realm().abort_request(&request),
        };
        match frame {
            Some(Ok(frame)) => _ = sender.send(Ok(frame)).await,
            Some(Err(error)) => {
                // This breaks the connection off, so that the client does not take a part for the whole.
                _ = sender.send(Err(Error::new("The response's stream failed"))).await;
                return Err(error);
            }
            None => return Ok(()),
        }
    }
}

struct Frames(mpsc::Receiver<Result<Frame<Bytes>>>);

impl HttpBody for Frames {
    type Data = Bytes;
    type Error = Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>>>> {
        self.0.poll_recv(context)
    }
}
