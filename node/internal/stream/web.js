'use strict';

// Each file loads when one of its classes is first read.
const files = {
  './webreadable': ['ReadableStream', 'ReadableStreamDefaultReader'],
  './websource': ['ReadableByteStreamController', 'ReadableStreamDefaultController'],
  './webtransform': ['TransformStream', 'TransformStreamDefaultController'],
  './webwritable': ['WritableStream', 'WritableStreamDefaultWriter', 'WritableStreamDefaultController'],
  './webstrategies': ['ByteLengthQueuingStrategy', 'CountQueuingStrategy'],
  './webtext': ['TextEncoderStream', 'TextDecoderStream'],
};

for (const [file, names] of Object.entries(files)) {
  for (const name of names) {
    Object.defineProperty(exports, name, { enumerable: true, configurable: true, get: () => require(file)[name] });
  }
}
