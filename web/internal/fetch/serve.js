'use strict';

// Answers an Exchange with a function from Request to Response.

const { internal } = require('node:internal/web/idl');
const { Body, extract, ignore, pump } = require('./body');
const { Feed } = require('./feed');
const { fromRaw, isFetched, toRaw } = require('./headers');
const { DEFAULTS } = require('./options');
const { Request } = require('./request');
const { impliedHeaders, stateOf } = require('./response');
const { urlOfExchange } = require('./urls');
const { describe } = require('./webidl');

const PLAIN_TEXT = ['content-type', 'text/plain; charset=utf-8'];

/** Takes in a Response of another make, such as a package's own class. */
function adopt(response) {
  if (typeof response?.arrayBuffer !== 'function' || !Number.isInteger(response.status) || !response.headers) {
    const message = `The fetch handler must return a Response. Received ${describe(response)}`;
    throw require('node:internal/errors').coded(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  const { status, headers, body } = response;
  return { status, raw: [...headers].flat(), body: body ? extract(body) : null };
}

function headersOf(state) {
  const { headers, body } = state;
  const raw = state.raw ?? (headers === undefined ? impliedHeaders(body) : toRaw(headers));
  const isForwarded = state.arrival !== undefined || body?.arrival !== undefined || (headers !== undefined && isFetched(headers));
  return isForwarded ? require('./forward').withoutStale(raw, state) : raw;
}

/** One request in progress. It is also the RequestState, whose parts are made when they are first read. */
class Visit {
  #exchange;
  #report;
  #url;
  #headers;
  #controller;
  #reader;
  #hasLeft;

  constructor(exchange, report) {
    const { method } = exchange;
    const source = method === 'GET' || method === 'HEAD' ? null : exchange.body;
    this.#exchange = exchange;
    this.#report = report;
    this.method = method;
    this.body = source ? new Body(undefined, undefined, new Feed(source)) : null;
  }

  get options() {
    return DEFAULTS;
  }

  get url() {
    this.#url ??= urlOfExchange(this.#exchange);
    if (this.#url === null) throw new TypeError("Failed to parse URL from the request's Host and target");
    return this.#url;
  }

  get headers() {
    this.#headers ??= fromRaw(this.#exchange.headers);
    return this.#headers;
  }

  get signal() {
    this.#controller ??= new (require('node:internal/web/abort').AbortController)();
    if (this.#hasLeft) this.#controller.abort();
    return this.#controller.signal;
  }

  leave() {
    this.#hasLeft = true;
    this.#controller?.abort();
    this.#reader?.cancel(this.signal.reason).catch(this.#report);
  }

  answer(response) {
    try {
      this.#send(stateOf(response) ?? adopt(response));
    } catch (error) {
      this.fail(error);
    }
  }

  #send(state) {
    const { status, body } = state;
    if (status === 0) throw new TypeError('The fetch handler returned Response.error()');
    if (body?.isUnusable) throw new TypeError('The fetch handler returned a Response whose body has already been read');
    const headers = headersOf(state);
    const content = body === null ? null : body.take();
    if (content === null || typeof content === 'string' || ArrayBuffer.isView(content)) {
      this.#exchange.send(status, headers, content);
    } else if (body.content !== undefined) {
      content
        .bytes()
        .then((bytes) => this.#exchange.send(status, headers, bytes))
        .catch((error) => this.fail(error));
    } else {
      this.#stream(status, headers, content);
    }
  }

  #stream(status, headers, reader) {
    this.#reader = reader;
    if (this.#hasLeft) return this.leave();
    const sink = this.#exchange.begin(status, headers);
    if (this.method === 'HEAD') {
      reader.cancel().catch(this.#report);
      return sink.end(null, [], ignore);
    }
    pump(reader, sink).catch((error) => {
      sink.abort();
      reader.cancel(error).catch(ignore);
      if (!this.#hasLeft) this.#report(error);
    });
  }

  fail(error) {
    this.#reader?.cancel(error).catch(ignore);
    if (this.#url === null) return this.#exchange.send(400, PLAIN_TEXT, 'Bad Request\n');
    // Giving up on a client that has left is no fault.
    if (!this.#hasLeft || error !== this.signal.reason) this.#report(error);
    this.#exchange.send(500, PLAIN_TEXT, 'Internal Server Error\n');
  }
}

/**
 * @param {(request: Request) => Response | Promise<Response>} handle
 * @param {import('../wire/types').Exchange} exchange
 * @param {(error: unknown) => void} report hears of what the client is not shown
 */
exports.serve = (handle, exchange, report) => {
  const visit = new Visit(exchange, report);
  let result;
  try {
    result = handle(new Request(internal, visit));
  } catch (error) {
    return visit.fail(error);
  }
  const isPending = typeof result?.then === 'function';
  if (isPending || typeof stateOf(result)?.body?.content !== 'string') exchange.onLeave(() => visit.leave());
  if (!isPending) return visit.answer(result);
  result.then(
    (response) => visit.answer(response),
    (error) => visit.fail(error),
  );
};
