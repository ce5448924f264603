'use strict';

const { callers } = require('../engine/native');
const { checkBoolean, checkInteger, checkObject } = require('../errors/check');

// goja does not number its scripts, so each name gets a number when it is first seen.
const scriptIds = new Map();

function describe([functionName, scriptName, lineNumber, columnNumber]) {
  if (!scriptIds.has(scriptName)) scriptIds.set(scriptName, `${scriptIds.size + 1}`);
  const scriptId = scriptIds.get(scriptName);
  return { __proto__: null, functionName, scriptId, scriptName, lineNumber, columnNumber, column: columnNumber };
}

/**
 * Lists the caller's frames, innermost first.
 * @param {number | { sourceMap?: boolean }} [frameCount]
 * @param {{ sourceMap?: boolean }} [options]
 * @returns {import('node:util').CallSiteObject[]}
 */
exports.getCallSites = function getCallSites(frameCount = 10, options = undefined) {
  if (options === undefined && typeof frameCount === 'object') [frameCount, options] = [10, frameCount];
  if (options !== undefined && checkObject(options, 'options').sourceMap !== undefined) {
    checkBoolean(options.sourceMap, 'options.sourceMap');
  }
  checkInteger(frameCount, 'frameCount', 1, 200);
  const [, ...frames] = callers(frameCount + 1, options?.sourceMap);
  return frames.map(describe);
};
