'use strict';

// A FormData as a body, and back.

const { Blob, File } = require('node:internal/buffer/blob');
const { decode } = require('node:internal/buffer/native');
const { FormData } = require('./formdata');
const { parseMultipart } = require('./native');

const withCRLF = (text) => text.replace(/\r\n?|\n/g, '\r\n');
const quote = (text) => `"${text.replace(/[\r\n"]/g, encodeURIComponent)}"`;
const textOf = (buffer) => decode(new Uint8Array(buffer), 0, Infinity, 'utf8');

/** @type {(form: FormData) => { content: Blob, type: string }} */
exports.encodeForm = (form) => {
  const boundary = `----formdata-undici-0${`${require('node:crypto').randomInt(1e11)}`.padStart(11, '0')}`;
  const parts = [];
  for (const [name, value] of form) {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quote(withCRLF(name))}`;
    if (typeof value === 'string') {
      parts.push(`${head}\r\n\r\n${withCRLF(value)}\r\n`);
    } else {
      const type = value.type || 'application/octet-stream';
      parts.push(`${head}; filename=${quote(value.name)}\r\nContent-Type: ${type}\r\n\r\n`, value, '\r\n');
    }
  }
  parts.push(`--${boundary}--\r\n`);
  return { content: new Blob(parts), type: `multipart/form-data; boundary=${boundary}` };
};

function multipartEntries(bytes, boundary) {
  try {
    if (boundary === null) throw new TypeError('missing boundary in content-type header');
    return parseMultipart(bytes, boundary).map(([name, content, filename, type]) => [
      name,
      filename === undefined ? textOf(content) : new File([content], filename, { type }),
    ]);
  } catch (cause) {
    throw new TypeError('Failed to parse body as FormData.', { cause });
  }
}

/** @type {(bytes: Uint8Array, type: import('node:util').MIMEType | undefined) => FormData} */
exports.decodeForm = (bytes, type) => {
  let entries;
  if (type?.essence === 'multipart/form-data') {
    entries = multipartEntries(bytes, type.params.get('boundary'));
  } else if (type?.essence === 'application/x-www-form-urlencoded') {
    const { URLSearchParams } = require('node:internal/url/whatwg');
    entries = new URLSearchParams(decode(bytes, 0, Infinity, 'utf8'));
  } else {
    throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".');
  }
  const form = new FormData();
  for (const [name, value] of entries) form.append(name, value);
  return form;
};
