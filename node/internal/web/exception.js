'use strict';

const { defineConstants, expose } = require('./idl');

// The legacy constants and the names that have them. A code is the position, counted from 1.
const LEGACY = `INDEX_SIZE:IndexSize DOMSTRING_SIZE HIERARCHY_REQUEST:HierarchyRequest WRONG_DOCUMENT:WrongDocument
  INVALID_CHARACTER:InvalidCharacter NO_DATA_ALLOWED NO_MODIFICATION_ALLOWED:NoModificationAllowed NOT_FOUND:NotFound
  NOT_SUPPORTED:NotSupported INUSE_ATTRIBUTE:InUseAttribute INVALID_STATE:InvalidState SYNTAX:Syntax
  INVALID_MODIFICATION:InvalidModification NAMESPACE:Namespace INVALID_ACCESS:InvalidAccess VALIDATION TYPE_MISMATCH:TypeMismatch
  SECURITY:Security NETWORK:Network ABORT:Abort URL_MISMATCH:URLMismatch QUOTA_EXCEEDED:QuotaExceeded TIMEOUT:Timeout
  INVALID_NODE_TYPE:InvalidNodeType DATA_CLONE:DataClone`;

const codes = new Map();
const constants = {};
LEGACY.split(/\s+/).forEach((entry, index) => {
  const [constant, name] = entry.split(':');
  constants[`${constant}_ERR`] = index + 1;
  if (name) codes.set(`${name}Error`, index + 1);
});

/** @type {(value: object) => boolean} */
let isDOMException;

class DOMException extends Error {
  #message;
  #name;

  /**
   * @param {string} [message]
   * @param {string | { name?: string, cause?: unknown }} [options]
   */
  constructor(message = '', options = 'Error') {
    const settings = typeof options === 'object' && options !== null ? options : { name: options };
    super(undefined, settings);
    this.#message = `${message}`;
    this.#name = 'name' in settings ? `${settings.name}` : 'Error';
    // The engine may have written the first line before the name and message were known.
    const frames = /\n\s+at .*/s.exec(new Error().stack)?.[0] ?? '';
    const value = `${Error.prototype.toString.call(this)}${frames}`;
    Object.defineProperty(this, 'stack', { value, writable: true, configurable: true });
  }

  static {
    isDOMException = (value) => #name in value;
  }

  get name() {
    return #name in this ? this.#name : 'Error';
  }

  get message() {
    return #message in this ? this.#message : '';
  }

  get code() {
    return codes.get(this.#name) ?? 0;
  }
}

expose(DOMException);
defineConstants(DOMException, constants);

module.exports = { DOMException, isDOMException };
