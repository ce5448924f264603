'use strict';

const { Buffer } = require('../buffer');
const { coded, invalidArgType, invalidArgValue } = require('../errors');
const { checkBoolean, checkObject, checkString } = require('../errors/check');
const { knownKeys } = require('../util/keys');
const { hash } = require('./hash');
const { CURVES } = require('./keykinds');
const { KeyObject, createPublicKey, handleOf } = require('./keys');
const native = require('./native');
const { TAGS, distinguishedText, generalText, lowerASCII, matchesHost, nameOf } = require('./x509names');

const INSPECTED = `subject subjectAltName issuer infoAccess validFrom validTo validFromDate validToDate fingerprint
  fingerprint256 fingerprint512 keyUsage serialNumber signatureAlgorithm signatureAlgorithmOid`.split(/\s+/);
const MATCHING = { wildcards: true, partialWildcards: true, multiLabelWildcards: false, singleLabelSubdomains: false };

const invalidName = () => coded(TypeError, 'ERR_INVALID_ARG_VALUE', 'Invalid name');

function timeText(time) {
  const [, day, month, year, clock] = new Date(time).toUTCString().split(' ');
  return `${month} ${day.replace(/^0/, ' ')} ${clock} ${year} GMT`;
}

function checkMatching(text, name, options = {}) {
  checkString(text, name);
  const { subject = 'default' } = checkObject(options, 'options');
  const settings = { subject: checkString(subject, 'options.subject') };
  for (const [key, usual] of Object.entries(MATCHING)) {
    settings[key] = options[key] === undefined ? usual : checkBoolean(options[key], `options.${key}`);
  }
  if (!['default', 'always', 'never'].includes(subject)) throw invalidArgValue('options.subject', subject);
  if (text.includes('\0')) throw invalidName();
  return settings;
}

function checkKey(key, type) {
  if (!(key instanceof KeyObject)) throw invalidArgType('pkey', 'KeyObject', key);
  if (key.type !== type) throw invalidArgValue('pkey', key);
  return key;
}

function comparable(name) {
  const fold = ([oid, value]) =>
    `${oid}=${lowerASCII(value)
      .replace(/[ \t-\r]+/g, ' ')
      .replace(/^ | $/g, '')}`;
  return JSON.stringify(name.map((set) => set.map(fold).sort()));
}

function nameObject(name) {
  const object = Object.create(null);
  for (const [oid, value] of name.flat()) {
    const key = nameOf(oid);
    object[key] = key in object ? [object[key], value].flat() : value;
  }
  return object;
}

function accessObject(names) {
  const object = Object.create(null);
  for (const name of names) {
    const [, kind, value] = /^([^:]*):(.*)$/s.exec(generalText(name));
    const key = `${nameOf(name.method)} - ${kind}`;
    object[key] = [...(object[key] ?? []), value[0] === '"' ? JSON.parse(value) : value];
  }
  return object;
}

function legacyKey(key) {
  const { modulusLength, publicExponent, namedCurve } = key.asymmetricKeyDetails;
  if (modulusLength) {
    return {
      modulus: native.hex(native.keyNumbers(handleOf(key))[0]).toUpperCase(),
      exponent: `0x${publicExponent.toString(16).toUpperCase()}`,
      pubkey: key.export({ format: 'der', type: 'spki' }),
      bits: modulusLength,
    };
  }
  if (!namedCurve) return {};
  const nistCurve = CURVES.get(namedCurve);
  return { pubkey: key.export({ format: 'raw-public' }), bits: Number(nistCurve.slice(2)), asn1Curve: namedCurve, nistCurve };
}

class X509Certificate {
  #fields;
  #raw;
  #publicKey;

  /** @param {string | ArrayBufferView} buffer PEM or DER */
  constructor(buffer) {
    if (typeof buffer !== 'string' && !ArrayBuffer.isView(buffer)) {
      throw invalidArgType('buffer', ['string', 'Buffer', 'TypedArray', 'DataView'], buffer);
    }
    this.#fields = JSON.parse(native.describeCertificate(buffer));
    knownKeys.set(this, { kind: 'X509Certificate', copy: () => new X509Certificate(this.#der()) });
  }

  #der() {
    return Buffer.from(this.#fields.raw, 'base64');
  }

  #fingerprint(digest) {
    return hash(digest, this.#der()).toUpperCase().match(/../g).join(':');
  }

  // The alternative names of a kind, and then the subject's if the setting asks for them.
  #names(tag, attribute, subject) {
    const names = (this.#fields.altNames ?? []).filter((name) => name.tag === tag).map((name) => name.text);
    if (subject === 'never' || (subject === 'default' && names.length > 0)) return names;
    return names.concat(nameObject(this.#fields.subject)[attribute] ?? []);
  }

  get subject() {
    return distinguishedText(this.#fields.subject);
  }

  get subjectAltName() {
    return this.#fields.altNames?.map(generalText).join(', ');
  }

  get issuer() {
    return distinguishedText(this.#fields.issuer);
  }

  // Only a certificate from a TLS socket has one.
  get issuerCertificate() {
    return undefined;
  }

  get infoAccess() {
    return this.#fields.access?.map((name) => `${nameOf(name.method)} - ${generalText(name)}`).join('\n');
  }

  get validFrom() {
    return timeText(this.#fields.notBefore);
  }

  get validTo() {
    return timeText(this.#fields.notAfter);
  }

  get validFromDate() {
    return new Date(this.#fields.notBefore);
  }

  get validToDate() {
    return new Date(this.#fields.notAfter);
  }

  get fingerprint() {
    return this.#fingerprint('sha1');
  }

  get fingerprint256() {
    return this.#fingerprint('sha256');
  }

  get fingerprint512() {
    return this.#fingerprint('sha512');
  }

  get keyUsage() {
    return this.#fields.usages;
  }

  get serialNumber() {
    return this.#fields.serial;
  }

  get signatureAlgorithm() {
    const name = nameOf(this.#fields.signature);
    return name === this.#fields.signature ? undefined : name;
  }

  get signatureAlgorithmOid() {
    return this.#fields.signature;
  }

  get raw() {
    this.#raw ??= this.#der();
    return this.#raw;
  }

  get publicKey() {
    this.#publicKey ??= createPublicKey({ key: Buffer.from(this.#fields.publicKey, 'base64'), format: 'der', type: 'spki' });
    return this.#publicKey;
  }

  get ca() {
    return this.#fields.isCA && this.#fields.maySign;
  }

  toString() {
    return `-----BEGIN CERTIFICATE-----\n${this.#fields.raw.replace(/.{1,64}/g, '$&\n')}-----END CERTIFICATE-----\n`;
  }

  toJSON() {
    return this.toString();
  }

  checkHost(name, options) {
    const settings = checkMatching(name, 'name', options);
    return this.#names(TAGS.dns, 'CN', settings.subject).find((pattern) => matchesHost(pattern, name, settings));
  }

  checkEmail(email, options) {
    const { subject } = checkMatching(email, 'email', options);
    const fold = (address) => address.replace(/@[^@]*$/, lowerASCII);
    return this.#names(TAGS.email, 'emailAddress', subject).map(fold).includes(fold(email)) ? email : undefined;
  }

  checkIP(ip, options) {
    checkMatching(ip, 'ip', options);
    const address = native.expandAddress(ip);
    if (!address) throw invalidName();
    return this.#names(TAGS.ip, '', 'never').includes(address) ? ip : undefined;
  }

  checkIssued(otherCert) {
    if (!(otherCert instanceof X509Certificate)) throw invalidArgType('otherCert', 'X509Certificate', otherCert);
    const { issuer, authority, signedBy } = this.#fields;
    const other = otherCert.#fields;
    if (authority.keyID && other.keyID && authority.keyID !== other.keyID) return false;
    if (authority.serial && authority.serial !== other.serial) return false;
    if (authority.issuer && comparable(authority.issuer) !== comparable(other.issuer)) return false;
    return signedBy === other.keyKind && other.maySign && comparable(issuer) === comparable(other.subject);
  }

  checkPrivateKey(pkey) {
    return createPublicKey(checkKey(pkey, 'private')).equals(this.publicKey);
  }

  verify(pkey) {
    return native.verifyCertificate(this.#der(), handleOf(checkKey(pkey, 'public')));
  }

  toLegacyObject() {
    const { modulus, exponent, pubkey, bits, asn1Curve, nistCurve } = legacyKey(this.publicKey);
    return {
      subject: nameObject(this.#fields.subject),
      issuer: nameObject(this.#fields.issuer),
      subjectaltname: this.subjectAltName,
      infoAccess: this.#fields.access && accessObject(this.#fields.access),
      ca: this.ca,
      modulus,
      exponent,
      pubkey,
      bits,
      valid_from: this.validFrom,
      valid_to: this.validTo,
      fingerprint: this.fingerprint,
      fingerprint256: this.fingerprint256,
      fingerprint512: this.fingerprint512,
      ext_key_usage: this.keyUsage?.slice(),
      serialNumber: this.serialNumber,
      raw: this.#der(),
      asn1Curve,
      nistCurve,
    };
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    if (depth < 0) return this;
    const shown = Object.fromEntries(INSPECTED.map((key) => [key, this[key]]));
    return `X509Certificate ${inspect(shown, { ...options, depth: options.depth === null ? null : options.depth - 1 })}`;
  }
}

module.exports = { X509Certificate };
