// `fetch`, over a function of the host's that makes one exchange. Each redirect is another, so the host sees every
// URL. https://fetch.spec.whatwg.org/#fetch-method

const { TypeError, urls } = require("natives");
const { each } = require("platform/originals.js");
const { ignore, markHandled, newPromise, promising, reject, resolve, upon } = require("platform/promises.js");
const { wrap } = require("platform/idl.js");
const { Body } = require("fetch/body.js");
const { requestForHost, responseFrom, withoutFragment } = require("fetch/host.js");
const { toRequest, toRequestUrl } = require("fetch/request.js");
const { Response } = require("fetch/response.js");

/** It gives a promise of the parts for `responseFrom`, and the way to give up. @typedef {(request: unknown[]) => [Promise<any[]>, () => void]} Exchange */

const MAX_REDIRECTS = 20;
const BODY_HEADERS = ["content-encoding", "content-language", "content-length", "content-location", "content-type"];
const PRIVATE_HEADERS = ["authorization", "cookie", "host", "proxy-authorization"];

class Fetch {
  promise = newPromise();
  #redirects = 0;
  #unwatch = ignore;
  #exchange;
  #request;

  /** @param {Exchange} exchange @param {import("./request.js").RequestState} request */
  constructor(exchange, request) {
    this.#exchange = exchange;
    this.#request = request;
  }

  /** Does a step, whose failure is a network error. @param {() => void} step */
  attempt(step) {
    try {
      step();
    } catch (cause) {
      this.#fail(cause);
    }
  }

  /** @param {unknown} cause */
  #fail(cause) {
    this.#unwatch();
    reject(this.promise, new TypeError("fetch failed", { cause }));
  }

  /** Replaces what an abort does. @param {(reason: unknown) => void} stop */
  #onAbort(stop) {
    const signal = this.#request.leader;
    this.#unwatch();
    this.#unwatch = signal?.watch(() => stop(signal.reason)) ?? ignore;
  }

  send() {
    const { scheme } = urls.parse(this.#request.url);
    if (scheme !== "http" && scheme !== "https") throw new TypeError(`The scheme ${describe(scheme)} is not supported`);
    if (this.#request.settings.integrity !== "") throw new TypeError("The option integrity is not supported");
    const started = this.#exchange(requestForHost(this.#request));
    this.#onAbort((reason) => {
      reject(this.promise, reason);
      started[1]();
    });
    upon(started[0], (parts) => this.attempt(() => this.#receive(parts)), (cause) => this.#fail(cause));
  }

  /** @param {any[]} parts */
  #receive(parts) {
    const request = this.#request;
    const feed = parts[3];
    const response = responseFrom(parts, () => this.#unwatch());
    const redirect = response.isRedirect ? request.settings.redirect : "manual";
    const location = redirect === "follow" ? response.headers.get("location") : null;
    if (request.leader?.isAborted || request.method === "HEAD" || redirect === "error" || location !== null) {
      feed?.[1]();
      response.body = null;
    }
    if (request.leader?.isAborted) return;
    if (redirect === "error") throw new TypeError("The response is a redirect");
    if (location !== null) return this.#follow(response.status, location);
    response.type = "basic";
    response.url = withoutFragment(request.url);
    response.isRedirected = this.#redirects > 0;
    response.headers.isImmutable = true;
    this.#unwatch();
    if (response.body !== null && feed !== undefined) {
      const { controller } = response.body.stream;
      this.#onAbort((reason) => {
        controller.error(reason);
        feed[1]();
      });
    }
    resolve(this.promise, wrap(Response, response));
  }

  /** https://fetch.spec.whatwg.org/#http-redirect-fetch @param {number} status @param {string} location */
  #follow(status, location) {
    const request = this.#request;
    if (++this.#redirects > MAX_REDIRECTS) throw new TypeError("There were too many redirects");
    const url = toRequestUrl(urls.parse(location, request.url).href);
    if (status === 303 ? !request.takesNoBody : status < 303 && request.method === "POST") {
      request.method = "GET";
      request.body = null;
      each(BODY_HEADERS, (key) => request.headers.delete(key));
    } else if (request.body !== null) {
      if (request.body.contents === undefined) throw new TypeError("A body that is a stream cannot be sent again");
      request.body = new Body(request.body.contents);
    }
    if (urls.originOf(url) !== urls.originOf(request.url)) each(PRIVATE_HEADERS, (key) => request.headers.delete(key));
    request.url = url;
    this.send();
  }
}

/** @param {Exchange} exchange @param {unknown} input @param {unknown} init */
function fetch(exchange, input, init) {
  return promising(() => {
    const request = toRequest(input, init);
    if (request.leader?.isAborted) {
      if (request.body !== null) markHandled(request.body.stream.cancel(request.leader.reason));
      throw request.leader.reason;
    }
    const running = new Fetch(exchange, request);
    running.attempt(() => running.send());
    return running.promise;
  });
}

module.exports = { fetch };
