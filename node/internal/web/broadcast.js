'use strict';

// A channel reaches the others of its runtime. Only a message on its way keeps the loop alive.

const { afterIO } = require('../timers/tasks');
const { clone } = require('./clone');
const { EventTarget, fire } = require('./events');
const { DOMException } = require('./exception');
const { checkGiven, expose } = require('./idl');
const { MessageEvent } = require('./messages');
const { defineHandler } = require('./targets');

/** @type {Map<string, Set<BroadcastChannel>>} */
const open = new Map();
const isOpen = (channel) => open.get(channel.name)?.has(channel) ?? false;

class BroadcastChannel extends EventTarget {
  #name;

  constructor(name) {
    checkGiven(arguments.length, 'name');
    super();
    this.#name = `${name}`;
    open.set(this.#name, (open.get(this.#name) ?? new Set()).add(this));
  }

  get name() {
    return this.#name;
  }

  postMessage(message) {
    checkGiven(arguments.length, 'message');
    if (!isOpen(this)) throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    const sent = clone(message, []);
    for (const peer of open.get(this.#name)) {
      if (peer !== this) afterIO(() => isOpen(peer) && fire(peer, new MessageEvent('message', { data: clone(sent, []) })));
    }
  }

  close() {
    const peers = open.get(this.#name);
    if (peers?.delete(this) && peers.size === 0) open.delete(this.#name);
  }

  ref() {
    return this;
  }

  unref() {
    return this;
  }
}

defineHandler(BroadcastChannel, 'message');
defineHandler(BroadcastChannel, 'messageerror');
expose(BroadcastChannel, (channel) => ({ name: channel.name, active: isOpen(channel) }));

module.exports = { BroadcastChannel };
