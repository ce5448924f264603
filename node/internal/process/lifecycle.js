'use strict';

const { coded, invalidArgType } = require('../errors');
const { checkFunction, checkInteger } = require('../errors/check');
const native = require('./native');

let process;
let exitCode;
let capture = null;
let domains;

function setExitCode(code) {
  if (code === undefined || code === null) {
    exitCode = undefined;
    return;
  }
  const number = typeof code === 'string' && code !== '' ? Number(code) : code;
  if (typeof number !== 'number' || Number.isNaN(number)) throw invalidArgType('code', 'number', code);
  exitCode = checkInteger(number, 'code');
}

function onUncaught(error, origin) {
  let reported = error;
  if (origin === 'unhandledRejection' && !(Object(error) === error && 'stack' in error)) {
    const reason = require('../util/inspect').inspect(error);
    reported = coded(Error, 'ERR_UNHANDLED_REJECTION', `A promise that has no handler was rejected with ${reason}`);
    reported.name = 'UnhandledPromiseRejection';
  }
  process.emit('uncaughtExceptionMonitor', reported, origin);
  if (!capture) return domains?.uncaught(reported) || process.emit('uncaughtException', reported, origin);
  capture(reported);
  return true;
}

/** @param {NodeJS.Process} target */
exports.install = (target) => {
  process = target;
  Object.defineProperty(process, 'exitCode', { get: () => exitCode, set: setExitCode, enumerable: true });
  process._exiting = false;
  process.reallyExit = native.exit;
  process.exit = function exit(code) {
    if (code !== undefined) setExitCode(code);
    process.reallyExit(exports.emitExit());
  };
  process.hasUncaughtExceptionCaptureCallback = () => capture !== null;
  process.setUncaughtExceptionCaptureCallback = (callback) => {
    if (callback !== null) checkFunction(callback, 'fn');
    if (callback && capture)
      throw coded(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', 'A capture callback is already set');
    capture = callback;
  };
  native.listen(
    onUncaught,
    (reason, promise) => domains?.unhandled(reason, promise) || process.emit('unhandledRejection', reason, promise),
    (promise) => process.emit('rejectionHandled', promise),
  );
};

/**
 * Offers failures to domains before the process's listeners. Each function returns whether one took it.
 * @param {{ uncaught(error: unknown): boolean, unhandled(reason: unknown, promise: Promise<unknown>): boolean | undefined }} handlers
 */
exports.divert = (handlers) => {
  domains = handlers;
};

/** Lets scripts add work to a loop that has run out. */
exports.emitBeforeExit = () => {
  process.emit('beforeExit', exitCode ?? 0);
};

/**
 * Emits 'exit', the first time.
 * @param {number} [status] replaces process.exitCode
 * @returns {number} the status that the listeners leave
 */
exports.emitExit = (status) => {
  if (status) exitCode = status;
  if (!process._exiting) {
    process._exiting = true;
    // In Node, other threads have been making these changes meanwhile.
    if (native.changesPending()) require('../fs/pending').hurry();
    process.emit('exit', exitCode ?? 0);
  }
  return exitCode ?? 0;
};
