'use strict';

const { expose, internal } = require('node:internal/web/idl');
const { Body, extract } = require('./body');
const { Headers, copy, fromRaw, setDefault } = require('./headers');
const { mixInBody } = require('./mixin');
const { parseURL } = require('./urls');
const { byteString, dictionary, inspectAs, tooFew } = require('./webidl');

/**
 * @typedef {object} ResponseState
 * @property {number} status
 * @property {Body | null} body
 * @property {string} [statusText]
 * @property {Headers} [headers] made on first use, from `raw` or the body's type
 * @property {string[]} [raw] the headers, where they cannot be changed
 * @property {string} [type]
 * @property {string} [url]
 * @property {boolean} [redirected]
 * @property {import('./forward').Arrival} [arrival] if it came over the network
 */

/** @type {(status: number) => boolean} */
const hasNoBody = (status) => status === 204 || status === 205 || status === 304;

/** @type {(status: number) => boolean} */
const isRedirect = (status) => (status >= 301 && status <= 303) || status === 307 || status === 308;

function checkStatusText(value) {
  const text = `${value}`;
  if (text !== '' && /[^\t -~\x80-\xff]/.test(byteString(text))) throw new TypeError('Invalid statusText');
  return text;
}

function makeState(body, init) {
  if (init === undefined) return { status: 200, body };
  const { status = 200, statusText, headers } = dictionary(init, 'Response constructor');
  const state = { status: status & 0xffff, body };
  if (state.status < 200 || state.status > 599)
    throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
  if (statusText !== undefined) state.statusText = checkStatusText(statusText);
  if (headers !== undefined) {
    state.headers = new Headers(headers);
    if (body?.type !== undefined) setDefault(state.headers, 'content-type', body.type);
  }
  if (body !== null && hasNoBody(state.status))
    throw new TypeError(`Response constructor: Invalid response status code ${state.status}`);
  return state;
}

/** @type {(body: Body | null) => string[]} */
const impliedHeaders = (body) => (body?.type === undefined ? [] : ['content-type', body.type]);

/** @type {(value: unknown) => ResponseState | undefined} */
let stateOf;

class Response {
  /** @type {ResponseState} */
  #state;

  /**
   * @param {BodyInit | null} [body]
   * @param {ResponseInit} [init]
   */
  constructor(body = null, init = undefined) {
    this.#state = body === internal ? init : makeState(body === null ? null : extract(body), init);
  }

  static error() {
    return new Response(internal, { type: 'error', status: 0, body: null, raw: [] });
  }

  static json(data, init = undefined) {
    if (data === undefined && arguments.length === 0) throw tooFew('Response.json', 1, 0);
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    return new Response(internal, makeState(new Body(text, 'application/json'), init));
  }

  static redirect(url, status = 302) {
    if (arguments.length === 0) throw tooFew('Response.redirect', 1, 0);
    const { href } = parseURL(`${url}`);
    const code = status & 0xffff;
    if (!isRedirect(code)) throw new RangeError(`Invalid status code ${code}`);
    return new Response(internal, { status: code, body: null, raw: ['location', href] });
  }

  get type() {
    return this.#state.type ?? 'default';
  }

  get url() {
    return this.#state.url ?? '';
  }

  get redirected() {
    return this.#state.redirected ?? false;
  }

  get status() {
    return this.#state.status;
  }

  get ok() {
    return this.#state.status >= 200 && this.#state.status <= 299;
  }

  get statusText() {
    return this.#state.statusText ?? '';
  }

  get headers() {
    const state = this.#state;
    state.headers ??= fromRaw(state.raw ?? impliedHeaders(state.body), state.raw !== undefined, state.arrival);
    return state.headers;
  }

  get body() {
    return this.#state.body?.toStream() ?? null;
  }

  get bodyUsed() {
    return this.#state.body?.isUsed ?? false;
  }

  clone() {
    const { body, headers } = this.#state;
    if (body?.isUnusable) throw new TypeError('Response.clone: Body has already been consumed.');
    return new Response(internal, { ...this.#state, headers: headers && copy(headers), body: body?.clone() ?? null });
  }

  static {
    stateOf = (value) => (typeof value === 'object' && value !== null && #state in value ? value.#state : undefined);
    mixInBody(Response, (response) => response.#state.body);
  }
}

const SHOWN = ['status', 'statusText', 'headers', 'body', 'bodyUsed', 'ok', 'redirected', 'type', 'url'];

expose(Response);
for (const name of ['error', 'json', 'redirect']) Object.defineProperty(Response, name, { enumerable: true });
inspectAs(Response, (response, format) => `Response ${format(Object.fromEntries(SHOWN.map((name) => [name, response[name]])))}`);

module.exports = { Response, hasNoBody, impliedHeaders, isRedirect, stateOf };
