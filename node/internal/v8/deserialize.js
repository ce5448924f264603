'use strict';

const { Buffer } = require('../buffer');
const { coded, notSupported } = require('../errors');
const { ERROR_CLASSES, REGEXP_FLAGS, TAGS, VERSION, VIEWS } = require('./format');

// Reversed, since the fields of an error use some letters again.
const NAMES = new Map(
  Object.entries(TAGS)
    .reverse()
    .map(([name, tag]) => [tag, name]),
);
const CONSTANTS = { undefined: undefined, null: null, true: true, false: false };
const OLDEST_VERSION = 13;
// A level takes up to three of the 3,000 frames, and no script could catch their overflow.
const DEEPEST = 900;
// What follows an ArrayBuffer when a view was written by V8 itself, and not by v8.serialize.
const BARE_VIEW = 'V'.charCodeAt(0);

const damaged = () => new Error('Unable to deserialize cloned data.');
const tooDeep = () => new RangeError(`Unable to deserialize cloned data that is over ${DEEPEST} levels deep.`);

function define(object, key, value, enumerable) {
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

class Reader {
  #bytes;
  #at = 0;
  #depth = 0;
  #objects = [];

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
    const version = this.#skips(TAGS.version) ? this.#varint() : 0;
    if (version < OLDEST_VERSION || version > VERSION) {
      throw new Error('Unable to deserialize cloned data due to invalid or unsupported version.');
    }
  }

  /** Passes some bytes, and returns where they start. */
  #pass(count) {
    const start = this.#at;
    this.#at += count;
    if (!(this.#at <= this.#bytes.length)) throw damaged();
    return start;
  }

  #byte() {
    return this.#bytes[this.#pass(1)];
  }

  #skips(tag) {
    while (this.#bytes[this.#at] === TAGS.padding) this.#at++;
    if (this.#bytes[this.#at] !== tag) return false;
    this.#at++;
    return true;
  }

  #varint() {
    for (let number = 0, scale = 1; scale < 2 ** 35; scale *= 128) {
      const byte = this.#byte();
      number += (byte % 128) * scale;
      if (byte < 128) return number;
    }
    throw damaged();
  }

  #expect(...numbers) {
    if (numbers.some((number) => this.#varint() !== number)) throw damaged();
  }

  #copy(count) {
    return Buffer.from(this.#bytes.subarray(this.#pass(count), this.#at));
  }

  #double() {
    return this.#bytes.readDoubleLE(this.#pass(8));
  }

  #bigint() {
    const head = this.#varint();
    const size = BigInt(
      `0x0${this.#copy(head >>> 1)
        .reverse()
        .toString('hex')}`,
    );
    return head % 2 ? -size : size;
  }

  #string() {
    const text = this.value();
    if (typeof text !== 'string') throw damaged();
    return text;
  }

  /** Numbers an object, for later references to it. */
  #keep(object) {
    this.#objects.push(object);
    return object;
  }

  value() {
    if (++this.#depth > DEEPEST) throw tooDeep();
    try {
      let tag = this.#byte();
      while (tag === TAGS.padding) tag = this.#byte();
      const name = NAMES.get(tag);
      switch (name) {
        case 'int32': {
          const zigzag = this.#varint();
          return (zigzag >>> 1) ^ -(zigzag & 1);
        }
        case 'uint32':
          return this.#varint();
        case 'double':
          return this.#double();
        case 'bigint':
          return this.#bigint();
        case 'utf8':
        case 'latin1':
        case 'utf16le':
          return this.#bytes.toString(name, this.#pass(this.#varint()), this.#at);
        case 'reference': {
          const object = this.#objects[this.#varint()];
          if (!object) throw damaged();
          return object;
        }
        case 'object':
          return this.#properties(this.#keep({}), TAGS.objectEnd);
        case 'dense':
        case 'sparse':
          return this.#array(name === 'dense');
        case 'map':
          return this.#collection(new Map(), TAGS.mapEnd, 2, (map) => map.set(this.value(), this.value()));
        case 'set':
          return this.#collection(new Set(), TAGS.setEnd, 1, (set) => set.add(this.value()));
        case 'error':
          return this.#error();
        default:
          return Object.hasOwn(CONSTANTS, name ?? '') ? CONSTANTS[name] : this.#keep(this.#leaf(name));
      }
    } finally {
      this.#depth--;
    }
  }

  #leaf(name) {
    switch (name) {
      case 'date':
        return new Date(this.#double());
      case 'boxedTrue':
      case 'boxedFalse':
        return Object(name === 'boxedTrue');
      case 'boxedNumber':
        return Object(this.#double());
      case 'boxedBigint':
        return Object(this.#bigint());
      case 'boxedString':
        return Object(this.#string());
      case 'regexp': {
        const [source, bits] = [this.#string(), this.#varint()];
        return new RegExp(source, REGEXP_FLAGS.filter((_, i) => bits & (1 << i)).join(''));
      }
      case 'arrayBuffer': {
        const { buffer } = this.#copy(this.#varint());
        if (this.#skips(BARE_VIEW)) throw notSupported('v8.deserialize of a view written by v8.Serializer');
        return buffer;
      }
      case 'view': {
        const [kind, bytes] = [VIEWS[this.#varint()], this.#copy(this.#varint())];
        if (!kind) throw damaged();
        return kind === 'Buffer' ? bytes : new globalThis[kind](bytes.buffer);
      }
      default:
        throw damaged();
    }
  }

  #properties(object, end) {
    let count = 0;
    for (; !this.#skips(end); count++) {
      const key = this.value();
      if (typeof key !== 'string' && typeof key !== 'number') throw damaged();
      // Assigning would reach an inherited setter, such as that of __proto__.
      if (key in object) define(object, key, this.value(), true);
      else object[key] = this.value();
    }
    this.#expect(count);
    return object;
  }

  #array(isDense) {
    const [length, array] = [this.#varint(), this.#keep([])];
    if (isDense) for (let i = 0; i < length; i++) if (!this.#skips(TAGS.hole)) array[i] = this.value();
    array.length = length;
    this.#properties(array, isDense ? TAGS.denseEnd : TAGS.sparseEnd);
    this.#expect(length);
    return array;
  }

  #collection(collection, end, width, addOne) {
    let count = 0;
    for (this.#keep(collection); !this.#skips(end); count += width) addOne(collection);
    this.#expect(count);
    return collection;
  }

  #error() {
    const Class = ERROR_CLASSES[String.fromCharCode(this.#bytes[this.#at])];
    if (Class) this.#at++;
    const error = this.#keep(new (Class ?? Error)());
    define(error, 'stack', undefined, false);
    while (!this.#skips(TAGS.errorEnd)) {
      const key = ['message', 'stack', 'cause'].find((field) => this.#skips(TAGS[field]));
      if (!key) throw damaged();
      define(error, key, key === 'cause' ? this.value() : this.#string(), false);
    }
    return error;
  }
}

/** @type {(view: ArrayBufferView) => unknown} */
exports.deserialize = (view) => {
  if (!ArrayBuffer.isView(view)) throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'buffer must be a TypedArray or a DataView');
  return new Reader(Buffer.from(view.buffer, view.byteOffset, view.byteLength)).value();
};
