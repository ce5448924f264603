'use strict';

// mock.module. A replaced Module._load serves require, and hooks send an import to a made-up URL.

const { coded, invalidArgValue } = require('../errors');
const { checkBoolean, checkObject, checkString } = require('../errors/check');
const { getBuiltinModule } = require('../process');
const { fileURLToPath, pathToFileURL } = require('../url/file');

const Module = getBuiltinModule('module');
const SCHEME = 'node-test-mock:';
const SERVED = "process.getBuiltinModule('node:test')[Symbol.for('cjs.testRun')].served";

/** By the file or core module that they stand in for. @type {Map<string, ModuleMock>} */
const mocks = new Map();
/** What each made-up URL exports, by its number. @type {object[]} */
const served = [];

const invalidState = (words) => coded(Error, 'ERR_INVALID_STATE', `Invalid state: ${words}`);

function exportsFrom(options) {
  const { exports: given, namedExports = {} } = options;
  if (given === undefined) {
    const named = Object.getOwnPropertyDescriptors(checkObject(namedExports, 'options.namedExports'));
    return Object.defineProperties('defaultExport' in options ? { default: options.defaultExport } : {}, named);
  }
  for (const older of ['namedExports', 'defaultExport']) {
    if (older in options) throw invalidArgValue('options.exports', given, `cannot be used with 'options.${older}'`);
  }
  return checkObject(given, 'options.exports');
}

/** CommonJS has one value: the default export, with the named ones on it. */
function joined(exports) {
  const { default: given, ...named } = Object.getOwnPropertyDescriptors(exports);
  const value = given ? exports.default : {};
  if (Object.keys(named).length === 0) return value;
  if (Object(value) === value) return Object.defineProperties(value, named);
  throw new Error('Cannot create mock: named exports need a default export that is an object');
}

function isModule(url) {
  if (!/^file:.*\.[jt]s$/.test(url)) return /\.m[jt]s$/.test(url);
  const manifest = Module.findPackageJSON(url);
  return manifest !== undefined && JSON.parse(require('../fs').readFileSync(manifest, 'utf8')).type === 'module';
}

class ModuleMock {
  #made = {};

  /** @param {string} caller the file that the specifier is relative to */
  constructor(specifier, options, caller) {
    const { cache = false } = checkObject(options, 'options');
    this.caches = checkBoolean(cache, 'options.cache');
    this.exports = exportsFrom(options);
    this.specifier = specifier;
    this.parentURL = pathToFileURL(caller).href;
  }

  #make(key, make) {
    if (!this.caches || !(key in this.#made)) this.#made[key] = make();
    return this.#made[key];
  }

  required() {
    return this.#make('required', () => joined(this.exports));
  }

  urlInPlaceOf(url) {
    const namespace = () => ({ ...this.exports, ...(!isModule(url) && { default: this.required() }) });
    return this.#make('url', () => SCHEME + (served.push(namespace()) - 1));
  }
}

/** Returns undefined for what cannot be found, and leaves it to the real load to say why. */
function orNothing(find) {
  try {
    return find();
  } catch {
    return undefined;
  }
}

const keyOf = (filename) => filename?.replace(/^node:/, '');

const { _load: load } = Module;
Module._load = function (request, parent, ...rest) {
  const mock = mocks.size > 0 && mocks.get(keyOf(orNothing(() => Module._resolveFilename(request, parent))));
  return mock ? mock.required() : load.call(this, request, parent, ...rest);
};

Module.registerHooks({
  resolve(specifier, context, next) {
    const found = next(specifier, context);
    if (!context.conditions.includes('import')) return found;
    // A package may give import another file than it gives require.
    const mock =
      mocks.get(found.url.startsWith('file:') ? fileURLToPath(found.url) : keyOf(found.url)) ??
      [...mocks.values()].find(
        ({ specifier, parentURL }) => orNothing(() => next(specifier, { ...context, parentURL }).url) === found.url,
      );
    return mock ? { url: mock.urlInPlaceOf(found.url) } : found;
  },
  load(url, context, next) {
    if (!url.startsWith(SCHEME)) return next(url, context);
    const id = Number(url.slice(SCHEME.length));
    const names = Object.keys(served[id]).map((name) => JSON.stringify(name));
    const lines = names.map((name, i) => `const v${i} = ${SERVED}(${id})[${name}]; export { v${i} as ${name} };`);
    return { format: 'module', source: lines.join('\n'), shortCircuit: true };
  },
});

function targetOf(specifier, caller) {
  try {
    return keyOf(Module.createRequire(caller).resolve(specifier.startsWith('file:') ? fileURLToPath(specifier) : specifier));
  } catch (error) {
    if (error.code === 'ERR_PACKAGE_PATH_NOT_EXPORTED') return specifier; // It may be for import alone.
    throw error;
  }
}

/** @type {(specifier: string | URL, options: object, caller: string) => { restore(): void }} */
exports.mockModule = (given, options, caller) => {
  const specifier = given instanceof URL ? given.href : checkString(given, 'specifier');
  const [mock, key] = [new ModuleMock(specifier, options, caller), targetOf(specifier, caller)];
  if (mocks.has(key)) throw invalidState(`Cannot mock '${specifier}'. The module is already mocked.`);
  mocks.set(key, mock);
  return {
    restore() {
      if (mocks.get(key) === mock) mocks.delete(key);
    },
  };
};

/** @type {(id: number) => object} */
exports.served = (id) => served[id];
