'use strict';

const { coded } = require('../errors');

function refuse() {
  throw coded(Error, 'ERR_NOT_BUILDING_SNAPSHOT', 'Operation cannot be invoked when not building startup snapshot');
}

/** @type {typeof import('v8').startupSnapshot} */
exports.startupSnapshot = {
  addDeserializeCallback: refuse,
  addSerializeCallback: refuse,
  setDeserializeMainFunction: refuse,
  isBuildingSnapshot: () => false,
};
