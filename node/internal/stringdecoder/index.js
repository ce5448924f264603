'use strict';

const { checkEncoding } = require('../buffer/bytes');
const { decode } = require('../buffer/native');
const { coded, invalidArgType } = require('../errors');

const STATE = Symbol('state');

// Each returns how many bytes at the end belong to an unfinished unit, and that unit's full size.
const unfinished = {
  utf8(bytes, start) {
    for (let held = 1, at = bytes.length - 1; held <= 3 && at >= start; held++, at--) {
      const byte = bytes[at];
      if ((byte & 0xc0) === 0x80) continue;
      const size = byte < 0xc0 || byte >= 0xf8 ? 0 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
      return held < size ? { held, size } : undefined;
    }
  },
  utf16le(bytes, start) {
    if ((bytes.length - start) % 2) return { held: 1, size: 2 };
    if (bytes.length > start && (bytes[bytes.length - 1] & 0xfc) === 0xd8) return { held: 2, size: 4 };
  },
  base64(bytes, start) {
    const held = (bytes.length - start) % 3;
    if (held) return { held, size: 3 };
  },
};
unfinished.base64url = unfinished.base64;

/** @param {string} [encoding] */
function StringDecoder(encoding) {
  this.encoding = checkEncoding(encoding === null || encoding === '' ? undefined : encoding);
  this[STATE] = { encoding: this.encoding, bytes: new Uint8Array(4), held: 0, size: 0 };
}

function stateOf(decoder) {
  if (!decoder?.[STATE]) throw coded(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type StringDecoder');
  return decoder[STATE];
}

function release(state) {
  const text = decode(state.bytes, 0, state.held, state.encoding);
  state.held = state.size = 0;
  return text;
}

StringDecoder.prototype.write = function write(chunk) {
  if (typeof chunk === 'string') return chunk;
  if (!ArrayBuffer.isView(chunk)) throw invalidArgType('buf', ['Buffer', 'TypedArray', 'DataView'], chunk);
  const state = stateOf(this);
  const { encoding } = state;
  const bytes = chunk instanceof Uint8Array ? chunk : new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  let start = 0;
  let text = '';
  if (state.held > 0) {
    while (state.held < state.size) {
      if (start === bytes.length) return '';
      if (encoding === 'utf8' && (bytes[start] & 0xc0) !== 0x80) break;
      state.bytes[state.held++] = bytes[start++];
    }
    text = release(state);
  }
  const tail = unfinished[encoding]?.(bytes, start);
  if (tail) {
    state.held = tail.held;
    state.size = tail.size;
    state.bytes.set(bytes.subarray(-tail.held));
  }
  return text + decode(bytes, start, bytes.length - state.held, encoding);
};

StringDecoder.prototype.end = function end(chunk) {
  return (chunk === undefined ? '' : this.write(chunk)) + release(stateOf(this));
};

StringDecoder.prototype.text = function text(chunk, offset) {
  release(stateOf(this));
  return this.write(chunk.subarray(offset));
};

for (const [name, read] of Object.entries({
  lastChar: (state) => require('../buffer').Buffer.from(state.bytes.buffer),
  lastNeed: (state) => state.size - state.held,
  lastTotal: (state) => state.size,
})) {
  Object.defineProperty(StringDecoder.prototype, name, {
    configurable: true,
    enumerable: true,
    get() {
      return read(stateOf(this));
    },
  });
}

module.exports = { StringDecoder };
