'use strict';

const { invalidArgType } = require('../errors');
const { checkFunction } = require('../errors/check');
const { nextTick, report } = require('../timers/tasks');

const channels = new Map();

class Channel {
  // Replaced and never changed, as a subscriber may leave while a message is published.
  #subscribers = [];
  #stores = new Map();

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
    channels.set(name, this);
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0 || this.#stores.size > 0;
  }

  subscribe(subscriber) {
    this.#subscribers = [...this.#subscribers, checkFunction(subscriber, 'subscription')];
  }

  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    this.#subscribers = this.#subscribers.filter((_, position) => position !== index);
    return index >= 0;
  }

  bindStore(store, transform = (message) => message) {
    this.#stores.set(store, transform);
  }

  unbindStore(store) {
    return this.#stores.delete(store);
  }

  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        nextTick(report, error);
      }
    }
  }

  /** @type {(message: unknown) => Disposable} */
  withStoreScope(message) {
    const scopes = [];
    for (const [store, transform] of this.#stores) {
      try {
        scopes.push(store.withScope(transform(message)));
      } catch (error) {
        nextTick(report, error);
      }
    }
    this.publish(message);
    return {
      [Symbol.dispose]() {
        while (scopes.length) scopes.pop()[Symbol.dispose]();
      },
    };
  }

  runStores(message, callback, receiver, ...args) {
    let run = () => {
      this.publish(message);
      return Reflect.apply(callback, receiver, args);
    };
    for (const [store, transform] of this.#stores) {
      try {
        run = store.run.bind(store, transform(message), run);
      } catch (error) {
        nextTick(report, error);
      }
    }
    return run();
  }
}

/** @type {(name: string | symbol) => Channel} */
function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol') throw invalidArgType('channel', ['string', 'symbol'], name);
  return channels.get(name) ?? new Channel(name);
}

module.exports = { Channel, channel, channels };
