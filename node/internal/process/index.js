'use strict';

const { coded, invalidArgType, invalidArgValue, notSupported, outOfRange } = require('../errors');
const { checkArray, checkBoolean, checkInteger, checkString } = require('../errors/check');
const EventEmitter = require('../events');
const { nextTick } = require('../timers/tasks');
const lifecycle = require('./lifecycle');
const native = require('./native');
const stdio = require('./stdio');

const VERSION = '26.10.0';
const [platform, arch, pid, ppid, executable, user, group, supportsModules] = native.identity();

function hrtime(earlier) {
  let nanoseconds = native.nanoseconds();
  if (earlier !== undefined) {
    if (checkArray(earlier, 'time').length !== 2) throw outOfRange('time', '2', earlier.length);
    nanoseconds -= earlier[0] * 1e9 + earlier[1];
  }
  const seconds = Math.floor(nanoseconds / 1e9);
  return [seconds, nanoseconds - seconds * 1e9];
}
hrtime.bigint = () => BigInt(native.nanoseconds());

function memoryUsage() {
  const [rss, heapTotal, heapUsed] = native.heap();
  return { rss, heapTotal, heapUsed, external: 0, arrayBuffers: 0 };
}
memoryUsage.rss = () => memoryUsage().rss;

function chdir(directory) {
  const fs = require('../fs');
  const target = checkString(directory, 'directory') && require('../path').resolve(directory);
  try {
    fs.opendirSync(target).closeSync();
    native.setCwd(fs.realpathSync(target));
  } catch (cause) {
    const reason = cause.message.split(',')[0];
    const error = coded(Error, cause.code, `${reason}, chdir '${native.cwd()}' -> '${directory}'`);
    throw Object.assign(error, { errno: cause.errno, syscall: 'chdir', path: native.cwd(), dest: directory });
  }
}

// A function in place of either only trims the stack in Node.
function warningOptions(type, code) {
  if (typeof type === 'function') return {};
  if (typeof type === 'object' && type !== null && !Array.isArray(type)) {
    return { ...warningOptions(checkString(type.type || '', 'type'), type.code), detail: type.detail };
  }
  if (type !== undefined) checkString(type, 'type');
  return { type, code: code === undefined || typeof code === 'function' ? undefined : checkString(code, 'code') };
}

function emitWarning(warning, type, code) {
  const options = warningOptions(type, code);
  let error = warning;
  if (typeof warning === 'string') {
    error = new Error(warning);
    error.name = options.type || 'Warning';
    if (options.code !== undefined) error.code = options.code;
    if (typeof options.detail === 'string') error.detail = options.detail;
  } else if (!(warning instanceof Error)) {
    throw invalidArgType('warning', ['Error', 'string'], warning);
  }
  if (error.name === 'DeprecationWarning' && process.noDeprecation) return;
  nextTick(() => {
    if (error.name === 'DeprecationWarning' && process.throwDeprecation) throw error;
    process.emit('warning', error);
  });
}

function printWarning({ name, message, code, detail }) {
  if (process.env.NODE_NO_WARNINGS === '1') return;
  stdio.write(2, `(node:${pid}) ${code ? `[${code}] ` : ''}${name}: ${message}\n${detail ? `${detail}\n` : ''}`);
}

function umask(next) {
  const mask = require('../fs/arguments').umask;
  const previous = mask.bits ?? 0o022;
  if (next === undefined) return previous;
  const isText = typeof next === 'string';
  if (isText && !/^[0-7]+$/.test(next))
    throw invalidArgValue('mask', next, 'must be a 32-bit unsigned integer or an octal string');
  mask.bits = checkInteger(isText ? Number.parseInt(next, 8) : next, 'mask', 0, 2 ** 32 - 1) & 0o777;
  return previous;
}

function loadEnvFile(path = '.env') {
  // A policy that refuses fs refuses this too.
  const text = native.builtin('fs').readFileSync(require('../fs/arguments').toPath(path), 'utf8');
  const variables = require('../util/dotenv').parseEnv(text);
  for (const name of Object.keys(variables)) if (!Object.hasOwn(process.env, name)) process.env[name] = variables[name];
}

const Process = { process: class extends EventEmitter {} }.process;

/** @type {NodeJS.Process} */
const process = Object.assign(new Process(), {
  title: 'node',
  domain: null,
  debugPort: 0,
  noProcessWarnings: false,
  version: `v${VERSION}`,
  versions: { node: VERSION },
  release: { name: 'node' },
  features: {
    inspector: false,
    debug: false,
    tls: false,
    require_module: supportsModules,
    typescript: supportsModules && 'strip',
  },
  config: {
    variables: {
      // Package intl may be enabled after this one.
      get v8_enable_i18n_support() {
        return Number(Object.hasOwn(globalThis, 'Intl'));
      },
    },
  },
  allowedNodeEnvironmentFlags: new Set(),
  platform,
  arch,
  pid,
  ppid,
  getuid: () => user,
  geteuid: () => user,
  getgid: () => group,
  getegid: () => group,
  argv: [executable, ...native.argv()],
  argv0: 'node',
  execArgv: [],
  execPath: executable,
  env: require('./env'),
  cwd: native.cwd,
  chdir,
  umask,
  loadEnvFile,
  nextTick,
  hrtime,
  uptime: () => native.nanoseconds() / 1e9,
  memoryUsage,
  availableMemory: () => require('../os/native').system('freemem'),
  // Node's answer for a limit that is not known.
  constrainedMemory: () => 0,
  cpuUsage: (earlier) => require('./usage').cpuUsage(earlier),
  resourceUsage: () => require('./usage').resourceUsage(),
  getActiveResourcesInfo: () => require('./usage').activeResources(),
  emitWarning,
  getBuiltinModule: (id) => native.builtin(checkString(id, 'id')),
  setSourceMapsEnabled: (enabled) => void require('../engine/native').sourceMaps(checkBoolean(enabled, 'enabled')),
  ref: (handle) => void (handle?.[Symbol.for('nodejs.ref')] ?? handle?.ref)?.call(handle),
  unref: (handle) => void (handle?.[Symbol.for('nodejs.unref')] ?? handle?.unref)?.call(handle),
  binding(name) {
    throw notSupported(`process.binding('${name}')`);
  },
});

Object.defineProperty(process, 'sourceMapsEnabled', {
  get: () => require('../engine/native').sourceMaps(),
  enumerable: true,
  configurable: true,
});
Object.defineProperty(process, Symbol.toStringTag, { value: 'process', writable: true, configurable: true });

const lazily = {
  stdin: () => stdio.stream(0),
  stdout: () => stdio.stream(1),
  stderr: () => stdio.stream(2),
  mainModule: native.mainModule,
  moduleLoadList: () => Array.from(native.loaded(), (name) => `NativeModule ${name}`),
};
for (const [name, get] of Object.entries(lazily)) {
  const set = (value) => Object.defineProperty(process, name, { value, writable: true });
  Object.defineProperty(process, name, { get, set, enumerable: true, configurable: true });
}

lifecycle.install(process);
process.on('warning', printWarning);

module.exports = process;
