'use strict';

const { expose } = require('node:internal/web/idl');
const { wellFormed } = require('./native');
const { inspectAs, iterable, notInstance, tooFew } = require('./webidl');

function nameOf(method, args) {
  if (args.length === 0) throw tooFew(`FormData.${method}`, 1, 0);
  return wellFormed(`${args[0]}`);
}

function entryOf(method, args) {
  if (args.length < 2) throw tooFew(`FormData.${method}`, 2, args.length);
  const { Blob, File } = require('node:internal/buffer/blob');
  const [, value, filename] = args;
  const name = nameOf(method, args);
  if (!(value instanceof Blob)) {
    if (args.length > 2) throw notInstance(`FormData.${method}`, 'value', value, 'Blob');
    return [name, wellFormed(`${value}`)];
  }
  if (value instanceof File && filename === undefined) return [name, value];
  return [
    name,
    new File([value], filename === undefined ? 'blob' : filename, { type: value.type, lastModified: value.lastModified }),
  ];
}

let entriesOf;

class FormData {
  /** @type {[string, string | File][]} */
  #entries = [];

  constructor(form = undefined) {
    if (form !== undefined) throw new TypeError('FormData constructor: Argument 1 could not be converted to: undefined.');
  }

  append(_name, _value) {
    this.#entries.push(entryOf('append', arguments));
  }

  delete(_name) {
    const name = nameOf('delete', arguments);
    this.#entries = this.#entries.filter((entry) => entry[0] !== name);
  }

  get(_name) {
    const name = nameOf('get', arguments);
    return this.#entries.find((entry) => entry[0] === name)?.[1] ?? null;
  }

  getAll(_name) {
    const name = nameOf('getAll', arguments);
    return this.#entries.filter((entry) => entry[0] === name).map((entry) => entry[1]);
  }

  has(_name) {
    const name = nameOf('has', arguments);
    return this.#entries.some((entry) => entry[0] === name);
  }

  set(_name, _value) {
    const entry = entryOf('set', arguments);
    const first = this.#entries.findIndex(([name]) => name === entry[0]);
    this.#entries[first < 0 ? this.#entries.length : first] = entry;
    if (first >= 0) this.#entries = this.#entries.filter((each) => each === entry || each[0] !== entry[0]);
  }

  static {
    entriesOf = (form) => form.#entries;
  }
}

iterable(FormData, entriesOf);
expose(FormData);
inspectAs(FormData, (form, format) => {
  const shown = Object.create(null);
  for (const [name, value] of entriesOf(form)) shown[name] = name in shown ? [shown[name], value].flat() : value;
  return `FormData ${format({ ...shown })}`;
});

module.exports = { FormData };
