'use strict';

// What the process uses and waits for.

const { coded } = require('../errors');
const { checkNumber, checkObject } = require('../errors/check');
const native = require('./native');

const FIELDS = `userCPUTime systemCPUTime maxRSS sharedMemorySize unsharedDataSize unsharedStackSize minorPageFault majorPageFault
  swappedOut fsRead fsWrite ipcSent ipcReceived signalsCount voluntaryContextSwitches involuntaryContextSwitches`.split(/\s+/);

/** @type {() => NodeJS.ResourceUsage} */
exports.resourceUsage = () => {
  const numbers = native.usage();
  return Object.fromEntries(FIELDS.map((field, i) => [field, numbers[i] ?? 0]));
};

function earlierTime(earlier, field) {
  const name = `prevValue.${field}`;
  const time = checkNumber(checkObject(earlier, 'prevValue')[field], name);
  if (time >= 0 && time <= Number.MAX_SAFE_INTEGER) return time;
  throw coded(RangeError, 'ERR_INVALID_ARG_VALUE', `The property '${name}' is invalid. Received ${time}`);
}

/** @type {(earlier?: NodeJS.CpuUsage) => NodeJS.CpuUsage} */
exports.cpuUsage = (earlier) => {
  const [user = 0, system = 0] = native.usage();
  return earlier
    ? { user: user - earlierTime(earlier, 'user'), system: system - earlierTime(earlier, 'system') }
    : { user, system };
};

/** @type {() => string[]} */
exports.activeResources = () => {
  const [timeouts, immediates] = native.activeTimers();
  const counts = { FSReqCallback: require('../fs/forms').requestsUnderWay(), Timeout: timeouts, Immediate: immediates };
  return Object.entries(counts).flatMap(([type, count]) => Array(count).fill(type));
};
