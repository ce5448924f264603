'use strict';

// The module as a primary process sees it. No worker can be forked.

const EventEmitter = require('../events');

/** @type {Partial<import('cluster').Cluster>} */
module.exports = Object.assign(new EventEmitter(), {
  isPrimary: true,
  isMaster: true,
  isWorker: false,
  workers: {},
  settings: {},
});
