'use strict';

const { coded } = require('../errors');
const { checkBoolean, checkInteger, checkObject, checkOneOf } = require('../errors/check');
const { stopIfAborted, toOptions, toPath } = require('./arguments');
const { NativePromise } = require('./forms');
const { watch } = require('./watch');

function checked(options) {
  checkObject(options, 'options');
  const { persistent = true, recursive = false, maxQueue = 2048, overflow = 'ignore' } = options;
  checkBoolean(persistent, 'options.persistent');
  checkBoolean(recursive, 'options.recursive');
  checkInteger(maxQueue, 'options.maxQueue');
  checkOneOf(overflow, 'options.overflow', ['ignore', 'error']);
  return { ...toOptions(options), maxQueue, overflow };
}

/** @type {typeof import('node:fs/promises').watch} */
exports.watch = (path, settings = {}) => {
  const queue = [];
  const waiting = [];
  let options, watcher, failure, done;
  const wake = () => {
    for (const resume of waiting.splice(0)) resume();
  };
  const fail = (error) => {
    failure = error;
    wake();
  };
  const end = () => {
    done = true;
    watcher?.close();
    wake();
  };

  function enqueue(eventType, filename) {
    if (queue.length < options.maxQueue) {
      queue.push({ __proto__: null, eventType, filename });
      wake();
    } else if (options.overflow === 'error') {
      queue.length = 0;
      fail(coded(Error, 'ERR_FS_WATCH_QUEUE_OVERFLOW', `fs.watch() queued more than ${options.maxQueue} events`));
    } else process.emitWarning('fs.watch maxQueue exceeded');
  }

  async function take() {
    if (!done && !watcher) {
      const name = toPath(path, 'filename');
      options = checked(settings);
      stopIfAborted(options.signal);
      watcher = watch(name, options, enqueue).on('error', fail).on('close', wake);
    }
    while (!done) {
      stopIfAborted(options.signal);
      if (failure) throw failure;
      if (queue.length > 0) return { value: queue.shift(), done: false };
      await new NativePromise((resume) => waiting.push(resume));
    }
    return { value: undefined, done: true };
  }

  return {
    async next() {
      try {
        return await take();
      } catch (error) {
        end();
        throw error;
      }
    },
    async return(value) {
      end();
      return { value, done: true };
    },
    async throw(error) {
      end();
      throw error;
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
};
