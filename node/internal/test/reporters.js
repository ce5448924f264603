'use strict';

const { Readable, Transform } = require('../stream');
const { formats } = require('./formats');

/** @type {() => import('stream').Transform} It may be called with new. */
exports.spec = function spec() {
  const format = formats.spec();
  return new Transform({ writableObjectMode: true, transform: (event, _, done) => done(null, format(event)) });
};

/** @type {(events: AsyncIterable<object>) => AsyncIterable<string>} */
exports.tap = function tap(events) {
  return Readable.from(events).map(formats.tap())[Symbol.asyncIterator]();
};
