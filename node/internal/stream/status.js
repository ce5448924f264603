'use strict';

// These ask by shape, since packages bring stream implementations of their own. Null means "cannot tell".

/** Marks a destroyed stream that does not record this itself. */
const abandoned = Symbol('abandoned');

const can = (value, method) => typeof value?.[method] === 'function';
const sideOf = (stream) => stream._writableState ?? stream._readableState;
// Web streams answer under the symbols that Node registers.
const ownAnswer = (stream, fact) => stream?.[Symbol.for(`nodejs.stream.${fact}`)];

/** @typedef {(value: unknown) => boolean} Test */
/** @typedef {(stream: unknown) => boolean | null} Check */

/** @type {Test} */
const isStream = (value) =>
  Boolean(value?._readableState || value?._writableState) || (can(value, 'on') && (can(value, 'write') || can(value, 'pipe')));

/** @type {Test} */
const hasReadSide = (value) =>
  can(value, 'pipe') &&
  can(value, 'on') &&
  (!value._writableState || (Boolean(value._readableState) && value._readableState.readable !== false));

/** @type {Test} */
const hasWriteSide = (value) =>
  can(value, 'write') && can(value, 'on') && (!value._readableState || value._writableState?.writable !== false);

/** @type {Test} */
const isWebReadable = (value) => !isStream(value) && can(value, 'getReader') && can(value, 'pipeThrough');

/** @type {Test} */
const isWebWritable = (value) => !isStream(value) && can(value, 'getWriter') && can(value, 'abort');

/** @type {Test} */
const isWebPair = (value) => isWebReadable(value?.readable) && isWebWritable(value.writable);

/** @type {Test} */
const isIterable = (value) => can(value, Symbol.asyncIterator) || can(value, Symbol.iterator);

/** @type {Check} */
function isDestroyed(stream) {
  return isStream(stream) ? Boolean(stream.destroyed || stream[abandoned] || sideOf(stream)?.destroyed) : null;
}

/** @type {Check} */
function isReadable(stream) {
  if (typeof stream?.readable !== 'boolean') return ownAnswer(stream, 'readable') ?? null;
  const side = stream._readableState;
  return !isDestroyed(stream) && hasReadSide(stream) && stream.readable && !side?.endEmitted;
}

/** @type {Check} */
function isWritable(stream) {
  if (typeof stream?.writable !== 'boolean') return ownAnswer(stream, 'writable') ?? null;
  return (
    !isDestroyed(stream) && hasWriteSide(stream) && stream.writable && !stream.writableEnded && !stream._writableState?.ended
  );
}

/** @type {Test} */
function isFinished(stream) {
  return isStream(stream) && (isDestroyed(stream) || !(isReadable(stream) || isWritable(stream)));
}

/** @type {Test} */
function isDisturbed(stream) {
  return Boolean(ownAnswer(stream, 'disturbed') ?? (stream?.readableDidRead || stream?.readableAborted));
}

/** @type {Test} */
function isErrored(stream) {
  return Boolean(ownAnswer(stream, 'errored') ?? (stream?._readableState?.errorEmitted || stream?._writableState?.errorEmitted));
}

module.exports = {
  abandoned,
  hasReadSide,
  hasWriteSide,
  isDestroyed,
  isDisturbed,
  isErrored,
  isFinished,
  isIterable,
  isReadable,
  isStream,
  isWebPair,
  isWebReadable,
  isWebWritable,
  isWritable,
  sideOf,
};
