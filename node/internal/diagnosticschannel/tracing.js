'use strict';

const { invalidArgType } = require('../errors');
const { checkFunction } = require('../errors/check');
const { Channel, channel } = require('./channel');

const STAGES = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];

/** One channel for each stage of an operation. */
class TracingChannel {
  /** @param {string | Record<string, Channel>} source */
  constructor(source) {
    if (typeof source !== 'string' && (typeof source !== 'object' || source === null)) {
      throw invalidArgType('nameOrChannels', ['string', 'object', 'TracingChannel'], source);
    }
    for (const stage of STAGES) {
      const value = typeof source === 'string' ? channel(`tracing:${source}:${stage}`) : source[stage];
      if (!(value instanceof Channel)) throw invalidArgType(`nameOrChannels.${stage}`, 'Channel', value);
      Object.defineProperty(this, stage, { value });
    }
  }

  get hasSubscribers() {
    return STAGES.some((stage) => this[stage].hasSubscribers);
  }

  subscribe(handlers) {
    for (const stage of STAGES) if (handlers[stage]) this[stage].subscribe(handlers[stage]);
  }

  unsubscribe(handlers) {
    return STAGES.map((stage) => !handlers[stage] || this[stage].unsubscribe(handlers[stage])).every(Boolean);
  }

  #fail(context, error) {
    context.error = error;
    this.error.publish(context);
  }

  #trace(context, operation) {
    return this.start.runStores(context, () => {
      try {
        return operation();
      } catch (error) {
        this.#fail(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  #resume(context, continuation) {
    return this.asyncStart.runStores(context, () => {
      try {
        return continuation();
      } finally {
        this.asyncEnd.publish(context);
      }
    });
  }

  traceSync(operation, context = {}, receiver, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(operation, receiver, args);
    return this.#trace(context, () => {
      const result = Reflect.apply(operation, receiver, args);
      context.result = result;
      return result;
    });
  }

  tracePromise(operation, context = {}, receiver, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(operation, receiver, args);
    const fulfilled = (result) => {
      context.result = result;
      return this.#resume(context, () => result);
    };
    const rejected = (error) => {
      this.#fail(context, error);
      throw this.#resume(context, () => error);
    };
    return this.#trace(context, () => {
      const outcome = Reflect.apply(operation, receiver, args);
      if (typeof outcome?.then === 'function') return outcome.then(fulfilled, rejected);
      context.result = outcome;
      return outcome;
    });
  }

  traceCallback(operation, position = -1, context = {}, receiver, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(operation, receiver, args);
    const callback = checkFunction(args.at(position), 'callback');
    const tracing = this;
    args.splice(position, 1, function traced(error, result) {
      if (error) tracing.#fail(context, error);
      else context.result = result;
      return tracing.#resume(context, () => Reflect.apply(callback, this, arguments));
    });
    return this.#trace(context, () => Reflect.apply(operation, receiver, args));
  }
}

module.exports = { TracingChannel };
