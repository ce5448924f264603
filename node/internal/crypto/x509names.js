'use strict';

// The names in a certificate: their text forms, and how hosts match them.

/** @typedef {[oid: string, value: string][][]} DistinguishedName */
/** @typedef {{ tag: number, text: string, oid?: string, directory?: DistinguishedName, method?: string }} GeneralName */

const TAGS = { other: 0, email: 1, dns: 2, x400: 3, directory: 4, edi: 5, uri: 6, ip: 7, registered: 8 };

const under = (arc, names) => Object.entries(names).map(([last, name]) => [`${arc}.${last}`, name]);
const OID_NAMES = new Map([
  ...under('2.5.4', { 3: 'CN', 4: 'SN', 5: 'serialNumber', 6: 'C', 7: 'L', 8: 'ST', 9: 'street', 10: 'O', 11: 'OU' }),
  ...under('2.5.4', { 12: 'title', 13: 'description', 15: 'businessCategory', 16: 'postalAddress', 17: 'postalCode' }),
  ...under('2.5.4', { 18: 'postOfficeBox', 20: 'telephoneNumber', 41: 'name', 42: 'GN', 43: 'initials' }),
  ...under('2.5.4', { 44: 'generationQualifier', 46: 'dnQualifier', 65: 'pseudonym', 72: 'role', 97: 'organizationIdentifier' }),
  ...under('2.5.4', { 23: 'facsimileTelephoneNumber', 45: 'x500UniqueIdentifier', 51: 'houseIdentifier' }),
  ...under('0.9.2342.19200300.100.1', { 1: 'UID', 3: 'mail', 25: 'DC' }),
  ...under('1.2.840.113549.1.9', { 1: 'emailAddress', 2: 'unstructuredName', 8: 'unstructuredAddress' }),
  ...under('1.3.6.1.4.1.311.60.2.1', { 1: 'jurisdictionL', 2: 'jurisdictionST', 3: 'jurisdictionC' }),
  ...under('1.3.6.1.5.5.7.48', { 1: 'OCSP', 2: 'CA Issuers', 3: 'AD Time Stamping', 5: 'CA Repository' }),
  ...under('1.2.840.113549.1.1', { 4: 'md5WithRSAEncryption', 5: 'sha1WithRSAEncryption', 10: 'rsassaPss' }),
  ...under('1.2.840.113549.1.1', { 11: 'sha256WithRSAEncryption', 12: 'sha384WithRSAEncryption' }),
  ...under('1.2.840.113549.1.1', { 13: 'sha512WithRSAEncryption', 14: 'sha224WithRSAEncryption' }),
  ...under('1.2.840.10045.4', { 1: 'ecdsa-with-SHA1', 3.1: 'ecdsa-with-SHA224', 3.2: 'ecdsa-with-SHA256' }),
  ...under('1.2.840.10045.4.3', { 3: 'ecdsa-with-SHA384', 4: 'ecdsa-with-SHA512' }),
  ...under('2.16.840.1.101.3.4.3', { 1: 'dsa_with_SHA224', 2: 'dsa_with_SHA256' }),
  ...under('2.16.840.1.101.3.4.3', { 9: 'ecdsa_with_SHA3-224', 10: 'ecdsa_with_SHA3-256', 11: 'ecdsa_with_SHA3-384' }),
  ...under('2.16.840.1.101.3.4.3', { 12: 'ecdsa_with_SHA3-512', 13: 'RSA-SHA3-224', 14: 'RSA-SHA3-256' }),
  ...under('2.16.840.1.101.3.4.3', { 15: 'RSA-SHA3-384', 16: 'RSA-SHA3-512' }),
  ...under('1.3.101', { 112: 'ED25519', 113: 'ED448' }),
]);
const OTHER_NAMES = new Map([
  ...under('1.3.6.1.5.5.7.8', { 5: 'XmppAddr', 7: 'SRVName', 8: 'NAIRealm', 9: 'SmtpUTF8Mailbox' }),
  ['1.3.6.1.4.1.311.20.2.3', 'UPN'],
]);

const nameOf = (oid) => OID_NAMES.get(oid) ?? oid;
const hexOf = (character, digits) => character.charCodeAt(0).toString(16).padStart(digits, '0');
const escapeValue = (value) => value.replace(/[,+"\\<>;]|^[# ]| $/g, '\\$&');

/** @type {(name: DistinguishedName) => string | undefined} */
function distinguishedText(name) {
  const show = ([oid, value]) =>
    `${nameOf(oid)}=${escapeValue(value).replace(/[^ -~\x80-\uffff]/g, (control) => `\\${hexOf(control, 2).toUpperCase()}`)}`;
  return name.map((set) => set.map(show).join(' + ')).join('\n') || undefined;
}

// Text that could pass for a further name is written as a JSON string.
function quoted(text, isUnicode) {
  const unsafe = isUnicode ? /[^ -~\x80-\uffff]|,/g : /[^ -~]|,/g;
  if (text.search(unsafe) < 0 && !/["'\\]/.test(text)) return text;
  return `"${text.replace(/["\\]/g, '\\$&').replace(unsafe, (character) => `\\u${hexOf(character, 4)}`)}"`;
}

/** @type {(name: GeneralName) => string} */
function generalText({ tag, text, oid, directory = [] }) {
  switch (tag) {
    case TAGS.other:
      return `othername:${OTHER_NAMES.has(oid) ? quoted(`${OTHER_NAMES.get(oid)}:${text}`, true) : '<unsupported>'}`;
    case TAGS.directory: {
      const sets = directory.map((set) => set.map(([type, value]) => `${nameOf(type)}=${escapeValue(value)}`).reverse());
      const parts = sets.map((set) => set.join('+')).reverse();
      return `DirName:${quoted(parts.join(','), true)}`;
    }
    case TAGS.ip:
      return `IP Address:${text.includes(':') ? text.replace(/\b0+(?=\w)/g, '').toUpperCase() : text}`;
    case TAGS.registered:
      return `Registered ID:${text}`;
    case TAGS.x400:
      return 'X400Name:<unsupported>';
    case TAGS.edi:
      return 'EdiPartyName:<unsupported>';
    default:
      return `${{ [TAGS.email]: 'email', [TAGS.dns]: 'DNS', [TAGS.uri]: 'URI' }[tag]}:${quoted(text, false)}`;
  }
}

/** @type {(text: string) => string} */
const lowerASCII = (text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

/** @type {(pattern: string, host: string, options: Record<string, boolean>) => boolean} */
function matchesHost(pattern, host, { wildcards, partialWildcards, multiLabelWildcards, singleLabelSubdomains }) {
  [pattern, host] = [lowerASCII(pattern), lowerASCII(host)];
  if (host.length > 1 && host[0] === '.') {
    const front = pattern.slice(0, -host.length);
    return pattern.endsWith(host) && !front.includes('\0') && !(singleLabelSubdomains && front.includes('.'));
  }
  // One star, at an end of the first of three or more labels.
  const [, before, after, domain] = /^(?!xn--|-)([a-z\d-]*)\*([a-z\d-]*)((?:\.(?!-)[a-z\d-]*[a-z\d]){2,})$/.exec(pattern) ?? [];
  const isPartial = Boolean(before || after);
  if (!wildcards || !domain || (before && after) || after.endsWith('-') || (isPartial && !partialWildcards))
    return pattern === host;
  const suffix = after + domain;
  if (host.length < before.length + suffix.length || !host.startsWith(before) || !host.endsWith(suffix)) return false;
  const middle = host.slice(before.length, -suffix.length);
  if (isPartial) return !host.startsWith('xn--') && /^(\*|[a-z\d-]*)$/.test(middle);
  return middle === '*' || (multiLabelWildcards ? /^[a-z\d.-]+$/ : /^[a-z\d-]+$/).test(middle);
}

module.exports = { TAGS, distinguishedText, generalText, lowerASCII, matchesHost, nameOf };
