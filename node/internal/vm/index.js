'use strict';

const { invalidArgType, invalidArgValue, notSupported } = require('../errors');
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

/** @type {WeakMap<object, import('./scope').Scope>} */
const scopes = new WeakMap();

function scopeOf(context) {
  if (typeof context !== 'object' || context === null) throw invalidArgType('object', 'object', context);
  if (scopes.has(context)) return scopes.get(context);
  throw invalidArgType('contextifiedObject', 'vm.Context', context);
}

function timeoutOf(options = {}) {
  const { timeout, displayErrors = true, breakOnSigint = false } = checkObject(options, 'options');
  checkBoolean(displayErrors, 'options.displayErrors');
  checkBoolean(breakOnSigint, 'options.breakOnSigint');
  return timeout === undefined ? 0 : checkInteger(timeout, 'options.timeout', 1, 2 ** 32 - 1);
}

function checkCompileOptions(code, { cachedData, produceCachedData = false, importModuleDynamically: importer }) {
  if (cachedData !== undefined && !ArrayBuffer.isView(cachedData)) {
    throw invalidArgType('options.cachedData', ['Buffer', 'TypedArray', 'DataView'], cachedData);
  }
  checkBoolean(produceCachedData, 'options.produceCachedData');
  if (importer !== undefined && importer !== constants.USE_MAIN_CONTEXT_DEFAULT_LOADER && typeof importer !== 'function') {
    throw invalidArgType('options.importModuleDynamically', 'function', importer);
  }
  // Tools pass a callback with every script, and most scripts never import.
  if (typeof importer === 'function' && /\bimport\s*[(/]/.test(code)) {
    throw notSupported("A function as vm's importModuleDynamically");
  }
}

// goja's programs cannot be saved, so no cache is made or taken.
function reportCache(target, { cachedData, produceCachedData }) {
  if (cachedData !== undefined) target.cachedDataRejected = true;
  if (produceCachedData) target.cachedDataProduced = false;
  return target;
}

function sourceMapURLOf(code) {
  if (!code.includes('sourceMappingURL=')) return undefined;
  return [...code.matchAll(/\/\/[#@] sourceMappingURL=([^\s'"`]+)[ \t]*$/gm)].at(-1)?.[1];
}

/** Checks the options of a context. The options of runInNewContext have a prefix on their names. */
function codeGenerationOf(options, prefix) {
  const key = (name) => (prefix ? prefix + name[0].toUpperCase() + name.slice(1) : name);
  for (const name of [key('name'), key('origin')]) {
    if (options[name] !== undefined) checkString(options[name], `options.${name}`);
  }
  const field = key('codeGeneration');
  const { [field]: generation = {}, microtaskMode } = options;
  const { strings = true, wasm = true } = checkObject(generation, `options.${field}`);
  checkBoolean(strings, `options.${field}.strings`);
  checkBoolean(wasm, `options.${field}.wasm`);
  if (microtaskMode === 'afterEvaluate') throw notSupported("vm's microtaskMode 'afterEvaluate'");
  if (microtaskMode !== undefined) {
    if (prefix) checkString(microtaskMode, 'options.microtaskMode');
    throw invalidArgValue('options.microtaskMode', microtaskMode, "must be one of: 'afterEvaluate', undefined");
  }
  return { strings, wasm };
}

function contextOf(object, options, prefix) {
  const sandbox = object === constants.DONT_CONTEXTIFY ? undefined : object;
  if (sandbox !== undefined && isContext(sandbox)) return sandbox;
  const { Scope } = require('./scope');
  const scope = new Scope(sandbox, codeGenerationOf(checkObject(options, 'options'), prefix));
  const context = sandbox ?? scope.global;
  scopes.set(context, scope);
  return context;
}

/** @type {(object?: object | symbol, options?: object) => object} */
function createContext(object = {}, options = {}) {
  return contextOf(object, options, '');
}

/** Code that is compiled once and runs in the global scope of any context. */
class Script {
  #source;
  #run;
  #enclosed;

  /**
   * @param {string} code
   * @param {Origin | string} [options]
   */
  constructor(code, options = {}) {
    const text = `${code}`;
    const settings = withFilename(options);
    this.#source = [text, ...originOf(settings, 'evalmachine.<anonymous>')];
    checkCompileOptions(text, settings);
    this.#run = native.script(...this.#source);
    reportCache(this, settings);
    this.sourceMapURL = sourceMapURLOf(text);
  }

  /** @type {(options?: RunOptions) => unknown} */
  runInThisContext(options) {
    const timeout = timeoutOf(options);
    return this.#displayingErrors(options, () => native.within(timeout, this.#run));
  }

  /** @type {(context: object, options?: RunOptions) => unknown} */
  runInContext(context, options) {
    const scope = scopeOf(context);
    const timeout = timeoutOf(options);
    this.#enclosed ??= native.enclosed(...this.#source);
    return this.#displayingErrors(options, () => scope.run(this.#enclosed, timeout));
  }

  #displayingErrors(options, run) {
    try {
      return run();
    } catch (error) {
      if (options?.displayErrors !== false) require('./display').displaySource(error, ...this.#source);
      throw error;
    }
  }

  /** @type {(object?: object | symbol, options?: RunOptions) => unknown} */
  runInNewContext(object = {}, options = {}) {
    const context = contextOf(object, options, 'context');
    return this.runInContext(context, options);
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

/** @type {(code: string, context: object, options?: (Origin & RunOptions) | string) => unknown} */
function runInContext(code, context, options) {
  scopeOf(context);
  const settings = { ...withFilename(options) };
  return new Script(code, settings).runInContext(context, settings);
}

/** @type {(code: string, object?: object | symbol, options?: (Origin & RunOptions) | string) => unknown} */
function runInNewContext(code, object = {}, options = {}) {
  return runInContext(code, contextOf(object, { ...withFilename(options) }, 'context'), options);
}

/** @type {(code: string, parameters?: string[], options?: Origin & { contextExtensions?: object[] }) => Function} */
function compileFunction(code, parameters = [], options = {}) {
  checkString(code, 'code');
  const names = Array.from(checkArray(parameters, 'params'), (name, i) => checkString(name, `params[${i}]`));
  const origin = originOf(options, '');
  const { contextExtensions = [], parsingContext } = options;
  checkCompileOptions(code, options);
  const scope = scopes.get(parsingContext);
  if (parsingContext !== undefined && !scope) throw invalidArgType('options.parsingContext', 'Context', parsingContext);
  const extensions = Array.from(checkArray(contextExtensions, 'options.contextExtensions'), (extension, i) =>
    checkObject(extension, `options.contextExtensions[${i}]`),
  );
  const maker = native.functionMaker(code, ...origin, names, extensions.length, scope !== undefined);
  return reportCache((scope ? scope.run(maker, 0) : maker).call(extensions), options);
}

/** @type {(object: object) => boolean} */
function isContext(object) {
  if (!Array.isArray(object)) checkObject(object, 'object');
  return scopes.has(object);
}

const constants = Object.freeze({
  __proto__: null,
  USE_MAIN_CONTEXT_DEFAULT_LOADER: Symbol('vm_dynamic_import_main_context_default'),
  DONT_CONTEXTIFY: Symbol('vm_context_no_contextify'),
});

module.exports = {
  Script,
  compileFunction,
  constants,
  createContext,
  createScript,
  isContext,
  runInContext,
  runInNewContext,
  runInThisContext,
};
