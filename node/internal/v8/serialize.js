'use strict';

const { Buffer } = require('../buffer');
const { elementTypeOf } = require('../buffer/bytes');
const { knownKeys } = require('../util/keys');
const types = require('../util/types');
const { isOpaque, refusalOf } = require('../web/clone');
const { ERROR_CLASSES, REGEXP_FLAGS, TAGS, VERSION, VIEWS } = require('./format');

const isHostObject = (value) => knownKeys.has(value) || value[Symbol.toStringTag] === 'MessagePort';
const isInt32 = (value) => typeof value === 'number' && Object.is(value, value | 0);
const isIndex = (key) => String(key >>> 0) === key && key !== '4294967295';

class Writer {
  #bytes = Buffer.alloc(256);
  #size = 0;
  #ids = new Map();

  get written() {
    return this.#bytes.subarray(0, this.#size);
  }

  /** Makes room, and returns where it starts. */
  #reserve(count) {
    const start = this.#size;
    this.#size += count;
    if (this.#size > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], Math.max(this.#size, 2 * start));
    return start;
  }

  #byte(byte) {
    const at = this.#reserve(1);
    this.#bytes[at] = byte;
  }

  /** Writes a tag, and numbers in groups of seven bits. */
  tag(tag, ...numbers) {
    this.#byte(tag);
    for (const number of numbers) this.#varint(number);
  }

  #varint(number) {
    let rest = number;
    for (; rest > 127; rest = Math.floor(rest / 128)) this.#byte((rest % 128) + 128);
    this.#byte(rest);
  }

  #raw(bytes) {
    const at = this.#reserve(bytes.length);
    this.#bytes.set(bytes, at);
  }

  #double(tag, number) {
    this.#byte(tag);
    const at = this.#reserve(8);
    this.#bytes.writeDoubleLE(number, at);
  }

  #bigint(tag, value) {
    const digits = value === 0n ? '' : (value < 0n ? -value : value).toString(16);
    const bytes = Buffer.from(digits.padStart(Math.ceil(digits.length / 16) * 16, '0'), 'hex').reverse();
    this.tag(tag, bytes.length * 2 + (value < 0n ? 1 : 0));
    this.#raw(bytes);
  }

  #string(text) {
    const encoding = /[\u0100-\uffff]/.test(text) ? 'utf16le' : 'latin1';
    const bytes = Buffer.from(text, encoding);
    // Two-byte text starts at an even offset.
    if (encoding === 'utf16le' && (this.#size + Math.ceil(bytes.length.toString(2).length / 7)) % 2 === 0)
      this.#byte(TAGS.padding);
    this.tag(TAGS[encoding], bytes.length);
    this.#raw(bytes);
  }

  value(value) {
    if (typeof value === 'string') this.#string(value);
    else if (isInt32(value)) this.tag(TAGS.int32, ((value << 1) ^ (value >> 31)) >>> 0);
    else if (typeof value === 'number') this.#double(TAGS.double, value);
    else if (typeof value === 'bigint') this.#bigint(TAGS.bigint, value);
    else if (value === undefined || value === null || typeof value === 'boolean') this.#byte(TAGS[value]);
    else if (this.#ids.has(value)) this.tag(TAGS.reference, this.#ids.get(value));
    else this.#object(value);
  }

  #object(value) {
    if (typeof value !== 'object' || types.isProxy(value)) throw new Error(refusalOf(value));
    this.#ids.set(value, this.#ids.size);
    if (Array.isArray(value)) this.#array(value);
    else if (ArrayBuffer.isView(value)) this.#view(value);
    else if (Object.getPrototypeOf(value) === Object.prototype || !this.#builtIn(value)) {
      this.#byte(TAGS.object);
      this.tag(TAGS.objectEnd, this.#properties(value, Object.keys(value)));
    }
  }

  /** Returns how many it wrote: a getter may delete one. */
  #properties(object, keys) {
    let count = 0;
    for (const key of keys) {
      if (!Object.hasOwn(object, key)) continue;
      this.value(isIndex(key) ? Number(key) : key);
      this.value(object[key]);
      count++;
    }
    return count;
  }

  #array(array) {
    const [keys, { length }] = [Object.keys(array), array];
    const isDense = length === 0 || keys[length - 1] === String(length - 1);
    this.tag(isDense ? TAGS.dense : TAGS.sparse, length);
    if (isDense) for (let i = 0; i < length; i++) this.value(array[i]);
    this.tag(isDense ? TAGS.denseEnd : TAGS.sparseEnd, this.#properties(array, isDense ? keys.slice(length) : keys), length);
  }

  #view(view) {
    const kind = view.constructor === Buffer ? 'Buffer' : (elementTypeOf(view) ?? 'DataView');
    this.tag(TAGS.view, VIEWS.indexOf(kind), view.byteLength);
    this.#raw(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
  }

  #collection(start, end, items) {
    this.#byte(start);
    for (const item of items) this.value(item);
    this.tag(end, items.length);
  }

  #error(error) {
    const [{ name, stack }, own] = [error, Object.getOwnPropertyDescriptors(error)];
    const letter = Object.keys(ERROR_CLASSES).find((key) => ERROR_CLASSES[key].name === name);
    this.#byte(TAGS.error);
    if (letter) this.#byte(letter.charCodeAt(0));
    if (own.message && 'value' in own.message) this.#tagged(TAGS.message, `${own.message.value}`);
    if (typeof stack === 'string') this.#tagged(TAGS.stack, stack);
    if (own.cause && 'value' in own.cause) this.#tagged(TAGS.cause, own.cause.value);
    this.#byte(TAGS.errorEnd);
  }

  #tagged(tag, value) {
    this.#byte(tag);
    this.value(value);
  }

  /** Returns false for an ordinary object. */
  #builtIn(value) {
    const inside = (Class) => Class.prototype.valueOf.call(value);
    if (types.isMap(value)) this.#collection(TAGS.map, TAGS.mapEnd, [...Map.prototype.entries.call(value)].flat());
    else if (types.isSet(value)) this.#collection(TAGS.set, TAGS.setEnd, [...Set.prototype.values.call(value)]);
    else if (types.isNativeError(value)) this.#error(value);
    else if (types.isDate(value)) this.#double(TAGS.date, inside(Date));
    else if (types.isNumberObject(value)) this.#double(TAGS.boxedNumber, inside(Number));
    else if (types.isBigIntObject(value)) this.#bigint(TAGS.boxedBigint, inside(BigInt));
    else if (types.isStringObject(value)) this.#tagged(TAGS.boxedString, inside(String));
    else if (types.isBooleanObject(value)) this.#byte(inside(Boolean) ? TAGS.boxedTrue : TAGS.boxedFalse);
    else if (types.isRegExp(value)) {
      this.#tagged(TAGS.regexp, value.source);
      this.#varint([...value.flags].reduce((bits, flag) => bits + 2 ** REGEXP_FLAGS.indexOf(flag), 0));
    } else if (types.isArrayBuffer(value)) {
      this.tag(TAGS.arrayBuffer, value.byteLength);
      this.#raw(new Uint8Array(value));
    } else if (isOpaque(value) || types.isSharedArrayBuffer(value)) throw new Error(refusalOf(value));
    else if (isHostObject(value)) throw new Error(`Unserializable host object: ${require('../util/inspect').inspect(value)}`);
    else return false;
    return true;
  }
}

/** @type {(value: unknown) => Buffer} */
exports.serialize = (value) => {
  const writer = new Writer();
  writer.tag(TAGS.version, VERSION);
  writer.value(value);
  return Buffer.from(writer.written);
};
