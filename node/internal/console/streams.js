'use strict';

const { coded } = require('../errors');
const { checkInteger, checkObject, checkOneOf } = require('../errors/check');

function ignore() {}

function checkOptions({ colorMode, inspectOptions, groupIndentation }) {
  if (colorMode !== undefined) checkOneOf(colorMode, 'colorMode', ['auto', true, false]);
  if (groupIndentation !== undefined) checkInteger(groupIndentation, 'groupIndentation', 0, 1000);
  if (inspectOptions === undefined) return;
  if (checkObject(inspectOptions, 'options.inspectOptions').colors !== undefined && colorMode !== undefined) {
    const message = 'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"';
    throw coded(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
}

function writeQuietly(stream, text) {
  try {
    stream.once?.('error', ignore);
    stream.write(text, (error) => {
      // The stream is about to emit this error, which is fatal if nobody listens.
      if (error && stream.listenerCount?.('error') === 0) stream.once('error', ignore);
    });
  } catch {
    // Ignoring errors is what the caller asked for.
  } finally {
    stream.removeListener?.('error', ignore);
  }
}

/**
 * Checks a Console's options and gives it its streams.
 * @param {Console} console
 * @param {import('console').ConsoleConstructorOptions} options
 * @returns {import('./console').Output}
 */
exports.attach = (console, options) => {
  const { stdout, stderr = stdout, ignoreErrors = true } = options;
  for (const [name, value] of Object.entries({ stdout, stderr })) {
    if (typeof value?.write !== 'function') {
      throw coded(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', `Console expects a writable stream instance for ${name}`);
    }
    Object.defineProperty(console, `_${name}`, { value, writable: true, configurable: true });
  }
  checkOptions(options);
  const stream = (fd) => (fd === 1 ? console._stdout : console._stderr);
  return { terminal: stream, write: (fd, text) => (ignoreErrors ? writeQuietly(stream(fd), text) : stream(fd).write(text)) };
};
