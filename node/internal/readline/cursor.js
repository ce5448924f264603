'use strict';

const { coded, invalidArgValue } = require('../errors');
const { checkFunction } = require('../errors/check');

const CSI = '\x1b[';

const step = (distance, back, forward) => (distance ? `${CSI}${Math.abs(distance)}${distance < 0 ? back : forward}` : '');

/** The escape sequence of each action, or '' when there is nothing to do. */
const sequences = {
  clearLine(direction) {
    if (direction < 0) return `${CSI}1K`;
    return direction > 0 ? `${CSI}0K` : `${CSI}2K`;
  },
  clearScreenDown: () => `${CSI}0J`,
  cursorTo(x, y) {
    if (Number.isNaN(x)) throw invalidArgValue('x', x);
    if (Number.isNaN(y)) throw invalidArgValue('y', y);
    if (typeof x === 'number') return typeof y === 'number' ? `${CSI}${y + 1};${x + 1}H` : `${CSI}${x + 1}G`;
    if (typeof y !== 'number') return '';
    throw coded(TypeError, 'ERR_INVALID_CURSOR_POS', 'Cannot set cursor row without setting its column');
  },
  moveCursor: (dx, dy) => step(dx, 'D', 'C') + step(dy, 'A', 'B'),
};

function send(stream, sequence, callback) {
  if (callback !== undefined) checkFunction(callback, 'callback');
  if (stream && sequence) return stream.write(sequence, callback);
  if (callback) require('../timers/tasks').nextTick(callback, null);
  return true;
}

/** @type {Record<keyof typeof sequences, (stream: NodeJS.WritableStream, ...args: unknown[]) => boolean>} */
const actions = {
  clearLine: (stream, direction, callback) => send(stream, sequences.clearLine(direction), callback),
  clearScreenDown: (stream, callback) => send(stream, sequences.clearScreenDown(), callback),
  cursorTo: (stream, x, y, callback) => send(stream, sequences.cursorTo(x, y), typeof y === 'function' ? y : callback),
  moveCursor: (stream, dx, dy, callback) => send(stream, sequences.moveCursor(dx, dy), callback),
};

module.exports = { actions, sequences };
