'use strict';

const { checkFunction, checkObject } = require('../errors/check');
const { nextTick, observe } = require('../timers/tasks');
const { toBuffer, toDescriptor, toPath, toSeconds } = require('./arguments');
const { callbackForm, later, promised, syncForm, takeCallback } = require('./forms');
const { Dirent, Stats } = require('./stats');
const { native } = require('./system');

const operations = {
  ...require('./content'),
  ...require('./metadata'),
  ...require('./directories'),
  glob: (...args) => require('./glob').glob(...args),
};

/** @type {typeof import('node:fs')} */
const fs = module.exports;

for (const [name, operation] of Object.entries(operations)) {
  fs[name] = callbackForm(name, operation);
  fs[`${name}Sync`] = syncForm(`${name}Sync`, operation);
}

/** Unlike the native form, this one drops ".." before it follows links, and blames the first name that is missing. */
function realpath(path, options) {
  const { dirname, resolve } = require('../path');
  const absolute = resolve(toPath(typeof path === 'object' ? path : String(path)));
  const work = operations.realpath(absolute, options);
  return () => {
    try {
      return work();
    } catch (error) {
      const trail = [absolute];
      while (trail[0] !== '/') trail.unshift(dirname(trail[0]));
      for (const name of trail) if (operations.lstat(name)().isSymbolicLink()) operations.stat(name)();
      throw error;
    }
  };
}

fs.realpath = Object.assign(callbackForm('realpath', realpath), { native: fs.realpath });
fs.realpathSync = Object.assign(syncForm('realpathSync', realpath), { native: fs.realpathSync });

/** read(fd), read(fd, options) and read(fd, buffer, ...) all come to the last. */
function withBuffer([fd, first, ...rest]) {
  if (ArrayBuffer.isView(first) || rest.length > 0) return checkReadOptions([fd, first, ...rest]);
  const { buffer = toBuffer(new ArrayBuffer(16384)) } = checkObject(first ?? {}, 'options');
  return [fd, buffer, first ?? {}];
}

/** A third argument that is also the last is options, never an offset. After an offset, no length means none. */
function checkReadOptions(args) {
  if (args.length === 3 && ArrayBuffer.isView(args[1])) checkObject(args[2] ?? {}, 'options');
  if (args.length > 3) args[3] ??= 0;
  return args;
}

fs.readSync = syncForm('readSync', (...args) => operations.read(...checkReadOptions(args[2] === null ? args.slice(0, 2) : args)));

// These blame a wrong length before a missing callback.
for (const name of ['truncate', 'ftruncate']) {
  const form = fs[name];
  const checked = (subject, ...rest) => {
    if (typeof rest[0] !== 'function') operations[name](subject, rest[0]);
    form(subject, ...rest);
  };
  fs[name] = Object.defineProperty(checked, 'name', { value: name });
}

// These call back with the buffer after the count.
for (const [name, ...results] of [
  ['read', 'bytesRead', 'buffer'],
  ['readv', 'bytesRead', 'buffers'],
  ['write', 'bytesWritten', 'buffer'],
  ['writev', 'bytesWritten', 'buffers'],
]) {
  const start = (args, callback) => {
    const whole = name === 'read' ? withBuffer(args) : args;
    later(operations[name](...whole), (error, count = 0) => callback(error, count, whole[1]));
  };
  const form = (...args) => {
    toDescriptor(args[0]);
    start(args, takeCallback(args));
  };
  const promising = async (...args) => {
    const whole = name === 'read' ? withBuffer(args) : args;
    return { [results[0]]: await promised(operations[name](...whole)), [results[1]]: whole[1] };
  };
  fs[name] = Object.defineProperty(promisifiedAs(promising, form), 'name', { value: name });
}

function promisifiedAs(value, form) {
  return Object.defineProperty(form, Symbol.for('nodejs.util.promisify.custom'), { value, configurable: true });
}

function existsSync(path) {
  try {
    return native.exists(toPath(path));
  } catch {
    return false;
  }
}

function rethrow(error) {
  if (error) throw error;
}

Object.assign(fs, {
  existsSync,
  exists: promisifiedAs(
    (path) => promised(() => existsSync(path)),
    function exists(path, callback) {
      checkFunction(callback, 'cb');
      later(
        () => existsSync(path),
        (_, found) => callback(found),
      );
    },
  ),
  close: (fd, callback = rethrow) => later(operations.close(fd), checkFunction(callback, 'cb')),
  cp(...args) {
    const callback = takeCallback(args);
    observe(
      require('./copy').copyLater(...args),
      () => nextTick(callback, null),
      (error) => nextTick(callback, error),
    );
  },
  cpSync: (...args) => require('./copy').copyNow(...args),
  mkdtempDisposableSync(prefix, options) {
    const path = operations.mkdtemp(prefix, options)();
    const remove = operations.rm(require('../path').resolve(toPath(path)), { recursive: true, force: true });
    return { path, remove, [Symbol.dispose]: remove };
  },
  openAsBlob: async (path, options) => fs.openAsBlobSync(path, options),
  openAsBlobSync: (path, options) => require('./blob').openAsBlob(path, options),
  watch: (path, options, listener) => require('./watch').watch(path, options, listener),
  watchFile: (path, options, listener) => require('./watchfile').watchFile(path, options, listener),
  unwatchFile: (path, listener) => require('./watchfile').unwatchFile(path, listener),
  createReadStream: (path, options) => new fs.ReadStream(path, options),
  createWriteStream: (path, options) => new fs.WriteStream(path, options),
  lchmod: undefined,
  lchmodSync: undefined,
  _toUnixTimestamp: toSeconds,
  Dirent,
  Stats,
  constants: require('./constants'),
});

for (const [name, load] of Object.entries({
  Dir: () => require('./dir').Dir,
  ReadStream: () => require('./streams').ReadStream,
  WriteStream: () => require('./streams').WriteStream,
  FileReadStream: () => require('./streams').ReadStream,
  FileWriteStream: () => require('./streams').WriteStream,
  promises: () => require('./promises'),
})) {
  Object.defineProperty(fs, name, {
    enumerable: true,
    configurable: true,
    get: load,
    set(value) {
      Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
    },
  });
}

require('../engine/factories').allowNew(module.exports);
