'use strict';

const { coded } = require('../errors');
const { Event } = require('../web/events');
const { PerformanceEntry, internal } = require('./entries');
const { notify } = require('./observer');
const timeline = require('./timeline');

/** What the Resource Timing standard counts for a response's headers. */
const HEADER_SIZE = 300;

/** How each property follows from what markResourceTiming was given. */
const properties = {
  initiatorType: ({ initiatorType }) => initiatorType,
  nextHopProtocol: ({ timing }) => timing.finalConnectionTimingInfo?.ALPNNegotiatedProtocol,
  workerStart: ({ timing }) => timing.finalServiceWorkerStartTime,
  redirectStart: ({ timing }) => timing.redirectStartTime,
  redirectEnd: ({ timing }) => timing.redirectEndTime,
  fetchStart: ({ timing }) => timing.postRedirectStartTime,
  domainLookupStart: ({ timing }) => timing.finalConnectionTimingInfo?.domainLookupStartTime,
  domainLookupEnd: ({ timing }) => timing.finalConnectionTimingInfo?.domainLookupEndTime,
  connectStart: ({ timing }) => timing.finalConnectionTimingInfo?.connectionStartTime,
  connectEnd: ({ timing }) => timing.finalConnectionTimingInfo?.connectionEndTime,
  secureConnectionStart: ({ timing }) => timing.finalConnectionTimingInfo?.secureConnectionStartTime,
  requestStart: ({ timing }) => timing.finalNetworkRequestStartTime,
  responseStart: ({ timing }) => timing.finalNetworkResponseStartTime,
  responseEnd: ({ timing }) => timing.endTime,
  transferSize: ({ timing, cacheMode }) => (cacheMode === 'local' ? 0 : timing.encodedBodySize + HEADER_SIZE),
  encodedBodySize: ({ timing }) => timing.encodedBodySize,
  decodedBodySize: ({ timing }) => timing.decodedBodySize,
  deliveryType: ({ deliveryType }) => deliveryType,
  responseStatus: ({ responseStatus }) => responseStatus,
};

/** The phases of one fetch. */
class PerformanceResourceTiming extends PerformanceEntry {
  #fetch;

  constructor(key, name, fetch) {
    const { startTime, endTime } = fetch?.timing ?? {};
    super(key, { name, entryType: 'resource', startTime, duration: endTime - startTime });
    this.#fetch = fetch;
  }

  toJSON() {
    return { ...super.toJSON(), ...Object.fromEntries(Object.keys(properties).map((name) => [name, this[name]])) };
  }

  static {
    const { prototype } = PerformanceResourceTiming;
    Object.defineProperty(prototype, Symbol.toStringTag, { value: 'PerformanceResourceTiming', configurable: true });
    for (const [name, read] of Object.entries(properties)) {
      Object.defineProperty(prototype, name, {
        get() {
          return read(this.#fetch);
        },
        enumerable: true,
        configurable: true,
      });
    }
  }
}

let capacity = 250;
/** Entries that wait for listeners to make room. */
const overflow = [];
const room = () => Math.max(0, capacity - timeline.count('resource'));

function drainOverflow(performance) {
  while (overflow.length > 0) {
    const waiting = overflow.length;
    if (room() === 0) performance.dispatchEvent(new Event('resourcetimingbufferfull'));
    for (const entry of overflow.splice(0, room())) timeline.add(entry);
    if (overflow.length >= waiting) overflow.length = 0;
  }
}

/** @type {(performance: EventTarget, ...args: Parameters<import('perf_hooks').Performance['markResourceTiming']>) => PerformanceResourceTiming} */
function mark(performance, timing, url, initiatorType, _global, cacheMode, _body, responseStatus, deliveryType = '') {
  if (cacheMode !== '' && cacheMode !== 'local')
    throw coded(Error, 'ERR_INTERNAL_ASSERTION', "cache must be an empty string or 'local'");
  const entry = new PerformanceResourceTiming(internal, url, { timing, initiatorType, cacheMode, responseStatus, deliveryType });
  notify(entry);
  if (overflow.length === 0 && room() > 0) timeline.add(entry);
  else if (overflow.push(entry) === 1) require('../timers').setImmediate(drainOverflow, performance);
  return entry;
}

/** @type {(size: unknown) => void} It is converted as WebIDL's unsigned long. */
function setCapacity(size) {
  if (typeof size === 'bigint' || typeof size === 'symbol') {
    const kind = typeof size === 'bigint' ? 'BigInt' : 'Symbol';
    throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', `maxSize is a ${kind} and cannot be converted to a number.`);
  }
  capacity = size >>> 0;
}

module.exports = { PerformanceResourceTiming, mark, setCapacity };
