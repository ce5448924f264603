'use strict';

const { kindOf, proxyParts } = require('./native');

const typedArrayPrototype = Object.getPrototypeOf(Uint8Array.prototype);
const elementTypeOf = Object.getOwnPropertyDescriptor(typedArrayPrototype, Symbol.toStringTag).get;
const boxes = ['BigInt', 'Boolean', 'Number', 'String', 'Symbol'];

const ofKind = (kind) => (value) => kindOf(value) === kind;
// To the engine, an async generator function is a plain one.
const isAsyncGenerator = (value) =>
  kindOf(value) === 'GeneratorFunction' && Function.prototype.toString.call(value).startsWith('async');
const isKey = (value, kind) => require('./keys').knownKeys.get(value)?.kind === kind;

function isNamespace(value) {
  const target = kindOf(value) === 'Proxy' ? proxyParts(value)?.[0] : undefined;
  if (kindOf(target) !== 'Object' || Object.getPrototypeOf(target) !== null) return false;
  return Object.getOwnPropertyDescriptor(target, Symbol.toStringTag)?.value === 'Module';
}

/** @type {Record<string, (value: unknown) => boolean>} */
const types = {
  isAnyArrayBuffer: (value) => kindOf(value).endsWith('ArrayBuffer'),
  isArgumentsObject: ofKind('Arguments'),
  isArrayBufferView: ArrayBuffer.isView,
  isBoxedPrimitive: (value) => boxes.includes(kindOf(value)),
  isCryptoKey: (value) => isKey(value, 'CryptoKey'),
  isAsyncFunction: (value) => kindOf(value) === 'AsyncFunction' || isAsyncGenerator(value),
  isGeneratorObject: ofKind('Generator'),
  isKeyObject: (value) => isKey(value, 'KeyObject'),
  isModuleNamespaceObject: isNamespace,
  isNativeError: ofKind('Error'),
  isProxy: (value) => kindOf(value) === 'Proxy' && !isNamespace(value),
  // The engine has no such value.
  isExternal: () => false,
};

const kinds = 'ArrayBuffer DataView Date GeneratorFunction Map MapIterator Promise RegExp Set SetIterator';
for (const kind of `${kinds} SharedArrayBuffer TypedArray WeakMap WeakSet`.split(' ')) types[`is${kind}`] = ofKind(kind);
for (const kind of boxes) types[`is${kind}Object`] = ofKind(kind);
for (const element of 'Uint8 Uint8Clamped Uint16 Uint32 Int8 Int16 Int32 Float16 Float32 Float64 BigInt64 BigUint64'.split(' ')) {
  const name = `${element}Array`;
  types[`is${name}`] = (value) => elementTypeOf.call(value) === name;
}

module.exports = types;
