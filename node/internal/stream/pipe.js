'use strict';

const { nextTick } = require('../timers/tasks');
const { listen, listenFirst } = require('./base');
const { fail } = require('./lifecycle');

/**
 * Implements `readable.pipe`. The source flows while none of its targets is full.
 * @type {(source: import('stream').Readable, target: import('stream').Writable, options?: { end?: boolean }) => void}
 */
exports.connect = (source, target, options) => {
  const side = source._readableState;
  side.pipes.push(target);
  if (side.pipes.length > 1) side.fullTargets ??= new Set(side.fullTarget ? [side.fullTarget] : []);
  let connected = true;
  let watchingDrain = false;

  const unpipe = () => source.unpipe(target);
  const ended = options?.end === false || target._isStdio ? unpipe : () => target.end();

  function drained() {
    side.markDrained(target);
    if (!side.awaitsDrain && source.listenerCount('data') > 0) source.resume();
  }

  function waitForDrain() {
    if (!connected) return;
    if (side.pipes.includes(target)) side.markFull(target);
    source.pause();
    if (!watchingDrain) target.on('drain', drained);
    watchingDrain = true;
  }

  function forward(chunk) {
    try {
      if (target.write(chunk) === false) waitForDrain();
    } catch (error) {
      target.destroy(error);
    }
  }

  // Listening must not swallow an error that nobody else handles.
  function failed(error) {
    unpipe();
    target.removeListener('error', failed);
    if (target.listenerCount('error') > 0) return;
    const targetSide = target._writableState ?? target._readableState;
    if (targetSide && !targetSide.errorEmitted) fail(target, error);
    else target.emit('error', error);
  }

  function unpiped(from, receipt) {
    if (from !== source || receipt?.hasUnpiped !== false) return;
    receipt.hasUnpiped = true;
    connected = false;
    leaveTarget();
    target.removeListener('drain', drained);
    target.removeListener('error', failed);
    source.removeListener('end', ended);
    source.removeListener('data', forward);
    if (side.markDrained(target) && side.pipes.length > 0) drained();
  }

  if (side.endEmitted) nextTick(ended);
  else source.once('end', ended);
  const leaveTarget = listen(target, { unpipe: unpiped, close: unpipe, finish: unpipe });
  source.on('data', forward);
  listenFirst(target, 'error', failed);
  target.emit('pipe', source);
  if (target.writableNeedDrain === true) waitForDrain();
  else if (!side.flowing) source.resume();
};

/**
 * Implements `readable.unpipe`.
 * @type {(source: import('stream').Readable, target?: import('stream').Writable) => void}
 */
exports.disconnect = (source, target) => {
  const { pipes } = source._readableState;
  const index = target ? pipes.indexOf(target) : 0;
  if (index < 0 || pipes.length === 0) return;
  const removed = pipes.splice(index, target ? 1 : pipes.length);
  if (pipes.length === 0) source.pause();
  // The receipt lets one connection answer when the same pair is piped twice.
  for (const each of removed) each.emit('unpipe', source, { hasUnpiped: false });
};
