'use strict';

const { Event } = require('node:internal/web/events');
const { expose } = require('node:internal/web/idl');

/** @type {(given: number, subject: string) => void} */
function checkArgument(given, subject) {
  if (given === 0) throw new TypeError(`${subject}: 1 argument required, but 0 found.`);
}

function defineFields(Class, names, fieldsOf) {
  for (const name of names) {
    Object.defineProperty(Class.prototype, name, {
      configurable: true,
      get() {
        return fieldsOf(this)[name];
      },
    });
  }
  expose(Class);
}

class CloseEvent extends Event {
  #fields;

  constructor(type, options = undefined) {
    checkArgument(arguments.length, 'CloseEvent constructor');
    super(type, options);
    const { wasClean, code = 0, reason = '' } = options ?? {};
    this.#fields = { wasClean: Boolean(wasClean), code: code & 0xffff, reason: `${reason}`.toWellFormed() };
  }

  static {
    defineFields(CloseEvent, ['wasClean', 'code', 'reason'], (event) => event.#fields);
  }
}

class ErrorEvent extends Event {
  #fields;

  constructor(type, options) {
    checkArgument(arguments.length, 'ErrorEvent constructor');
    super(type, options);
    const { message = '', filename = '', lineno, colno, error } = options ?? {};
    this.#fields = {
      message: `${message}`,
      filename: `${filename}`.toWellFormed(),
      lineno: lineno >>> 0,
      colno: colno >>> 0,
      error,
    };
  }

  static {
    defineFields(ErrorEvent, ['message', 'filename', 'lineno', 'colno', 'error'], (event) => event.#fields);
  }
}

module.exports = { CloseEvent, ErrorEvent, checkArgument };
