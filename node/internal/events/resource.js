'use strict';

const { checkString } = require('../errors/check');

/**
 * Makes the class of emitters whose listeners run in the asynchronous context where they were made.
 * @param {typeof import('events')} EventEmitter
 */
exports.extend = (EventEmitter) =>
  class EventEmitterAsyncResource extends EventEmitter {
    #resource;

    /** @param {string | { name?: string, captureRejections?: boolean }} [options] */
    constructor(options) {
      const settings = typeof options === 'string' ? { name: options } : options;
      if (new.target === EventEmitterAsyncResource) checkString(settings?.name, 'options.name');
      super(settings);
      const { AsyncResource } = require('../asynchooks');
      this.#resource = new AsyncResource(settings?.name || new.target.name, settings);
      this.#resource.eventEmitter = this;
    }

    emit(type, ...args) {
      return this.#resource.runInAsyncScope(super.emit, this, type, ...args);
    }

    emitDestroy() {
      this.#resource.emitDestroy();
    }

    get asyncId() {
      return this.#resource.asyncId();
    }

    get triggerAsyncId() {
      return this.#resource.triggerAsyncId();
    }

    get asyncResource() {
      return this.#resource;
    }
  };
