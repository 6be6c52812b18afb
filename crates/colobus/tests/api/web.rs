//! What the web platform's globals owe a host: laziness, limits, errors and snapshots.

use std::time::Duration;

use colobus::{ErrorKind, Global, Promise, Result, Runtime, Value};

use crate::{check, failure};

#[test]
fn nothing_is_made_until_it_is_used() -> Result<()> {
    let js = Runtime::new()?;
    let live_bytes = || js.collect_garbage().map(|()| js.usage().live_bytes);
    js.eval::<()>("1")?;
    let bare = live_bytes()?;
    js.install(&[Global::Events, Global::Streams, Global::Http, Global::Crypto])?;
    let installed = live_bytes()?;
    js.eval::<()>("new Response('a').body.pipeThrough(new TextDecoderStream())")?;
    let used = live_bytes()?;
    assert!(installed - bare < 8 << 10, "{bare} bytes became {installed}");
    assert!(used - installed > 32 << 10, "{installed} bytes became {used}");
    Ok(())
}

#[test]
fn a_listeners_throw_reaches_the_host_and_not_the_script() {
    check(|js| {
        let error = js.eval::<()>(
            "var target = new EventTarget(), calls = 0;
             target.addEventListener('a', () => { throw new RangeError('first') });
             target.addEventListener('a', () => calls++);
             try { target.dispatchEvent(new Event('a')) } catch { calls = -1 }",
        );
        assert_eq!(error.unwrap_err().to_string(), "RangeError: first");
        assert_eq!(js.get::<i32>("calls")?, 1);
        Ok(())
    });
}

#[test]
fn an_object_of_another_realm_is_refused() {
    check(|js| {
        let other = js.new_realm()?;
        other.install(&[Global::Http])?;
        js.set("blob", other.eval::<Value>("new Blob(['a'])")?)?;
        assert_eq!(js.eval::<Promise<String>>("blob.text()")?.wait()?, "a");
        for code in ["new Response(blob)", "new Blob([blob])", "new FormData().append('a', blob)"] {
            assert!(failure::<()>(&js, code).contains("another realm"), "{code}");
        }
        Ok(())
    });
}

#[test]
fn endless_work_meets_a_limit() -> Result<()> {
    let chunks = "new ReadableStream({ pull: output => output.enqueue(new Uint8Array(1 << 16)) })";
    let ping_pong = "const { port1, port2 } = new MessageChannel();
        for (const port of [port1, port2]) port.onmessage = () => port.postMessage(0);
        port1.postMessage(0)";
    let bomb = "const zeros = new Uint8Array(1 << 20), packer = new CompressionStream('deflate-raw');
        new Response(ReadableStream.from(Array(64).fill(zeros)).pipeThrough(packer)).blob()
          .then(it => new Response(it.stream().pipeThrough(new DecompressionStream('deflate-raw'))).bytes())";
    let hoard = "for (const kept = []; ; ) kept.push(new CompressionStream('gzip'))";
    let time = Runtime::builder().time_limit(Duration::from_millis(200));
    let heap = Runtime::builder().heap_limit(32 << 20);
    for (builder, code, kind) in [
        (&time, format!("{chunks}.pipeTo(new WritableStream())"), ErrorKind::TimeLimit),
        (&time, ping_pong.into(), ErrorKind::TimeLimit),
        (&heap, format!("new Response({chunks}).bytes()"), ErrorKind::HeapLimit),
        (&heap, bomb.into(), ErrorKind::HeapLimit),
        (&heap, hoard.into(), ErrorKind::HeapLimit),
    ] {
        let js = builder.build()?;
        js.install(Global::ALL)?;
        let outcome = js.eval::<()>(&code).and_then(|()| js.run_until_idle());
        assert_eq!(outcome.map_err(|error| error.kind()), Err(kind), "{code}");
    }
    Ok(())
}

#[test]
fn a_lasting_signal_does_not_keep_its_followers() -> Result<()> {
    let js = Runtime::builder().heap_limit(16 << 20).build()?;
    js.install(Global::ALL)?;
    js.eval::<()>("var { signal } = new AbortController()")?;
    for _ in 0..200 {
        js.eval::<()>("for (let turn = 0; turn < 500; turn++) AbortSignal.any([signal])")?;
    }
    js.collect_garbage()?;
    assert!(js.usage().live_bytes < 8 << 20);
    Ok(())
}

#[test]
fn a_snapshot_keeps_objects_that_are_in_use() -> Result<()> {
    let host = |js: &Runtime| js.install(Global::ALL);
    let set_up = "var controller = new AbortController(), follower = AbortSignal.any([controller.signal]);
        var decoder = new TextDecoderStream(), writer = decoder.writable.getWriter();
        var text = Array.fromAsync(decoder.readable);
        writer.write(Uint8Array.of(0xc3));
        var response = new Response(new Blob(['body']), { headers: { a: 'b' } });
        var { port1, port2 } = new MessageChannel();
        port1.postMessage('waiting');
        var key = crypto.subtle.generateKey({ name: 'HMAC', hash: 'SHA-1' }, false, ['sign']);
        var exception = new DOMException('m', 'AbortError');
        crypto.randomUUID()";
    let builder = Runtime::builder();
    let snapshot = builder.snapshot(host, &[("setup.js", set_up)])?;
    let resume = "controller.abort('why'); writer.write(Uint8Array.of(0xa9)); writer.close();
        Promise.all([
          follower.reason, text, response.text(), response.headers.get('a'), exception.code, new FormData().has(''),
          new Promise(resolve => port2.onmessage = event => resolve(event.data)),
          key.then(key => crypto.subtle.sign('HMAC', key, new Uint8Array())).then(it => it.byteLength),
        ]).then(String)";
    let mut ids = Vec::new();
    for _ in 0..2 {
        let js = builder.restore(&snapshot, host)?;
        assert_eq!(js.eval::<Promise<String>>(resume)?.wait()?, "why,é,body,b,20,false,waiting,20");
        ids.push(js.eval::<String>("crypto.randomUUID()")?);
    }
    assert_ne!(ids[0], ids[1]);

    let open = builder.snapshot(host, &[("setup.js", "var packer = new CompressionStream('gzip')")]);
    assert!(open.err().expect("it is refused").message().contains("CompressionStream"));
    Ok(())
}
