'use strict';

const { createHash } = require('node:crypto');

const normalize = (digest) => digest.replaceAll('-', '+').replaceAll('_', '/').replaceAll('=', '');

/**
 * Throws unless the bytes match one of the strongest hashes that the metadata lists.
 * @type {(bytes: Uint8Array, metadata: string) => void}
 */
exports.checkIntegrity = (bytes, metadata) => {
  const listed = metadata.split(/\s+/).map((item) => /^(sha256|sha384|sha512)(?:-([^?]*)|$)/i.exec(item));
  for (const algorithm of ['sha512', 'sha384', 'sha256']) {
    const digests = listed.filter((match) => match?.[1].toLowerCase() === algorithm).map((match) => normalize(match[2] ?? ''));
    if (digests.length === 0) continue;
    if (digests.includes(normalize(createHash(algorithm).update(bytes).digest('base64')))) return;
    throw new Error('integrity mismatch');
  }
};
