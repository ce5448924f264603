'use strict';

const { callers } = require('../engine/native');

const FRAMES = 12;

/** @type {() => { file: string, line: number, column: number } | undefined} */
exports.callerLocation = () => {
  const frame = [...callers(FRAMES, true)].find(([, file]) => /^(\/|file:)/.test(file));
  return (
    frame && {
      file: frame[1].startsWith('file:') ? require('../url/file').fileURLToPath(frame[1]) : frame[1],
      line: frame[2],
      column: frame[3],
    }
  );
};
