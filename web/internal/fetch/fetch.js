'use strict';

const { internal } = require('node:internal/web/idl');
const { Body, bytesOf, gather, ignore, pump } = require('./body');
const { causeOf } = require('./causes');
const { Feed } = require('./feed');
const { redirectLimit } = require('./native');
const { headersToSend } = require('./outgoing');
const { makeState } = require('./request');
const { Response, hasNoBody, isRedirect } = require('./response');
const { toURL, withoutFragment } = require('./urls');

const BODY_HEADERS = ['content-encoding', 'content-language', 'content-location', 'content-type', 'content-length'];
const CREDENTIALS = ['authorization', 'proxy-authorization', 'cookie'];

const isHTTP = ({ protocol }) => protocol === 'http:' || protocol === 'https:';

function findHeader(raw, name) {
  for (let index = 0; index < raw.length; index += 2) {
    if (raw[index] === name) return raw[index + 1];
  }
}

const statedLength = ({ headers }) => Number(headers.get('content-length') ?? Number.NaN);

/** A transport sends a request of length zero without a look at its stream, and would have an answer before a chunk came. */
async function drainEmpty(reader, signal) {
  const cancel = () => reader.cancel(signal?.reason).catch(ignore);
  signal?.addEventListener('abort', cancel);
  try {
    await pump(reader, { end: ignore }, 0);
    return null;
  } finally {
    signal?.removeEventListener('abort', cancel);
    cancel();
  }
}

/** Makes one request. The payload is bytes, a reader or null. */
function exchange(url, request, payload) {
  const { method, signal } = request;
  const body = payload === null || ArrayBuffer.isView(payload) ? payload : 'stream';
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw signal.reason;
    const outgoing = { method, url: withoutFragment(url.href), headers: headersToSend(url, request, body), body, decode: true };
    // The upload may outlast the response's head, and the signal must be heard until both are done.
    let pending = body === 'stream' ? 2 : 1;
    const finishOne = () => {
      if (--pending === 0) signal?.removeEventListener('abort', onAbort);
    };
    const fail = (error) => {
      signal?.removeEventListener('abort', onAbort);
      if (body === 'stream') payload.cancel(error).catch(ignore);
      reject(error);
    };
    const onAbort = () => {
      call.abort();
      fail(signal.reason);
    };
    let isAnswered = false;
    const call = require('../client/native').send(outgoing, (error, incoming) => {
      if (error) return fail(causeOf(error));
      isAnswered = true;
      finishOne();
      resolve(incoming);
    });
    signal?.addEventListener('abort', onAbort);
    if (body !== 'stream') return;
    pump(payload, call.body, statedLength(request)).then(finishOne, (error) => {
      // Aborting the call would leave a read of the response waiting for ever.
      if (isAnswered) call.body.abort();
      else call.abort();
      fail(error);
    });
  });
}

/** Changes the request as a redirect demands, and returns where it goes next. */
function redirect(request, from, status, location) {
  const { Buffer } = require('node:buffer');
  const to = toURL(Buffer.from(location, 'latin1').toString(), from.href);
  const isCrossOrigin = to.origin !== from.origin;
  const { method, headers, body, options } = request;
  if (!isHTTP(to)) throw new Error('URL scheme must be a HTTP(S) scheme');
  if (to.username || to.password) throw new Error('cross origin not allowed for request mode "cors"');
  if (isCrossOrigin && options.mode === 'same-origin') throw new Error('request mode cannot be "same-origin" across origins');
  if (status !== 303 && body !== null && body.content === undefined)
    throw new Error('a streamed body cannot be sent again after a redirect');
  if (status === 303 ? method !== 'GET' && method !== 'HEAD' : status < 303 && method === 'POST') {
    Object.assign(request, { method: 'GET', body: null });
    for (const name of BODY_HEADERS) headers.delete(name);
  }
  if (isCrossOrigin) for (const name of CREDENTIALS) headers.delete(name);
  return to;
}

function responseOf({ status, statusText, headers: raw, body: source }, { method, signal }) {
  if (method === 'HEAD' || hasNoBody(status)) {
    source?.cancel();
    return { status, statusText, raw, body: null, arrival: { hasBody: false, isDecoded: false } };
  }
  const body = source ? new Body(undefined, undefined, new Feed(source, signal)) : new Body('');
  const isDecoded = /^((x-gzip|gzip|deflate|br|zstd)[\s,]*)+$/i.test(findHeader(raw, 'Content-Encoding') ?? '');
  body.arrival = { hasBody: true, isDecoded };
  return { status, statusText, raw, body, arrival: body.arrival };
}

async function overNetwork(start, request) {
  const { options, signal } = request;
  if (options.dispatcher) throw require('node:internal/errors').notSupported("fetch's dispatcher option");
  let payload = request.body?.take() ?? null;
  if (request.body?.content === undefined && payload !== null && statedLength(request) === 0)
    payload = await drainEmpty(payload, signal);
  if (request.body?.content !== undefined && !ArrayBuffer.isView(payload)) payload = await bytesOf(payload);
  for (let url = start, hops = 0; ; hops++) {
    const incoming = await exchange(url, request, request.body === null ? null : payload);
    if (signal?.aborted) throw signal.reason;
    if (incoming.status === 407) {
      incoming.body?.cancel();
      throw new Error('proxy authentication required');
    }
    const location = findHeader(incoming.headers, 'Location');
    if (
      !isRedirect(incoming.status) ||
      options.redirect === 'manual' ||
      (location === undefined && options.redirect === 'follow')
    ) {
      const type = url.origin !== start.origin && options.mode === 'cors' ? 'cors' : 'basic';
      return Object.assign(responseOf(incoming, request), { type, url: withoutFragment(url.href), redirected: hops > 0 });
    }
    incoming.body?.cancel();
    if (options.redirect === 'error') throw new Error('unexpected redirect');
    if (hops >= redirectLimit()) throw new Error('redirect count exceeded');
    url = redirect(request, url, incoming.status, location);
  }
}

function locally(url, request) {
  const href = withoutFragment(url.href);
  const { content, ...head } = require('./local').readLocal(href, request);
  return { ...head, type: 'basic', url: href, body: request.method === 'HEAD' ? null : new Body(content) };
}

async function verify(response, integrity) {
  const { body } = response;
  if (body === null) throw new Error('integrity cannot be checked without a body');
  const bytes = await (body.content === undefined ? gather(body.take()) : bytesOf(body.content));
  require('./integrity').checkIntegrity(bytes, integrity);
  response.body = new Body(bytes).from(body.arrival);
}

/** @type {(input: Request | URL | string, init?: RequestInit) => Promise<Response>} */
async function fetch(input, init = undefined) {
  const request = makeState(input, init);
  const { signal, body, options } = request;
  try {
    if (signal?.aborted) throw signal.reason;
    const url = toURL(request.url);
    const response = await (isHTTP(url) ? overNetwork(url, request) : locally(url, request));
    if (options.integrity) await verify(response, options.integrity);
    if (signal?.aborted) throw signal.reason;
    return new Response(internal, response);
  } catch (cause) {
    if (body?.stream?.locked === false) body.stream.cancel(cause).catch(ignore);
    if (!signal?.aborted) throw new TypeError('fetch failed', { cause });
    // A polyfill's signal may have no reason.
    throw signal.reason === undefined ? require('node:internal/web/abort').AbortSignal.abort().reason : signal.reason;
  }
}

module.exports = { fetch };
