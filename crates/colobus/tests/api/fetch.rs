//! Requests and responses between a host and its scripts. No test opens a socket.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};
use std::time::Duration;

use bytes::Bytes;
use colobus::http::{Request, Response};
use colobus::{Body, Error, ErrorKind, Global, IntoJs, Promise, Result, Runtime};
use http_body::{Body as _, Frame};
use http_body_util::{BodyExt, Full};
use tokio::sync::mpsc;

use crate::{check, failure, under_tokio};

/// A body that the test feeds.
struct Fed(mpsc::UnboundedReceiver<Result<Bytes>>);

fn fed() -> (mpsc::UnboundedSender<Result<Bytes>>, Fed) {
    let (sender, receiver) = mpsc::unbounded_channel();
    (sender, Fed(receiver))
}

impl http_body::Body for Fed {
    type Data = Bytes;
    type Error = Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>>>> {
        self.0.poll_recv(context).map_ok(Frame::data)
    }
}

fn next_chunk(body: &mut Body) -> Result<Option<Bytes>> {
    Ok(under_tokio(body.frame()).transpose()?.and_then(|frame| frame.into_data().ok()))
}

fn wait_for_text(js: &Runtime, code: &str) -> Result<String> {
    js.eval::<Promise<String>>(code)?.wait()
}

#[test]
fn a_request_goes_in_and_a_response_comes_out() {
    check(|js| {
        js.eval::<()>(
            "async function serve(request) {
               const headers = [['set-cookie', 'a=1'], ['set-cookie', 'b=2'], ['echo', request.headers.get('name')]];
               const body = new Blob([request.method, request.url, (await request.bytes()).reverse()]);
               return new Response(body, { status: 201, headers });
             }",
        )?;
        let request = Request::put("/a?b").header("host", "example.com:8").header("name", &b"\xe9"[..]);
        let request = request.body(Full::new(&b"\xff\x00"[..])).unwrap();
        let (head, mut body) = js.call::<Promise<Response<Body>>>("serve", (request,))?.wait()?.into_parts();
        assert_eq!(head.status, 201);
        assert_eq!(Vec::from_iter(head.headers.get_all("set-cookie")), ["a=1", "b=2"]);
        assert_eq!(head.headers["echo"].as_bytes(), b"\xe9");
        assert_eq!(body.size_hint().exact(), Some(29));
        assert_eq!(next_chunk(&mut body)?.unwrap(), &b"PUThttp://example.com:8/a?b\x00\xff"[..]);
        assert!(body.is_end_stream());
        Ok(())
    });
}

#[test]
fn what_cannot_cross_is_an_error() {
    check(|js| {
        let refusal = |uri, host| {
            let request = Request::get(uri).header("host", host).body(String::new()).unwrap();
            request.into_js(&js).unwrap_err().message()
        };
        assert!(refusal("/a", "example.com/admin?").contains("Host is not valid"));
        assert!(refusal("*", "example.com").contains("is not a path"));
        for (code, message) in [
            ("({ status: 200 })", "Expected a Response"),
            ("Response.error()", "network error"),
            ("{ const used = new Response('a'); used.text(); used }", "already been read"),
            ("new Response(null, { headers: { a: '\\x01' } })", "control character"),
        ] {
            assert!(failure::<Response<Body>>(&js, code).contains(message), "{code}");
        }
        let mut body = js.eval::<Response<Body>>("new Response(ReadableStream.from([1]))")?.into_body();
        assert!(next_chunk(&mut body).unwrap_err().message().contains("must give Uint8Arrays"));
        Ok(())
    });
}

#[test]
fn a_header_map_that_would_overflow_is_an_error() -> Result<()> {
    let js = Runtime::new()?;
    js.install(&[Global::Http])?;
    let code =
        "new Response(null, { headers: Array.from({ length: 4e4 }, (_, index) => ['h' + index, '']) })";
    assert!(failure::<Response<Body>>(&js, code).contains("too many headers"));
    Ok(())
}

#[test]
fn bodies_stream_both_ways_without_copies() {
    check(|js| {
        js.eval::<()>("var echo = request => new Response(request.body)")?;
        let (sender, body) = fed();
        let mut body =
            js.call::<Response<Body>>("echo", (Request::post("/").body(body).unwrap(),))?.into_body();
        let chunk = vec![7; 4096];
        let address = chunk.as_ptr();
        for chunk in [Vec::new(), chunk] {
            sender.send(Ok(chunk.into())).unwrap();
        }
        let echoed = next_chunk(&mut body)?.unwrap();
        assert_eq!((echoed.as_ptr(), echoed.len()), (address, 4096));

        sender.send(Err(Error::new("reset"))).unwrap();
        assert!(format!("{:#}", next_chunk(&mut body).unwrap_err()).contains("reset"));
        assert!(sender.is_closed());
        Ok(())
    });
}

#[test]
fn a_stream_is_read_on_demand_and_cancelled_when_dropped() {
    check(|js| {
        let response: Response<Body> = js.eval(
            "var pulls = 0, isCancelled = false, reused = new Uint8Array(1);
             new Response(new ReadableStream({
               async pull(output) {
                 await new Promise(resolve => setTimeout(resolve, 1));
                 output.enqueue(reused.fill(++pulls));
               },
               cancel: () => void (isCancelled = true),
             }, { highWaterMark: 0 }))",
        )?;
        let mut body = response.into_body();
        assert_eq!([next_chunk(&mut body)?.unwrap(), next_chunk(&mut body)?.unwrap()].concat(), [1, 2]);
        drop(body);
        js.run_until_idle()?;
        assert_eq!(js.eval::<(u32, bool)>("[pulls, isCancelled]")?, (2, true));
        Ok(())
    });
}

#[test]
fn a_stream_obeys_the_time_limit_and_outlives_its_runtime_safely() -> Result<()> {
    let js = Runtime::builder().time_limit(Duration::from_secs(2)).build()?;
    js.install(Global::ALL)?;
    let endless = "new Response(new ReadableStream({ pull() { for (;;); } }, { highWaterMark: 0 }))";
    let mut body = js.eval::<Response<Body>>(endless)?.into_body();
    assert_eq!(next_chunk(&mut body).unwrap_err().kind(), ErrorKind::TimeLimit);
    drop(js);
    assert_eq!(next_chunk(&mut body).unwrap_err().kind(), ErrorKind::Misuse);
    Ok(())
}

#[test]
fn the_host_can_abort_a_request() {
    check(|js| {
        let request = Request::new(String::new()).into_js(&js)?;
        js.set("request", &request)?;
        let reason: Promise<String> = js.eval(
            "new Promise(resolve => request.signal.onabort = () => resolve(request.signal.reason.name))",
        )?;
        js.abort_request(&request)?;
        assert_eq!(reason.wait()?, "AbortError");
        Ok(())
    });
}

#[test]
fn the_host_sees_each_redirect_and_may_refuse_it() {
    check(|js| {
        assert_eq!(js.eval::<String>("typeof fetch")?, "undefined");
        let log = Rc::new(RefCell::new(Vec::new()));
        let seen = log.clone();
        js.install_fetch(move |request| {
            let seen = seen.clone();
            async move {
                let (head, body) = request.into_parts();
                let body = body.collect().await?.to_bytes();
                let has_secret = head.headers.contains_key("authorization");
                seen.borrow_mut().push(format!("{} {} {has_secret} {body:?}", head.method, head.uri));
                let redirect = |status, to| Response::builder().status(status).header("location", to);
                let response = match head.uri.path() {
                    "/first" => redirect(307, "/second"),
                    "/second" => redirect(302, "https://b.test/last"),
                    "/last" => Response::builder(),
                    "/loop" => redirect(302, "/loop"),
                    "/sly" => redirect(302, "https://a.test/private"),
                    _ => return Err(Error::new("That is not allowed")),
                };
                response.body("done".to_owned()).map_err(Error::new)
            }
        })?;
        let text = wait_for_text(
            &js,
            "fetch('https://a.test/first#here', { method: 'POST', body: 'x', headers: { authorization: 'a' } })
               .then(async it => [it.url, it.redirected, it.statusText, await it.text()].join())",
        )?;
        assert_eq!(text, "https://b.test/last,true,OK,done");
        let expected = [
            r#"POST https://a.test/first true b"x""#,
            r#"POST https://a.test/second true b"x""#,
            r#"GET https://b.test/last false b"""#,
        ];
        assert_eq!(log.take(), expected);

        let streamed = "{ method: 'PUT', duplex: 'half', body: ReadableStream.from(['a', 'b']).pipeThrough(new TextEncoderStream()) }";
        wait_for_text(&js, &format!("fetch('https://a.test/last', {streamed}).then(it => it.text())"))?;
        assert_eq!(log.take(), [r#"PUT https://a.test/last false b"ab""#]);

        for (url, cause) in [
            ("https://a.test/sly", "That is not allowed"),
            ("https://a.test/loop", "There were too many redirects"),
            ("file:///a", "The scheme file is not supported"),
        ] {
            let code = format!("fetch('{url}').catch(error => `${{error}}: ${{error.cause.message}}`)");
            assert_eq!(wait_for_text(&js, &code)?, format!("TypeError: fetch failed: {cause}"));
        }
        Ok(())
    });
}

#[test]
fn an_abort_drops_the_hosts_future_and_body() {
    check(|js| {
        let senders = Rc::new(RefCell::new(Vec::new()));
        let kept = senders.clone();
        js.install_fetch(move |request| {
            let (sender, body) = fed();
            kept.borrow_mut().push(sender);
            async move {
                if request.uri().path() == "/never" {
                    std::future::pending::<()>().await;
                }
                Response::builder().body(body)
            }
        })?;
        for path in ["never", "slow"] {
            let code = format!(
                "fetch('https://a.test/{path}', {{ signal: AbortSignal.timeout(200) }})
                   .then(it => it.text()).catch(error => error.name)"
            );
            assert_eq!(wait_for_text(&js, &code)?, "TimeoutError");
            js.run_until_idle()?;
        }
        assert_eq!(Vec::from_iter(senders.borrow().iter().map(|sender| sender.is_closed())), [true, true]);
        Ok(())
    });
}

#[test]
fn a_snapshot_binds_fetch_again() -> Result<()> {
    let host = |greeting: &'static str| {
        move |js: &Runtime| {
            js.install(Global::ALL)?;
            js.install_fetch(move |_| async move { Response::builder().body(greeting.to_owned()) })
        }
    };
    let builder = Runtime::builder();
    let set_up = "var ask = () => fetch('https://a.test').then(it => it.text()), first = ask()";
    let snapshot = builder.snapshot(host("old"), &[("setup.js", set_up)])?;
    let js = builder.restore(&snapshot, host("new"))?;
    assert_eq!(wait_for_text(&js, "Promise.all([first, ask()]).then(String)")?, "old,new");
    Ok(())
}
