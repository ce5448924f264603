'use strict';

const { MIMEType } = require('node:internal/util/mime');

/** @type {(text: string) => MIMEType | undefined} */
exports.parseType = (text) => {
  try {
    return new MIMEType(text);
  } catch {
    return undefined;
  }
};

/**
 * The last valid type in Content-Type, which may have been given more than once.
 * @type {(headers: Headers) => MIMEType | undefined}
 */
exports.typeOf = (headers) => {
  let result, charset;
  for (const text of headers.get('content-type')?.match(/(?:[^",]|"(?:[^"\\]|\\.)*"?)+/g) ?? []) {
    const type = exports.parseType(text);
    if (type === undefined || type.essence === '*/*') continue;
    if (type.essence !== result?.essence) charset = type.params.get('charset');
    else if (charset !== null && !type.params.has('charset')) type.params.set('charset', charset);
    result = type;
  }
  return result;
};
