'use strict';

// The Blobs that URL.createObjectURL has named.

const { invalidArgType } = require('../errors');
const { Blob } = require('./blob');

/** @type {Map<string, Blob>} */
const blobs = new Map();

// It looks like Node's UUID, and need not be secret: no other runtime can resolve it.
const newID = () => 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () => Math.floor(Math.random() * 16).toString(16));

const keyOf = (url) => `${url}`.split(/[?#]/, 1)[0];

/** @type {(blob: Blob) => string} */
exports.createObjectURL = (blob) => {
  if (!(blob instanceof Blob)) throw invalidArgType('obj', 'Blob', blob);
  const url = `blob:nodedata:${newID()}`;
  blobs.set(url, blob);
  return url;
};

/** @type {(url: string) => void} */
exports.revokeObjectURL = (url) => {
  blobs.delete(keyOf(url));
};

/** @type {(url: string) => Blob | undefined} */
exports.resolveObjectURL = (url) => {
  const blob = blobs.get(keyOf(url));
  return blob?.slice(0, blob.size, blob.type);
};
