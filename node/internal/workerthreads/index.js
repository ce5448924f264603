'use strict';

// The module as Node's main thread sees it. No other thread can be started.

const { MessageChannel, MessagePort, receiveMessageOnPort } = require('../web/messages');

const environmentData = new Map();

/** @type {Partial<typeof import('worker_threads')>} */
module.exports = {
  isMainThread: true,
  isInternalThread: false,
  threadId: 0,
  threadName: '',
  parentPort: null,
  workerData: null,
  resourceLimits: {},
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
  get BroadcastChannel() {
    return require('../web/broadcast').BroadcastChannel;
  },
  MessageChannel,
  MessagePort,
  receiveMessageOnPort,
  markAsUntransferable: (value) => require('../web/clone').markAsUntransferable(value),
  isMarkedAsUntransferable: (value) => require('../web/clone').isMarkedAsUntransferable(value),
  markAsUncloneable: (value) => require('../web/clone').markAsUncloneable(value),
  getEnvironmentData: (key) => environmentData.get(key),
  setEnvironmentData(key, value) {
    if (value === undefined) environmentData.delete(key);
    else environmentData.set(key, value);
  },
};
