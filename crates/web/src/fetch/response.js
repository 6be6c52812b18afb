// Responses. https://fetch.spec.whatwg.org/#response-class

const { RangeError, TypeError, originals, urls } = require("natives");
const { includes } = require("platform/originals.js");
const idl = require("platform/idl.js");
const { construct, interfaces, needs, optional, toByteString, toDictionary, unwrap, wrap } = idl;
const { Body, MessageState, addBodyMembers, extractBody } = require("fetch/body.js");
const { HeadersState, toHeaders } = require("fetch/headers.js");
const { isPrintable } = require("fetch/syntax.js");

const EMPTY_STATUSES = [101, 103, 204, 205, 304];
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

class ResponseState extends MessageState {
  status;
  statusText;
  type = "default";
  url = "";
  isRedirected = false;

  /** @param {number} status @param {string} statusText @param {HeadersState} headers */
  constructor(status, statusText, headers) {
    super();
    this.status = status;
    this.statusText = statusText;
    this.headers = headers;
  }

  get isOk() {
    return this.status >= 200 && this.status <= 299;
  }

  get takesNoBody() {
    return includes(EMPTY_STATUSES, this.status);
  }

  get isRedirect() {
    return includes(REDIRECT_STATUSES, this.status);
  }

  show() {
    return {
      status: this.status,
      statusText: this.statusText,
      headers: this.headersObject,
      body: this.body?.stream.object ?? null,
      bodyUsed: this.body?.isUsed ?? false,
      ok: this.isOk,
      redirected: this.isRedirected,
      type: this.type,
      url: this.url,
    };
  }
}

/** An `unsigned short`. @param {any} value */
function toStatus(value) {
  return +value & 0xffff;
}

/** @param {ReturnType<typeof extractBody> | undefined} content @param {unknown} init */
function toResponse(content, init) {
  const members = toDictionary(init);
  const headers = optional(members.headers, toHeaders) ?? new HeadersState();
  const status = optional(members.status, toStatus) ?? 200;
  const statusText = optional(members.statusText, toByteString) ?? "";
  if (status < 200 || status > 599) throw new RangeError(`A status must be from 200 to 599, and is ${status}`);
  if (!isPrintable(statusText)) throw new TypeError("A status text cannot have control characters");
  const response = new ResponseState(status, statusText, headers);
  if (content === undefined) return response;
  if (response.takesNoBody) throw new TypeError(`A response with the status ${status} cannot have a body`);
  response.body = content.body;
  headers.suggestType(content.type);
  return response;
}

class Response {
  constructor(body = null, init = undefined) {
    return construct(new.target, Response, toResponse(body === null ? undefined : extractBody(body), init));
  }

  static error() {
    const response = new ResponseState(0, "", new HeadersState());
    response.type = "error";
    response.headers.isImmutable = true;
    return wrap(Response, response);
  }

  static redirect(url, status = 302) {
    needs("redirect", 1, arguments.length);
    const text = `${url}`;
    const response = new ResponseState(toStatus(status), "", new HeadersState());
    response.headers.set("location", "location", urls.parse(text).href);
    response.headers.isImmutable = true;
    if (!response.isRedirect) throw new RangeError(`The status ${response.status} is not that of a redirect`);
    return wrap(Response, response);
  }

  static json(data, init = undefined) {
    const text = originals.JSON.stringify(data);
    if (text === undefined) throw new TypeError(`${describe(data)} cannot be written as JSON`);
    return wrap(Response, toResponse({ body: new Body(text), type: "application/json" }, init));
  }

  get type() {
    return unwrap(this, ResponseState).type;
  }

  get url() {
    return unwrap(this, ResponseState).url;
  }

  get redirected() {
    return unwrap(this, ResponseState).isRedirected;
  }

  get status() {
    return unwrap(this, ResponseState).status;
  }

  get ok() {
    return unwrap(this, ResponseState).isOk;
  }

  get statusText() {
    return unwrap(this, ResponseState).statusText;
  }

  get headers() {
    return unwrap(this, ResponseState).headersObject;
  }

  clone() {
    const response = unwrap(this, ResponseState);
    const copy = new ResponseState(response.status, response.statusText, response.headers.clone());
    copy.body = response.body?.clone() ?? null;
    copy.type = response.type;
    copy.url = response.url;
    copy.isRedirected = response.isRedirected;
    return wrap(Response, copy);
  }
}

addBodyMembers(Response, ResponseState);

module.exports = { ...interfaces({ Response }), ResponseState };
