'use strict';

const { invalidArgType, notSupported } = require('../errors');
const { checkArray, checkBoolean, checkInteger, checkObject, checkString } = require('../errors/check');
const native = require('./native');

/** @typedef {{ filename?: string, lineOffset?: number, columnOffset?: number }} Origin */
/** @typedef {{ timeout?: number, displayErrors?: boolean, breakOnSigint?: boolean }} RunOptions */

const withFilename = (options) => (typeof options === 'string' ? { filename: options } : options);
const checkOffset = (value, name) => checkInteger(value, name, -(2 ** 31), 2 ** 31 - 1);

function originOf(options, unnamed) {
  const { filename = unnamed, lineOffset = 0, columnOffset = 0 } = checkObject(options, 'options');
  return [
    checkString(filename, 'options.filename'),
    checkOffset(lineOffset, 'options.lineOffset'),
    checkOffset(columnOffset, 'options.columnOffset'),
  ];
}

/** Code that is compiled once and runs in the global scope. */
class Script {
  #run;

  /**
   * @param {string} code
   * @param {Origin | string} [options]
   */
  constructor(code, options = {}) {
    this.#run = native.script(`${code}`, ...originOf(withFilename(options), 'evalmachine.<anonymous>'));
    if (options.cachedData !== undefined) this.cachedDataRejected = true;
    if (options.produceCachedData) this.cachedDataProduced = false;
  }

  /** @type {(options?: RunOptions) => unknown} */
  runInThisContext(options = {}) {
    const { timeout, displayErrors = true, breakOnSigint = false } = checkObject(options, 'options');
    checkBoolean(displayErrors, 'options.displayErrors');
    checkBoolean(breakOnSigint, 'options.breakOnSigint');
    return this.#run(timeout === undefined ? 0 : checkInteger(timeout, 'options.timeout', 1, 2 ** 32 - 1));
  }

  runInContext() {
    throw notSupported('vm.Script.runInContext');
  }

  runInNewContext() {
    throw notSupported('vm.Script.runInNewContext');
  }

  createCachedData() {
    throw notSupported('vm.Script.createCachedData');
  }
}

/** @type {(code: string, options?: Origin | string) => Script} */
function createScript(code, options) {
  return new Script(code, options);
}

/** @type {(code: string, options?: (Origin & RunOptions) | string) => unknown} */
function runInThisContext(code, options) {
  return new Script(code, options).runInThisContext(withFilename(options));
}

/** @type {(code: string, parameters?: string[], options?: Origin & { contextExtensions?: object[] }) => Function} */
function compileFunction(code, parameters = [], options = {}) {
  checkString(code, 'code');
  const names = Array.from(checkArray(parameters, 'params'), (name, i) => checkString(name, `params[${i}]`));
  const origin = originOf(options, '');
  const { contextExtensions = [], parsingContext } = options;
  if (parsingContext !== undefined) throw invalidArgType('options.parsingContext', 'Context', parsingContext);
  const scopes = Array.from(checkArray(contextExtensions, 'options.contextExtensions'), (scope, i) =>
    checkObject(scope, `options.contextExtensions[${i}]`),
  );
  return native.functionMaker(code, ...origin, names, scopes.length).call(scopes);
}

/**
 * No object is a context, since createContext is left out.
 * @type {(object: object) => boolean}
 */
function isContext(object) {
  if (!Array.isArray(object)) checkObject(object, 'object');
  return false;
}

const constants = Object.freeze({
  __proto__: null,
  USE_MAIN_CONTEXT_DEFAULT_LOADER: Symbol('vm_dynamic_import_main_context_default'),
  DONT_CONTEXTIFY: Symbol('vm_context_no_contextify'),
});

module.exports = { Script, compileFunction, constants, createScript, isContext, runInThisContext };
