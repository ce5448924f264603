'use strict';

const { Buffer } = require('../buffer');
const { asBuffer } = require('./chunks');

/** @typedef {AsyncIterable<string | Uint8Array>} Source */

async function collect(source) {
  const chunks = [];
  for await (const chunk of source) chunks.push(chunk);
  return chunks;
}

/** @type {(source: Source) => Promise<Buffer>} */
async function buffer(source) {
  const toBuffer = (chunk) => asBuffer(chunk) ?? Buffer.from(chunk instanceof ArrayBuffer ? chunk : String(chunk));
  return Buffer.concat((await collect(source)).map(toBuffer));
}

/** @type {(source: Source) => Promise<Uint8Array>} */
async function bytes(source) {
  return new Uint8Array(await buffer(source));
}

/** @type {(source: Source) => Promise<ArrayBuffer>} */
async function arrayBuffer(source) {
  return (await bytes(source)).buffer;
}

/** @type {(source: Source) => Promise<Blob>} */
async function blob(source) {
  return new (require('../buffer/blob').Blob)(await collect(source));
}

/** @type {(source: Source) => Promise<string>} */
async function text(source) {
  const decoder = new (require('../buffer/text').TextDecoder)();
  const parts = [];
  for await (const chunk of source) parts.push(typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true }));
  return parts.join('') + decoder.decode();
}

/** @type {(source: Source) => Promise<unknown>} */
async function json(source) {
  return JSON.parse(await text(source));
}

module.exports = { arrayBuffer, blob, buffer, bytes, text, json };
