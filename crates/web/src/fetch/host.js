// Requests and responses on their way to and from the host, whose side is `colobus/src/fetch`.
//
// Headers cross as Latin-1 names and values, by turns. A body goes out as its contents or as a `Reading`, and comes in
// as a `Feed`.

const { TypeError, bytes } = require("natives");
const { each, indexOf, push, slice } = require("platform/originals.js");
const { chain, ignore, markHandled, newPromise, reject, resolve, resolved } = require("platform/promises.js");
const { toState, wrap } = require("platform/idl.js");
const { Body, notBytes } = require("fetch/body.js");
const { HeadersState } = require("fetch/headers.js");
const { Request, RequestState, toRequestUrl } = require("fetch/request.js");
const { Response, ResponseState } = require("fetch/response.js");

/** `read` gives a chunk, or `undefined` at the end. @typedef {{read: () => Promise<Uint8Array | undefined>, cancel: () => void}} Reading */
/** The same pair from the host. None of its chunks is empty. @typedef {[Reading["read"], Reading["cancel"]]} Feed */

/** @param {string[]} list */
function headersFrom(list) {
  const headers = new HeadersState();
  for (let index = 0; index < list.length; index += 2) headers.append(list[index], list[index], list[index + 1]);
  return headers;
}

/** @param {Feed | undefined} feed @param {() => void} [onEnd] */
function bodyFrom(feed, onEnd = ignore) {
  if (feed === undefined) return new Body("");
  const pull = (controller) => {
    const onChunk = (chunk) => {
      if (chunk !== undefined) return controller.enqueue(chunk);
      onEnd();
      controller.end();
    };
    return chain(feed[0](), onChunk, (cause) => {
      onEnd();
      throw new TypeError("The body could not be read", { cause });
    });
  };
  const cancel = () => {
    onEnd();
    return resolved(feed[1]());
  };
  return new Body(undefined, require("streams/readable.js").ReadableState.ofBytes({ start: ignore, pull, cancel }));
}

/** @param {Body | null} body @returns {import("./body.js").Contents | Reading} */
function bodyForHost(body) {
  const contents = body === null ? "" : body.takeContents();
  if (contents !== undefined) return contents;
  const reader = body.lock();
  const cancel = (reason) => markHandled(reader.stream.cancel(reason));
  const read = () => {
    const promise = newPromise();
    const error = (reason) => reject(promise, reason);
    const chunk = (value) => {
      // The source may use its buffer again, so the host is given one that it can take whole.
      if (bytes.isUint8Array(value)) return resolve(promise, reader.stream.isOfBytes ? value : bytes.concat([value]));
      const reason = notBytes(value);
      error(reason);
      cancel(reason);
    };
    reader.read({ chunk, close: () => resolve(promise), error });
    return promise;
  };
  return { read, cancel };
}

/** @param {HeadersState} headers */
function headersForHost(headers) {
  const list = [];
  each(headers.pairs(), ({ name, value }) => {
    push(list, name);
    push(list, value);
  });
  return list;
}

/** @param {string} url */
function withoutFragment(url) {
  const end = indexOf(url, "#");
  return end < 0 ? url : slice(url, 0, end);
}

/** @param {RequestState} request */
function requestForHost(request) {
  return [request.method, withoutFragment(request.url), headersForHost(request.headers), bodyForHost(request.body)];
}

/** @param {string} method @param {string} url @param {string[]} headers @param {Feed | undefined} feed */
function makeRequest(method, url, headers, feed) {
  const request = new RequestState();
  request.method = method;
  request.url = toRequestUrl(url);
  request.headers = headersFrom(headers);
  if (request.takesNoBody) feed?.[1]();
  else request.body = bodyFrom(feed);
  return wrap(Request, request);
}

/** @param {[status: number, statusText: string, headers: string[], feed: Feed | undefined]} parts @param {() => void} [onEnd] */
function responseFrom(parts, onEnd) {
  const response = new ResponseState(parts[0], parts[1], headersFrom(parts[2]));
  const feed = parts[3];
  if (response.takesNoBody) feed?.[1]();
  else response.body = bodyFrom(feed, onEnd);
  return response;
}

/** @param {unknown} value */
function toRequestState(value) {
  return toState(value, RequestState, "a Request");
}

/** @param {unknown} value */
function readResponse(value) {
  const response = toState(value, ResponseState, "a Response");
  if (response.type === "error") throw new TypeError("The response is a network error");
  return [response.status, headersForHost(response.headers), bodyForHost(response.body)];
}

module.exports = {
  makeRequest,
  readResponse,
  requestForHost,
  responseFrom,
  withoutFragment,
  abortRequest: (request) => toRequestState(request).signal.abort(),
  makeResponse: (parts) => wrap(Response, responseFrom(parts)),
  readRequest: (request) => requestForHost(toRequestState(request)),
};
