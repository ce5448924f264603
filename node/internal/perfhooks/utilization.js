'use strict';

const { loopUsage } = require('../process/native');

/** @typedef {{ idle: number, active: number, utilization: number }} Utilization */

/**
 * Returns the loop's times in milliseconds: so far, since one earlier result, or between two.
 * @type {(first?: Utilization, second?: Utilization) => Utilization}
 */
exports.eventLoopUtilization = function eventLoopUtilization(first, second) {
  const [idleSoFar, activeSoFar] = loopUsage();
  if (idleSoFar + activeSoFar === 0) return { idle: 0, active: 0, utilization: 0 };
  const [end, start] = second ? [first, second] : [{ idle: idleSoFar, active: activeSoFar }, first || { idle: 0, active: 0 }];
  const [idle, active] = [end.idle - start.idle, end.active - start.active];
  return { idle, active, utilization: active / (idle + active) };
};
