'use strict';

// The Go bindings, with Node's errors.

const native = require('./native');

const ERRORS = {
  EPERM: [1, 'operation not permitted'],
  ENOENT: [2, 'no such file or directory'],
  EIO: [5, 'i/o error'],
  ENXIO: [6, 'no such device or address'],
  EBADF: [9, 'bad file descriptor'],
  EAGAIN: [11, 'resource temporarily unavailable'],
  EACCES: [13, 'permission denied'],
  EBUSY: [16, 'resource busy or locked'],
  EEXIST: [17, 'file already exists'],
  EXDEV: [18, 'cross-device link not permitted'],
  ENOTDIR: [20, 'not a directory'],
  EISDIR: [21, 'illegal operation on a directory'],
  EINVAL: [22, 'invalid argument'],
  EMFILE: [24, 'too many open files'],
  EFBIG: [27, 'file too large'],
  ENOSPC: [28, 'no space left on device'],
  ESPIPE: [29, 'invalid seek'],
  EROFS: [30, 'read-only file system'],
  EPIPE: [32, 'broken pipe'],
  ENAMETOOLONG: [36, 'name too long'],
  ENOSYS: [38, 'function not implemented'],
  ENOTEMPTY: [39, 'directory not empty'],
  ELOOP: [40, 'too many symbolic links encountered'],
  ENOTSUP: [95, 'operation not supported on socket'],
};

/** @type {(code: string, syscall: string, path?: string, dest?: string) => NodeJS.ErrnoException} */
function systemError(code, syscall, path, dest) {
  const [number, text] = ERRORS[code];
  const where = `${path === undefined ? '' : ` '${path}'`}${dest === undefined ? '' : ` -> '${dest}'`}`;
  const error = Object.assign(new Error(`${code}: ${text}, ${syscall}${where}`), { errno: -number, code, syscall });
  if (path !== undefined) error.path = path;
  if (dest !== undefined) error.dest = dest;
  return error;
}

/**
 * Makes a refusal that is Node's own and not the kernel's.
 * @type {(code: string, summary: string, info: { code: string, message: string, path: string, syscall: string }) => Error}
 */
function refusal(code, summary, info) {
  const [errno] = ERRORS[info.code];
  const { syscall, path } = info;
  const error = new Error(`${summary}: ${syscall} returned ${info.code} (${info.message}) ${path}`);
  Object.defineProperty(error, 'name', { value: 'SystemError', writable: true, configurable: true });
  return Object.assign(error, { code, info: { ...info, errno }, errno, syscall, path });
}

/**
 * Runs bindings, and blames their failure on a system call and its paths.
 * @type {<T>(work: () => T, syscall: string, path?: string, dest?: string) => T}
 */
function attempt(work, syscall, path, dest) {
  try {
    return work();
  } catch (thrown) {
    throw typeof thrown === 'string' ? systemError(thrown, syscall, path, dest) : thrown;
  }
}

module.exports = { attempt, native, refusal, systemError };
