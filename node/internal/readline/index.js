'use strict';

const { Interface } = require('./interface');

module.exports = {
  Interface,
  ...require('./cursor').actions,
  createInterface: (...args) => new Interface(...args),
  get promises() {
    return require('./promises');
  },
};
