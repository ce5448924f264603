'use strict';

const { Buffer } = require('../buffer');
const { invalidArgType } = require('../errors');
const faults = require('./faults');

/**
 * Views binary data as a Buffer, without copying.
 * @type {(chunk: unknown) => Buffer | undefined}
 */
exports.asBuffer = (chunk) => {
  if (chunk instanceof Buffer) return chunk;
  return ArrayBuffer.isView(chunk) ? Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength) : undefined;
};

/** @type {(chunk: unknown) => TypeError} */
exports.wrongChunk = (chunk) => invalidArgType('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk);

/** @type {(encoding: string) => string} */
exports.checkEncoding = (encoding) => {
  if (!Buffer.isEncoding(encoding)) throw faults.unknownEncoding(encoding);
  return encoding;
};
