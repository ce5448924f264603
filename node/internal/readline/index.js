'use strict';

const { Interface } = require('./interface');

module.exports = {
  Interface,
  ...require('./cursor').actions,
  createInterface: (...args) => new Interface(...args),
  emitKeypressEvents: (stream, reader) => require('./keypress').emitKeypressEvents(stream, reader),
  get promises() {
    return require('./promises');
  },
};

require('../engine/factories').allowNew(module.exports);
