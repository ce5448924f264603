'use strict';

const { coded, show } = require('../errors');

/** @type {Record<string, (...details: unknown[]) => Error>} */
module.exports = {
  afterDestroy: (method) => coded(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`),
  alreadyFinished: () => coded(Error, 'ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'),
  badReturn(wanted, name, value) {
    const got = value?.constructor?.name ? `an instance of ${value.constructor.name}` : show(value);
    const shown =
      value === undefined || value === null || typeof value === 'object' ? got : `type ${typeof value} (${show(value)})`;
    return coded(
      TypeError,
      'ERR_INVALID_RETURN_VALUE',
      `Expected ${wanted} to be returned from the "${name}" function but got ${shown}.`,
    );
  },
  calledTwice: () => coded(Error, 'ERR_MULTIPLE_CALLBACK', 'Callback called multiple times'),
  cannotPipe: () => coded(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'),
  closedTarget: () => coded(Error, 'ERR_STREAM_UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream'),
  missing: (name) => coded(TypeError, 'ERR_MISSING_ARGS', `The "${name}" argument must be specified`),
  nullChunk: () => coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream'),
  prematureClose: () => coded(Error, 'ERR_STREAM_PREMATURE_CLOSE', 'Premature close'),
  pushAfterEnd: () => coded(Error, 'ERR_STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF'),
  unimplemented: (method) => coded(Error, 'ERR_METHOD_NOT_IMPLEMENTED', `The ${method}() method is not implemented`),
  unknownEncoding: (encoding) => coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`),
  unshiftAfterEnd: () => coded(Error, 'ERR_STREAM_UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event'),
  writeAfterEnd: () => coded(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end'),
};
