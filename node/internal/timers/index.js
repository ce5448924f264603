'use strict';

const { checkFunction } = require('../errors/check');
const native = require('./native');

const LONGEST_DELAY = 2 ** 31 - 1;

// Timeouts that a script has turned into a number, which clearTimeout also takes.
const byId = new Map();
let lastId = 0;

const warnedOf = new Set();

function usableDelay(delay) {
  const milliseconds = delay === undefined ? 1 : delay * 1;
  if (milliseconds >= 0 && milliseconds <= LONGEST_DELAY) return Math.max(milliseconds, 1);
  const overflows = milliseconds > LONGEST_DELAY;
  const type = `Timeout${overflows ? 'Overflow' : milliseconds < 0 ? 'Negative' : 'NaN'}Warning`;
  if (overflows || !warnedOf.has(type)) {
    warnedOf.add(type);
    require('../process/native')
      .current()
      .emitWarning(`A delay of ${milliseconds} is not between 0 and ${LONGEST_DELAY}, so 1 is used.`, type);
  }
  return 1;
}

class Scheduled {
  #timer;
  #referenced = true;

  constructor(timer) {
    this.#timer = timer;
  }

  ref() {
    if (!(#timer in this)) return this;
    this.#referenced = true;
    native.reference(this.#timer, true);
    return this;
  }

  unref() {
    if (!(#timer in this)) return this;
    this.#referenced = false;
    native.reference(this.#timer, false);
    return this;
  }

  hasRef() {
    return this.#referenced;
  }
}

class Timeout extends Scheduled {
  #timer;
  #cleared = false;
  #id;

  constructor(callback, delay, args, repeats) {
    checkFunction(callback, 'callback');
    const timer = native.newTimer(() => this.#fire(args));
    super(timer);
    this.#timer = timer;
    this._idleTimeout = usableDelay(delay);
    this._onTimeout = callback;
    this._repeat = repeats ? this._idleTimeout : null;
    this.refresh();
  }

  #fire(args) {
    if (!this._onTimeout) return void this.close();
    if (this._idleTimeout === -1) return void this.close();
    const repeated = this._repeat;
    if (repeated) {
      this._idleTimeout = repeated;
      this.refresh();
    } else {
      this._destroyed = true;
      byId.delete(this.#id);
    }
    Reflect.apply(this._onTimeout, this, args);
    if (this._idleTimeout === -1) {
      this.close();
    } else if (this._repeat && this._repeat !== repeated) {
      this._idleTimeout = this._repeat;
      this.refresh();
    } else if (repeated && !this._repeat) {
      this.close();
    }
  }

  refresh() {
    if (this.#cleared) return this;
    this._destroyed = false;
    if (this.#id) byId.set(this.#id, this);
    native.schedule(this.#timer, this._idleTimeout, this);
    return this;
  }

  close() {
    this.#cleared = this._destroyed = true;
    byId.delete(this.#id);
    native.cancel(this.#timer);
    return this;
  }

  [Symbol.toPrimitive]() {
    this.#id ??= String(++lastId);
    if (!this._destroyed) byId.set(this.#id, this);
    return Number(this.#id);
  }

  [Symbol.dispose]() {
    this.close();
  }
}

class Immediate extends Scheduled {
  #timer;

  constructor(callback, args) {
    checkFunction(callback, 'callback');
    const timer = native.newTimer(() => {
      this.unref()._destroyed = true;
      Reflect.apply(callback, this, args);
    });
    super(timer);
    this.#timer = timer;
    this._destroyed = false;
    native.scheduleImmediate(timer, this);
  }

  ref() {
    return this._destroyed ? this : super.ref();
  }

  [Symbol.dispose]() {
    this.unref()._destroyed = true;
    native.cancel(this.#timer);
  }
}

/** @type {(callback: Function, delay?: number, ...args: unknown[]) => Timeout} */
function setTimeout(callback, delay, ...args) {
  return new Timeout(callback, delay, args, false);
}

/** @type {(callback: Function, delay?: number, ...args: unknown[]) => Timeout} */
function setInterval(callback, delay, ...args) {
  return new Timeout(callback, delay, args, true);
}

/** @type {(callback: Function, ...args: unknown[]) => Immediate} */
function setImmediate(callback, ...args) {
  return new Immediate(callback, args);
}

/** @param {Timeout | number | string} [timeout] */
function clearTimeout(timeout) {
  if (timeout instanceof Timeout) timeout.close();
  else if (typeof timeout === 'number' || typeof timeout === 'string') byId.get(String(timeout))?.close();
}

/** @param {Timeout | number | string} [timeout] */
function clearInterval(timeout) {
  clearTimeout(timeout);
}

/** @param {Immediate} [immediate] */
function clearImmediate(immediate) {
  if (immediate instanceof Immediate) immediate[Symbol.dispose]();
}

for (const schedule of [setTimeout, setImmediate]) {
  const get = () => require('./promises')[schedule.name];
  Object.defineProperty(schedule, Symbol.for('nodejs.util.promisify.custom'), { enumerable: true, get });
}

module.exports = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
  get promises() {
    return require('./promises');
  },
};
