'use strict';

// https://websockets.spec.whatwg.org/, with Node's errors and its `headers` option.

const { Blob, bytesOf } = require('node:internal/buffer/blob');
const { isArrayBuffer } = require('node:internal/buffer/bytes');
const { URL } = require('node:internal/url/whatwg');
const { EventTarget, Event, fire } = require('node:internal/web/events');
const { DOMException } = require('node:internal/web/exception');
const { defineConstants, expose } = require('node:internal/web/idl');
const { MessageEvent } = require('node:internal/web/messages');
const { defineHandler } = require('node:internal/web/targets');
const { Buffer } = require('node:buffer');
const { CloseEvent, ErrorEvent, checkArgument } = require('./events');
const { connect } = require('./native');

const [CONNECTING, OPEN, CLOSING, CLOSED] = [0, 1, 2, 3];
const [NORMAL, NO_STATUS, ABNORMAL] = [1000, 1005, 1006];
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

const isList = (value) => Object(value) === value && Symbol.iterator in value;

function toURL(text) {
  const url = URL.parse(text);
  if (!url) throw new DOMException('TypeError: Invalid URL', 'SyntaxError');
  url.protocol = url.protocol.replace(/^http(s?):/, 'ws$1:');
  if (url.protocol !== 'ws:' && url.protocol !== 'wss:') throw new DOMException('expected a ws: or wss: url', 'SyntaxError');
  if (url.href.includes('#')) throw new DOMException('hash', 'SyntaxError');
  return url;
}

function toProtocols(value = []) {
  const protocols = isList(value) ? Array.from(value, (name) => `${name}`) : [`${value}`];
  if (
    new Set(protocols.map((name) => name.toLowerCase())).size < protocols.length ||
    !protocols.every((name) => TOKEN.test(name))
  ) {
    throw new DOMException('Invalid Sec-WebSocket-Protocol value', 'SyntaxError');
  }
  return protocols;
}

/** Rounds as Web IDL's [Clamp] does, with ties to even. */
function toCode(value) {
  const rounded = Math.round(+value) || 0;
  return rounded - value === 0.5 ? rounded - (rounded % 2) : rounded;
}

class WebSocket extends EventTarget {
  #url;
  #connection;
  #state = CONNECTING;
  #protocol = '';
  #extensions = '';
  #binaryType = 'blob';
  #buffered = 0;

  constructor(url, protocols = []) {
    checkArgument(arguments.length, 'WebSocket constructor');
    super();
    const options = Object(protocols) === protocols && !isList(protocols) ? protocols : { protocols };
    this.#url = toURL(`${url}`);
    const offered = toProtocols(options.protocols);
    if (options.dispatcher)
      throw new TypeError("WebSocket's dispatcher option is not supported: the host's Transport makes every request");
    const headers = options.headers ? [...new (require('../fetch/headers').Headers)(options.headers)].flat() : [];
    const { href, origin } = this.#url;
    this.#connection = connect(
      href,
      offered,
      headers,
      (protocol, extensions) => this.#opened(protocol, extensions),
      (data) => this.#received(data, origin),
      (error, code, reason) => (error ? this.#failed({ cause: error }) : this.#closed(code, reason)),
    );
  }

  #opened(protocol, extensions) {
    if (this.#state !== CONNECTING) return;
    this.#state = OPEN;
    this.#protocol = protocol;
    this.#extensions = extensions;
    fire(this, new Event('open'));
  }

  #received(message, origin) {
    if (this.#state !== OPEN) return;
    const data = typeof message === 'string' || this.#binaryType === 'arraybuffer' ? message : new Blob([message]);
    fire(this, new MessageEvent('message', { data, origin }));
  }

  #failed(options) {
    if (this.#state === CLOSED) return;
    this.#state = CLOSED;
    fire(this, new ErrorEvent('error', { error: new TypeError('', options) }));
    fire(this, new CloseEvent('close', { code: ABNORMAL }));
  }

  #closed(code, reason) {
    if (this.#state === CLOSED) return;
    this.#state = CLOSED;
    fire(this, new CloseEvent('close', { wasClean: true, code, reason }));
  }

  close(code = undefined, reason = '') {
    const text = `${reason}`;
    const status = code === undefined ? (text ? NORMAL : NO_STATUS) : toCode(code);
    if (code !== undefined && status !== NORMAL && (status < 3000 || status > 4999))
      throw new DOMException('invalid code', 'InvalidAccessError');
    const size = Buffer.byteLength(text);
    if (size > 123) throw new DOMException(`Reason must be less than 123 bytes; received ${size}`, 'SyntaxError');
    if (this.#state === OPEN) {
      this.#state = CLOSING;
      this.#connection.close(status, text);
    } else if (this.#state === CONNECTING) {
      this.#connection.abort();
      this.#failed();
    }
  }

  send(data) {
    checkArgument(arguments.length, 'WebSocket.send');
    const isBlob = data instanceof Blob;
    const message = isBlob || ArrayBuffer.isView(data) || isArrayBuffer(data) ? data : `${data}`;
    if (this.#state === CONNECTING) throw new DOMException('Sent before connected.', 'InvalidStateError');
    if (this.#state !== OPEN) return;
    const size = this.#connection.send(isBlob ? bytesOf(data) : message, () => {
      this.#buffered -= size;
    });
    this.#buffered += size;
  }

  get readyState() {
    return this.#state;
  }

  get bufferedAmount() {
    return this.#buffered;
  }

  get url() {
    return this.#url.href;
  }

  get extensions() {
    return this.#extensions;
  }

  get protocol() {
    return this.#protocol;
  }

  get binaryType() {
    return this.#binaryType;
  }

  set binaryType(type) {
    this.#binaryType = type === 'arraybuffer' ? type : 'blob';
  }

  [Symbol.for('nodejs.ref')]() {
    this.#connection.reference(true);
  }

  [Symbol.for('nodejs.unref')]() {
    this.#connection.reference(false);
  }
}

for (const type of ['open', 'error', 'close', 'message']) defineHandler(WebSocket, type);
expose(WebSocket);
defineConstants(WebSocket, { CONNECTING, OPEN, CLOSING, CLOSED });

module.exports = { WebSocket };
