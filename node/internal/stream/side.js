'use strict';

const { invalidArgValue } = require('../errors');
const { checkInteger } = require('../errors/check');
const { checkEncoding } = require('./chunks');

const defaultMarks = { bytes: 65536, objects: 16 };

/** @type {(objectMode: boolean) => number} */
function getDefaultHighWaterMark(objectMode) {
  return defaultMarks[objectMode ? 'objects' : 'bytes'];
}

/** @type {(objectMode: boolean, value: number) => void} */
function setDefaultHighWaterMark(objectMode, value) {
  defaultMarks[objectMode ? 'objects' : 'bytes'] = checkInteger(value, 'value', 0);
}

/** What a stream's reading and writing sides both record. Packages read these fields, so they have Node's names. */
class Side {
  /**
   * @param {object} [options]
   * @param {'readable' | 'writable'} [prefix] of the options that a duplex has for this side alone
   */
  constructor(options, prefix) {
    this.objectMode = Boolean(options?.objectMode || (prefix && options?.[`${prefix}ObjectMode`]));
    const markOption = prefix && (options?.highWaterMark ?? null) === null ? `${prefix}HighWaterMark` : 'highWaterMark';
    const mark = options?.[markOption] ?? getDefaultHighWaterMark(this.objectMode);
    if (!Number.isInteger(mark) || mark < 0) throw invalidArgValue(`options.${markOption}`, mark);
    this.highWaterMark = mark;
    this.defaultEncoding = options?.defaultEncoding ? checkEncoding(options.defaultEncoding) : 'utf8';
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
    this.length = 0;
    this.sync = true;
    this.reset();
  }

  /** Forgets that the stream ended, failed or closed. */
  reset() {
    this.constructed = true;
    this.errored = null;
    this.ended = this.destroyed = this.closed = this.closeEmitted = this.errorEmitted = false;
  }
}

module.exports = { Side, getDefaultHighWaterMark, setDefaultHighWaterMark };
