'use strict';

// The ways to read a body, which Request and Response share.

const { bytesOf, extract, gather } = require('./body');
const { wellFormed } = require('./native');

const typeOf = (owner) => require('./mediatype').typeOf(owner.headers);

function checkUsable(body) {
  if (body?.isUnusable) throw new TypeError('Body is unusable: Body has already been read');
}

function readBytes(body) {
  if (body === null) return new Uint8Array(0);
  checkUsable(body);
  return body.content === undefined ? gather(body.take()) : bytesOf(body.take());
}

async function readText(body) {
  checkUsable(body);
  const text =
    typeof body?.content === 'string'
      ? wellFormed(body.take())
      : require('node:internal/buffer/native').decode(await readBytes(body), 0, Infinity, 'utf8');
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

/** @type {(Class: Function, bodyOf: (instance: object) => import('./body').Body | null) => void} */
exports.mixInBody = ({ prototype }, bodyOf) => {
  Object.assign(prototype, {
    async blob() {
      const { Blob } = require('node:internal/buffer/blob');
      return new Blob([await readBytes(bodyOf(this))], { type: typeOf(this)?.toString() });
    },
    async arrayBuffer() {
      return (await readBytes(bodyOf(this))).buffer;
    },
    async text() {
      return await readText(bodyOf(this));
    },
    async json() {
      return JSON.parse(await readText(bodyOf(this)));
    },
    async formData() {
      return require('./forms').decodeForm(await readBytes(bodyOf(this)), typeOf(this));
    },
    async bytes() {
      return await readBytes(bodyOf(this));
    },
    textStream() {
      const { TextDecoderStream } = require('node:internal/stream/web');
      const body = bodyOf(this) ?? extract('');
      checkUsable(body);
      return body.toStream().pipeThrough(new TextDecoderStream());
    },
  });
};
