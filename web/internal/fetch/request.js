'use strict';

const { expose, internal } = require('node:internal/web/idl');
const { extract } = require('./body');
const { Headers, copy, setDefault } = require('./headers');
const { mixInBody } = require('./mixin');
const { checkMethod, mergeOptions, DEFAULTS } = require('./options');
const { parseURL } = require('./urls');
const { dictionary, inspectAs, notInstance, tooFew } = require('./webidl');

/**
 * @typedef {object} RequestState
 * @property {string} method
 * @property {string} url
 * @property {Headers} headers
 * @property {import('./body').Body | null} body
 * @property {typeof DEFAULTS} options
 * @property {AbortSignal | undefined} signal the one that the request's own follows
 */

function checkURL(text) {
  const url = parseURL(text);
  if (url.username || url.password) {
    throw new TypeError(`Request cannot be constructed from a URL that includes credentials: ${text}`);
  }
  return url.href;
}

function checkSignal(signal) {
  if (signal === null) return undefined;
  if (typeof signal.aborted === 'boolean' && typeof signal.addEventListener === 'function') return signal;
  throw notInstance('RequestInit', 'signal', signal, 'AbortSignal');
}

function follow(signal) {
  const { AbortController, AbortSignal } = require('node:internal/web/abort');
  if (signal instanceof AbortSignal) return AbortSignal.any([signal]);
  const controller = new AbortController();
  if (signal?.aborted) controller.abort(signal.reason);
  else signal?.addEventListener('abort', () => controller.abort(signal.reason), { once: true });
  return controller.signal;
}

function chooseBody(init, inherited, { method, options, headers }) {
  const given = init.body ?? null;
  if (given === null && inherited === null) return null;
  if (method === 'GET' || method === 'HEAD') throw new TypeError('Request with GET/HEAD method cannot have body.');
  const body = given === null ? inherited : extract(given);
  if (body.content === undefined) {
    if (given !== null && options.keepalive) throw new TypeError('keepalive');
    if (given !== null && init.duplex === undefined)
      throw new TypeError('RequestInit: duplex option is required when sending a body.');
    if (options.mode === 'no-cors')
      throw new TypeError('If request is made from ReadableStream, mode should be "same-origin" or "cors"');
  }
  if (given !== null) {
    if (body.type !== undefined) setDefault(headers, 'content-type', body.type);
    return body;
  }
  if (body.isUnusable) throw new TypeError('Cannot construct a Request with a Request object that has already been used.');
  return body.move();
}

/** @type {(input: Request | URL | string, init?: RequestInit) => RequestState} */
function makeState(input, given) {
  const init = dictionary(given, 'Request constructor');
  const base = stateOf(input) ?? { method: 'GET', url: checkURL(`${input}`), options: DEFAULTS, body: null };
  const options = mergeOptions(base.options, init);
  const method = init.method === undefined ? base.method : checkMethod(init.method);
  if (options.mode === 'no-cors' && !['GET', 'HEAD', 'POST'].includes(method)) {
    throw new TypeError(`'${method} is unsupported in no-cors mode.`);
  }
  const signal = init.signal === undefined ? base.signal : checkSignal(init.signal);
  const headers = new Headers(init.headers === undefined ? base.headers : init.headers);
  const state = { method, url: base.url, options, signal, headers, body: null };
  state.body = chooseBody(init, base.body, state);
  return state;
}

/** @type {(value: unknown) => RequestState | undefined} */
let stateOf;

class Request {
  /** @type {RequestState} */
  #state;
  #signal;

  /**
   * @param {Request | URL | string} input
   * @param {RequestInit} [init]
   */
  constructor(input, init = undefined) {
    if (input === undefined && arguments.length === 0) throw tooFew('Request constructor', 1, 0);
    this.#state = input === internal ? init : makeState(input, init);
  }

  get method() {
    return this.#state.method;
  }

  get url() {
    return this.#state.url;
  }

  get headers() {
    return this.#state.headers;
  }

  get destination() {
    return '';
  }

  get referrer() {
    return this.#state.options.referrer;
  }

  get referrerPolicy() {
    return this.#state.options.referrerPolicy;
  }

  get mode() {
    return this.#state.options.mode;
  }

  get credentials() {
    return this.#state.options.credentials;
  }

  get cache() {
    return this.#state.options.cache;
  }

  get redirect() {
    return this.#state.options.redirect;
  }

  get integrity() {
    return this.#state.options.integrity;
  }

  get keepalive() {
    return this.#state.options.keepalive;
  }

  get isReloadNavigation() {
    return false;
  }

  get isHistoryNavigation() {
    return false;
  }

  get signal() {
    this.#signal ??= follow(this.#state.signal);
    return this.#signal;
  }

  get body() {
    return this.#state.body?.toStream() ?? null;
  }

  get bodyUsed() {
    return this.#state.body?.isUsed ?? false;
  }

  get duplex() {
    return 'half';
  }

  clone() {
    const { method, url, options, signal, headers, body } = this.#state;
    if (body?.isUnusable) throw new TypeError('unusable');
    return new Request(internal, { method, url, options, signal, headers: copy(headers), body: body?.clone() ?? null });
  }

  static {
    stateOf = (value) => (typeof value === 'object' && value !== null && #state in value ? value.#state : undefined);
    mixInBody(Request, (request) => request.#state.body);
  }
}

const SHOWN = [
  'method',
  'url',
  'headers',
  'destination',
  ...Object.keys(DEFAULTS),
  'isReloadNavigation',
  'isHistoryNavigation',
  'signal',
];

expose(Request);
inspectAs(Request, (request, format) => `Request ${format(Object.fromEntries(SHOWN.map((name) => [name, request[name]])))}`);

module.exports = { Request, makeState };
