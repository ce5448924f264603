'use strict';

const { invalidArgType } = require('../errors');
const { checkBoolean } = require('../errors/check');
const { core } = require('./webshared');

// Each file loads when one of its classes is first read.
const files = {
  './webreadable': ['ReadableStream', 'ReadableStreamDefaultReader', 'ReadableStreamBYOBReader'],
  './webbytes': ['ReadableStreamBYOBRequest', 'ReadableByteStreamController'],
  './websource': ['ReadableStreamDefaultController'],
  './webtransform': ['TransformStream', 'TransformStreamDefaultController'],
  './webwritable': ['WritableStream', 'WritableStreamDefaultWriter', 'WritableStreamDefaultController'],
  './webstrategies': ['ByteLengthQueuingStrategy', 'CountQueuingStrategy'],
  './webtext': ['TextEncoderStream', 'TextDecoderStream'],
  '../zlib/web': ['CompressionStream', 'DecompressionStream'],
};

/** @type {(stream: ReadableStream, cloneForBranch2?: boolean) => ReadableStream[]} */
exports.ReadableStreamTee = function ReadableStreamTee(stream, cloneForBranch2 = false) {
  const { ReadableStream } = require('./webreadable');
  if (!(stream instanceof ReadableStream)) throw invalidArgType('stream', 'ReadableStream', stream);
  const copy = checkBoolean(cloneForBranch2, 'cloneForBranch2') ? require('../web/clone').structuredClone : undefined;
  return require('./webtee').tee(stream[core], ReadableStream, copy);
};

for (const [file, names] of Object.entries(files)) {
  for (const name of names) {
    Object.defineProperty(exports, name, { enumerable: true, configurable: true, get: () => require(file)[name] });
  }
}
