// Headers, requests, responses, blobs and forms.

const failureOf = (promise) => promise.then(() => assert(false, "it is rejected"), (reason) => reason);

const headers = new Headers({ B: " 1 ", a: "2" });
headers.append("b", "3");
headers.append("Set-Cookie", "x=1, y");
headers.append("set-cookie", "z=2");
assertDeepEq([...headers], [["a", "2"], ["b", "1, 3"], ["set-cookie", "x=1, y"], ["set-cookie", "z=2"]]);
assertDeepEq(new Headers(headers).getSetCookie(), ["x=1, y", "z=2"]);
for (const [name, value] of [["a b", ""], ["a", "b\r\nc: d"], ["a", "€"]]) {
  assertThrows(TypeError, () => headers.set(name, value));
}
assertThrows(TypeError, () => Response.redirect("https://a/").headers.set("a", "b"));

// A body is read once, unless it was cloned first.
{
  const request = new Request("HTTP://Example.com/a b", { method: "post", body: new URLSearchParams({ q: "é" }) });
  assertDeepEq([request.method, request.url], ["POST", "http://example.com/a%20b"]);
  const copy = request.clone();
  const heir = new Request(request, { method: "PUT" });
  assert(request.bodyUsed && (await failureOf(request.text())) instanceof TypeError);
  assertDeepEq([await heir.text(), (await copy.formData()).get("q")], ["q=%C3%A9", "é"]);
  assertThrows(TypeError, () => new Request("/relative"));
  assertThrows(TypeError, () => new Request("https://a/", { body: "on a GET" }));
  assertThrows(TypeError, () => new Request("https://a/", { method: "POST", body: new ReadableStream() }));
}

{
  const response = Response.json({ a: 1 }, { status: 201 });
  assertEq(response.headers.get("content-type"), "application/json");
  assertDeepEq([await Array.fromAsync(response.clone().body).then(String), await response.json()], [
    String(new TextEncoder().encode('{"a":1}')),
    { a: 1 },
  ]);
  assertEq(await new Response(Uint8Array.of(0xef, 0xbb, 0xbf, 0x31)).json(), 1);
  assertThrows(RangeError, () => new Response(null, { status: 600 }));
  assertThrows(TypeError, () => new Response("", { status: 204 }));
  assert((await failureOf(new Response(ReadableStream.from(["text"])).text())) instanceof TypeError);
}

// What a blob or a body was made from, or gave out, can change without changing it.
{
  const bytes = Uint8Array.of(97, 98);
  const blob = new Blob([bytes, "ç", new Blob(["d"])], { type: "Text/Plain" });
  const response = new Response(bytes);
  bytes.fill(0);
  (await blob.bytes()).fill(0);
  assertDeepEq([blob.size, blob.type, await blob.text(), await blob.slice(-3, -1).text()], [5, "text/plain", "abçd", "ç"]);
  assertEq(await response.text(), "ab");
}

// A form survives being written and read, whatever its names and bytes.
{
  const form = new FormData();
  form.append('a "b"', "line\r\n--");
  form.append("file", new File([Uint8Array.of(0, 13, 10, 255)], "ü.bin", { type: "a/b" }));
  form.append("file", new Blob());
  const parsed = await new Response(form).formData();
  const [file, empty] = parsed.getAll("file");
  assertEq(parsed.get('a "b"'), "line\r\n--");
  assertDeepEq([file.name, file.type, ...(await file.bytes())], ["ü.bin", "a/b", 0, 13, 10, 255]);
  assertDeepEq([empty.name, empty.size], ["blob", 0]);
  form.set("file", 1);
  assertDeepEq([...form.values()], ["line\r\n--", "1"]);

  const cut = new Response("--x\r\nContent-Dis", { headers: { "content-type": "multipart/form-data; boundary=x" } });
  assert((await failureOf(cut.formData())) instanceof TypeError);
}
