'use strict';

const { coded } = require('../errors');
const { checkObject } = require('../errors/check');
const { expose } = require('../web/idl');
const { ownInherited } = require('./webshared');

class QueuingStrategy {
  #mark;

  /** @param {{ highWaterMark: number }} init */
  constructor(init) {
    const { highWaterMark } = checkObject(init, 'init');
    if (highWaterMark === undefined) throw coded(TypeError, 'ERR_MISSING_OPTION', 'init.highWaterMark is required');
    this.#mark = Number(highWaterMark);
  }

  get highWaterMark() {
    return this.#mark;
  }
}

class ByteLengthQueuingStrategy extends QueuingStrategy {
  size(chunk) {
    return chunk.byteLength;
  }
}

class CountQueuingStrategy extends QueuingStrategy {
  size() {
    return 1;
  }
}

ownInherited(ByteLengthQueuingStrategy);
ownInherited(CountQueuingStrategy);
expose(ByteLengthQueuingStrategy, ['highWaterMark']);
expose(CountQueuingStrategy, ['highWaterMark']);

module.exports = { ByteLengthQueuingStrategy, CountQueuingStrategy };
