// Requests. There is no base URL, so each needs a whole one. https://fetch.spec.whatwg.org/#request-class

const { TypeError, urls } = require("natives");
const { includes, uppercase } = require("platform/originals.js");
const idl = require("platform/idl.js");
const { construct, find, interfaces, needs, optional, toByteString, toChoice, toDictionary, toText, unwrap, wrap } = idl;
const { MessageState, addBodyMembers, extractBody } = require("fetch/body.js");
const { HeadersState, toHeaders } = require("fetch/headers.js");
const { isToken } = require("fetch/syntax.js");

const CACHES = ["default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached"];
const CREDENTIALS = ["omit", "same-origin", "include"];
const MODES = ["same-origin", "no-cors", "cors", "navigate"];
const PRIORITIES = ["high", "low", "auto"];
const REDIRECTS = ["follow", "error", "manual"];
const REFERRER_POLICIES = [
  "",
  "no-referrer",
  "no-referrer-when-downgrade",
  "same-origin",
  "origin",
  "strict-origin",
  "origin-when-cross-origin",
  "strict-origin-when-cross-origin",
  "unsafe-url",
];
const COMMON_METHODS = ["DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"];
const FORBIDDEN_METHODS = ["CONNECT", "TRACE", "TRACK"];

/** What a browser would act on. Requests share these, and never change them. */
const USUAL_SETTINGS = {
  referrer: "about:client",
  referrerPolicy: "",
  mode: "cors",
  credentials: "same-origin",
  cache: "default",
  redirect: "follow",
  integrity: "",
  keepalive: false,
};

class RequestState extends MessageState {
  method = "GET";
  url = "";
  settings = USUAL_SETTINGS;
  /** The signal that this one's follows. @type {import("../events/abort.js").SignalState | undefined} */
  leader = undefined;
  #signal;

  get signal() {
    const { SignalState } = require("events/abort.js");
    return (this.#signal ??= this.leader === undefined ? new SignalState() : SignalState.following([this.leader]));
  }

  get takesNoBody() {
    return this.method === "GET" || this.method === "HEAD";
  }

  /** A copy that has no body. */
  outline() {
    const copy = new RequestState();
    copy.method = this.method;
    copy.url = this.url;
    copy.settings = this.settings;
    copy.headers = this.headers.clone();
    copy.leader = this.signal;
    return copy;
  }

  show() {
    return {
      method: this.method,
      url: this.url,
      headers: this.headersObject,
      destination: "",
      ...this.settings,
      isReloadNavigation: false,
      isHistoryNavigation: false,
      signal: this.signal.object,
    };
  }
}

/** @param {string} text */
function toRequestUrl(text) {
  const { href, hasCredentials } = urls.parse(text);
  if (hasCredentials) throw new TypeError("A request's URL cannot have a user name or a password");
  return href;
}

/** @param {unknown} value */
function toMethod(value) {
  const method = toByteString(value);
  if (!isToken(method)) throw new TypeError(`"${describe(method)}" is not a valid HTTP method`);
  const upper = uppercase(method);
  if (includes(FORBIDDEN_METHODS, upper)) throw new TypeError(`The method ${upper} is not supported`);
  return includes(COMMON_METHODS, upper) ? upper : method;
}

/** @param {unknown} value */
function toReferrer(value) {
  const text = `${value}`;
  return text === "" ? text : urls.parse(text).href;
}

/** Reads and converts the members in the standard's order. @param {Record<string, any>} members */
function readInit(members) {
  let isEmpty = true;
  const read = (name, convert, detail) => {
    const value = optional(members[name], convert, detail);
    isEmpty &&= value === undefined;
    return value;
  };
  const nullable = (value, convert) => (value === null ? null : convert(value));
  return {
    body: read("body", nullable, extractBody),
    cache: read("cache", toChoice, CACHES),
    credentials: read("credentials", toChoice, CREDENTIALS),
    duplex: read("duplex", toChoice, ["half"]),
    headers: read("headers", toHeaders),
    integrity: read("integrity", toText),
    keepalive: read("keepalive", (value) => !!value),
    method: read("method", toMethod),
    mode: read("mode", toChoice, MODES),
    priority: read("priority", toChoice, PRIORITIES),
    redirect: read("redirect", toChoice, REDIRECTS),
    referrer: read("referrer", toReferrer),
    referrerPolicy: read("referrerPolicy", toChoice, REFERRER_POLICIES),
    signal: read("signal", nullable, (value) => require("events/abort.js").toSignal(value)),
    window: read("window", nullable, () => {
      throw new TypeError("A request's window can only be null");
    }),
    isEmpty,
  };
}

/** @param {RequestState} request @param {ReturnType<typeof readInit>} init */
function applyInit(request, init) {
  const old = request.settings;
  const settings = {
    referrer: init.referrer ?? USUAL_SETTINGS.referrer,
    referrerPolicy: init.referrerPolicy ?? USUAL_SETTINGS.referrerPolicy,
    mode: init.mode ?? old.mode,
    credentials: init.credentials ?? old.credentials,
    cache: init.cache ?? old.cache,
    redirect: init.redirect ?? old.redirect,
    integrity: init.integrity ?? old.integrity,
    keepalive: init.keepalive ?? old.keepalive,
  };
  request.settings = settings;
  request.method = init.method ?? request.method;
  request.headers = init.headers ?? request.headers;
  if (init.signal !== undefined) request.leader = init.signal ?? undefined;
  if (settings.mode === "navigate") throw new TypeError('A request\'s mode cannot be "navigate"');
  if (settings.cache === "only-if-cached" && settings.mode !== "same-origin") {
    throw new TypeError('The cache "only-if-cached" needs the mode "same-origin"');
  }
  if (settings.mode === "no-cors" && !request.takesNoBody && request.method !== "POST") {
    throw new TypeError(`The mode "no-cors" cannot have the method ${describe(request.method)}`);
  }
}

/** @param {unknown} input @param {unknown} options */
function toRequest(input, options) {
  const original = find(input, RequestState);
  const text = original === undefined ? `${input}` : "";
  const init = readInit(toDictionary(options));
  const request = original?.outline() ?? new RequestState();
  if (original === undefined) request.url = toRequestUrl(text);
  if (!init.isEmpty) applyInit(request, init);
  request.headers ??= new HeadersState();

  const body = init.body?.body ?? original?.body ?? null;
  if (body === null) return request;
  if (request.takesNoBody) throw new TypeError(`A ${request.method} request cannot have a body`);
  if (body.contents === undefined) {
    if (init.body && init.duplex === undefined) throw new TypeError('A body that is a stream needs duplex: "half"');
    if (init.body && request.settings.keepalive) throw new TypeError("A body that is a stream cannot have keepalive");
    if (request.settings.mode === "no-cors") throw new TypeError('A body that is a stream cannot have the mode "no-cors"');
  }
  request.headers.suggestType(init.body?.type);
  request.body = init.body ? body : body.move();
  return request;
}

class Request {
  constructor(input, init = undefined) {
    needs("Request", 1, arguments.length);
    return construct(new.target, Request, toRequest(input, init));
  }

  get method() {
    return unwrap(this, RequestState).method;
  }

  get url() {
    return unwrap(this, RequestState).url;
  }

  get headers() {
    return unwrap(this, RequestState).headersObject;
  }

  get destination() {
    unwrap(this, RequestState);
    return "";
  }

  get referrer() {
    return unwrap(this, RequestState).settings.referrer;
  }

  get referrerPolicy() {
    return unwrap(this, RequestState).settings.referrerPolicy;
  }

  get mode() {
    return unwrap(this, RequestState).settings.mode;
  }

  get credentials() {
    return unwrap(this, RequestState).settings.credentials;
  }

  get cache() {
    return unwrap(this, RequestState).settings.cache;
  }

  get redirect() {
    return unwrap(this, RequestState).settings.redirect;
  }

  get integrity() {
    return unwrap(this, RequestState).settings.integrity;
  }

  get keepalive() {
    return unwrap(this, RequestState).settings.keepalive;
  }

  get isReloadNavigation() {
    unwrap(this, RequestState);
    return false;
  }

  get isHistoryNavigation() {
    unwrap(this, RequestState);
    return false;
  }

  get signal() {
    return unwrap(this, RequestState).signal.object;
  }

  get duplex() {
    unwrap(this, RequestState);
    return "half";
  }

  clone() {
    const request = unwrap(this, RequestState);
    const copy = request.outline();
    copy.body = request.body?.clone() ?? null;
    return wrap(Request, copy);
  }
}

addBodyMembers(Request, RequestState);

module.exports = { ...interfaces({ Request }), RequestState, toRequest, toRequestUrl };
