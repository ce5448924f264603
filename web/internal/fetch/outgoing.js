'use strict';

// What fetch adds to a request, and what it refuses to send.

const { named, wrongLength } = require('./causes');
const { copy, setDefault, toRaw } = require('./headers');
const { toURL } = require('./urls');

// The Fetch standard blocks the ports of other protocols.
const BAD_PORTS = new Set(
  `0 1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104 109 110 111 113 115 117 119 123 135 137 139 143
  161 179 389 427 465 512 513 514 515 526 530 531 532 540 548 554 556 563 587 601 636 989 990 993 995 1719 1720 1723 2049 3659 4045
  4190 5060 5061 6000 6566 6665 6666 6667 6668 6669 6679 6697 10080`.split(/\s+/),
);
const CONDITIONS = ['if-modified-since', 'if-none-match', 'if-unmodified-since', 'if-match', 'if-range'];

const invalid = (header) => named('InvalidArgumentError', 'UND_ERR_INVALID_ARG', `invalid ${header} header`);

function checkHeaders(headers, length) {
  for (const name of ['transfer-encoding', 'keep-alive', 'upgrade']) {
    if (headers.has(name)) throw invalid(name);
  }
  if (headers.has('expect')) throw named('NotSupportedError', 'UND_ERR_NOT_SUPPORTED', 'expect header not supported');
  if (headers.has('connection') && !/^[\w-]+(\s*,\s*[\w-]+)*$/.test(headers.get('connection'))) throw invalid('connection');
  const stated = headers.get('content-length');
  if (stated === null) return;
  if (!/^\d+$/.test(stated)) throw invalid('content-length');
  if (length !== undefined && Number(stated) !== length) throw wrongLength();
}

function refererFor(url, { referrer, referrerPolicy }) {
  if (!referrer.startsWith('http')) return undefined;
  const from = Object.assign(toURL(referrer), { username: '', password: '', hash: '' });
  const origin = `${from.origin}/`;
  const full = from.href.length > 4096 ? origin : from.href;
  const isSame = from.origin === url.origin;
  const isDowngrade =
    from.protocol === 'https:' && url.protocol !== 'https:' && !/^(localhost|127(\.\d+){3}|\[::1])$/.test(url.hostname);
  const strict = isDowngrade ? undefined : origin;
  return {
    'no-referrer-when-downgrade': isDowngrade ? undefined : full,
    'same-origin': isSame ? full : undefined,
    origin,
    'strict-origin': strict,
    'origin-when-cross-origin': isSame ? full : origin,
    'strict-origin-when-cross-origin': isSame ? full : strict,
    'unsafe-url': full,
  }[referrerPolicy || 'strict-origin-when-cross-origin'];
}

/** @type {(url: URL, request: import('./request').RequestState, body: Uint8Array | 'stream' | null) => string[]} */
exports.headersToSend = (url, { headers: given, options }, body) => {
  if (BAD_PORTS.has(url.port)) throw new Error('bad port');
  checkHeaders(given, body === 'stream' ? undefined : body?.length);
  const headers = copy(given);
  const referer = refererFor(url, options);
  const cache = options.cache === 'default' && CONDITIONS.some((name) => given.has(name)) ? 'no-store' : options.cache;
  headers.delete('host');
  if (body !== 'stream') headers.delete('content-length');
  setDefault(headers, 'connection', 'keep-alive');
  setDefault(headers, 'accept', '*/*');
  setDefault(headers, 'accept-language', '*');
  if (referer !== undefined) setDefault(headers, 'referer', referer);
  headers.set('sec-fetch-mode', options.mode);
  setDefault(headers, 'user-agent', 'node');
  if (cache === 'no-cache') setDefault(headers, 'cache-control', 'max-age=0');
  if (cache === 'no-store' || cache === 'reload') {
    setDefault(headers, 'pragma', 'no-cache');
    setDefault(headers, 'cache-control', 'no-cache');
  }
  if (given.has('range')) headers.append('accept-encoding', 'identity');
  setDefault(headers, 'accept-encoding', url.protocol === 'https:' ? 'br, gzip, deflate, zstd' : 'gzip, deflate');
  return toRaw(headers);
};
