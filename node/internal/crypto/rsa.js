'use strict';

const { coded, notSupported } = require('../errors');
const { checkString } = require('../errors/check');
const { findAlgorithm, naming } = require('./algorithms');
const { checkBytes, toBuffer } = require('./bytes');
const { privateHandle, publicHandle } = require('./keys');
const native = require('./native');

function hashOption(name, option) {
  const algorithm = findAlgorithm(checkString(name, `key.${option}`));
  if (!algorithm || algorithm.extendable) throw naming(name, coded(Error, 'ERR_OSSL_EVP_INVALID_DIGEST', 'Invalid digest used'));
  if (!algorithm.forKeys) throw notSupported(`RSA-OAEP with ${algorithm.name}`);
  return algorithm.name;
}

/** @type {(binding: Function, handleOf: Function) => (key: unknown, buffer: import('./bytes').Bytes) => Buffer} */
const operation = (binding, handleOf) => (key, buffer) => {
  const handle = handleOf(key);
  const { padding, oaepHash = 'sha1', mgf1Hash = oaepHash, oaepLabel = '', encoding } = key;
  const hashes = [hashOption(oaepHash, 'oaepHash'), hashOption(mgf1Hash, 'mgf1Hash')];
  const label = checkBytes(oaepLabel, 'key.oaepLabel', encoding);
  const input = checkBytes(buffer, 'buffer', encoding);
  // A padding that is no number must not pass for the default.
  if (padding && !(padding >= 1)) throw coded(Error, 'ERR_OSSL_RSA_UNKNOWN_PADDING_TYPE', 'unknown padding type');
  return toBuffer(binding(handle, input, padding, ...hashes, label));
};

module.exports = {
  privateDecrypt: operation(native.privateDecrypt, privateHandle),
  privateEncrypt: operation(native.privateEncrypt, privateHandle),
  publicDecrypt: operation(native.publicDecrypt, publicHandle),
  publicEncrypt: operation(native.publicEncrypt, publicHandle),
};
