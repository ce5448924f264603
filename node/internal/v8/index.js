'use strict';

const { coded, notSupported } = require('../errors');
const { checkString } = require('../errors/check');

function refuse() {
  throw coded(Error, 'ERR_NOT_BUILDING_SNAPSHOT', 'Operation cannot be invoked when not building startup snapshot');
}

/** @type {(content: string) => boolean} The engine keeps a string in bytes only if all of it is ASCII. */
exports.isStringOneByteRepresentation = (content) => !/[\u0080-\uffff]/.test(checkString(content, 'content'));

/** @type {(value: unknown) => Buffer} */
exports.serialize = (value) => require('./serialize').serialize(value);

/** @type {(view: ArrayBufferView) => unknown} */
exports.deserialize = (view) => require('./deserialize').deserialize(view);

/** @type {() => Record<string, number>} */
exports.getHeapStatistics = () => require('./heap').statistics();

/** @type {() => import('v8').HeapSpaceInfo[]} */
exports.getHeapSpaceStatistics = () => require('./heap').spaces();

/** @type {(flags: string) => never} */
exports.setFlagsFromString = (flags) => {
  checkString(flags, 'flags');
  throw notSupported('v8.setFlagsFromString');
};

/** @type {typeof import('v8').startupSnapshot} */
exports.startupSnapshot = {
  addDeserializeCallback: refuse,
  addSerializeCallback: refuse,
  setDeserializeMainFunction: refuse,
  isBuildingSnapshot: () => false,
};
