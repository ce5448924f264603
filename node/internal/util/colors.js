'use strict';

/** @type {Record<string, [on: number, off: number]>} */
const colors = {
  __proto__: null,
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
};

function addHues(first, off, name) {
  ['Black', 'Red', 'Green', 'Yellow', 'Blue', 'Magenta', 'Cyan', 'White'].forEach((hue, offset) => {
    colors[name(hue)] = [first + offset, off];
  });
}
addHues(30, 39, (hue) => hue.toLowerCase());
addHues(40, 49, (hue) => `bg${hue}`);
Object.assign(colors, { framed: [51, 54], overlined: [53, 55] });
addHues(90, 39, (hue) => (hue === 'Black' ? 'gray' : `${hue.toLowerCase()}Bright`));
addHues(100, 49, (hue) => (hue === 'Black' ? 'bgGray' : `bg${hue}Bright`));

const aliases = {
  grey: 'gray',
  blackBright: 'gray',
  bgGrey: 'bgGray',
  bgBlackBright: 'bgGray',
  faint: 'dim',
  crossedout: 'strikethrough',
  strikeThrough: 'strikethrough',
  crossedOut: 'strikethrough',
  conceal: 'hidden',
  swapColors: 'inverse',
  swapcolors: 'inverse',
  doubleUnderline: 'doubleunderline',
};
for (const alias in aliases) {
  Object.defineProperty(colors, alias, {
    get: () => colors[aliases[alias]],
    set(codes) {
      colors[aliases[alias]] = codes;
    },
    configurable: true,
  });
}

/**
 * @param {{ isTTY?: boolean, getColorDepth?: () => number }} [stream]
 * @returns {boolean}
 */
function wantsColor(stream) {
  const forced = require('../process/env').FORCE_COLOR;
  if (forced !== undefined) return ['', '1', '2', '3', 'true'].includes(forced);
  return Boolean(stream?.isTTY) && (typeof stream.getColorDepth !== 'function' || stream.getColorDepth() > 2);
}

module.exports = { colors, wantsColor };
