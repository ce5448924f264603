'use strict';

// The URLs that need no network.

const { decode, encode } = require('node:internal/buffer/native');
const { parseType } = require('./mediatype');
const { percentDecode } = require('./native');

function decodeBase64(bytes) {
  let text = decode(bytes, 0, Infinity, 'latin1').replace(/[\t\n\f\r ]/g, '');
  if (text.length % 4 === 0) text = text.slice(0, text.endsWith('==') ? -2 : text.endsWith('=') ? -1 : undefined);
  if (text.length % 4 === 1 || /[^A-Za-z0-9+/]/.test(text)) throw new Error('failed to fetch the data URL');
  return new Uint8Array(encode(text, 'base64'));
}

function readData(href) {
  const comma = href.indexOf(',');
  if (comma < 0) throw new Error('failed to fetch the data URL');
  const label = href.slice('data:'.length, comma).trim();
  const text = label.replace(/; *base64$/i, '');
  const type = parseType(text.startsWith(';') ? `text/plain${text}` : text) ?? 'text/plain;charset=US-ASCII';
  const bytes = new Uint8Array(percentDecode(href.slice(comma + 1)));
  return {
    status: 200,
    statusText: 'OK',
    raw: ['content-type', `${type}`],
    content: text === label ? bytes : decodeBase64(bytes),
  };
}

function readBlob(href, { method, headers }) {
  if (href.includes('?')) throw new Error('NetworkError when attempting to fetch resource.');
  const blob = require('node:internal/buffer/objecturls').resolveObjectURL(href);
  if (method !== 'GET' || blob === undefined) throw new Error('invalid method');
  const { size, type } = blob;
  const describe = (content) => ['content-length', `${content.size}`, 'content-type', type];
  if (!headers.has('range')) return { status: 200, statusText: 'OK', raw: describe(blob), content: blob };
  const [, from, to] = /^bytes[\t ]*=[\t ]*(\d*)[\t ]*-[\t ]*(\d*)$/.exec(headers.get('range')) ?? [];
  const first = from ? Number(from) : Math.max(size - to, 0);
  const last = from && to ? Math.min(Number(to), size - 1) : size - 1;
  if (first >= size) throw new Error("Range start is greater than the blob's size.");
  if (!(from || to) || first > last) throw new Error('failed to fetch the data URL');
  const content = blob.slice(first, last + 1);
  const raw = [...describe(content), 'content-range', `bytes ${first}-${last}/${size}`];
  return { status: 206, statusText: 'Partial Content', raw, content };
}

/** @type {(href: string, request: import('./request').RequestState) => { status: number, statusText: string, raw: string[], content: Uint8Array | Blob }} */
exports.readLocal = (href, request) => {
  if (href.startsWith('data:')) return readData(href);
  if (href.startsWith('blob:')) return readBlob(href, request);
  if (href.startsWith('about:')) throw new Error('about scheme is not supported');
  throw new Error(href.startsWith('file:') ? 'not implemented... yet...' : 'unknown scheme');
};
