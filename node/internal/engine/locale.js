'use strict';

// There is no Intl, so every locale falls back to en-US, as one that Node lacks does.

const { notSupported } = require('../errors');

const { valueOf: numberOf } = Number.prototype;
const unsupported = 'minimumSignificantDigits maximumSignificantDigits notation signDisplay roundingMode roundingIncrement';

function digitsOption(options, name, min, max) {
  if (options[name] === undefined) return undefined;
  const value = Number(options[name]);
  if (!(value >= min && value <= max)) throw new RangeError(`${name} value is out of range.`);
  return Math.floor(value);
}

/** Rounds magnitude × 10^scale half up. It works on the decimal digits, so that 1.005 counts as a half. */
function scaled(magnitude, scale) {
  const [mantissa, exponent] = magnitude.toExponential().split('e');
  const digits = mantissa.replace('.', '');
  const shift = Number(exponent) + scale - (digits.length - 1);
  const unit = 10n ** BigInt(Math.abs(shift));
  return String(shift >= 0 ? BigInt(digits) * unit : (BigInt(digits) + unit / 2n) / unit);
}

/** @type {(this: number, locales?: string | string[], options?: Intl.NumberFormatOptions) => string} */
exports.toLocaleString = function toLocaleString(_locales = undefined, options = {}) {
  const value = numberOf.call(this);
  const { style = 'decimal', useGrouping = true } = options;
  const percent = style === 'percent';
  const refused = percent || style === 'decimal' ? unsupported.split(' ').find((name) => options[name] !== undefined) : 'style';
  if (refused) throw notSupported(`Number.prototype.toLocaleString with ${refused}: '${options[refused]}'`);
  const least = digitsOption(options, 'minimumFractionDigits', 0, 100) ?? 0;
  const most = digitsOption(options, 'maximumFractionDigits', least, 100) ?? Math.max(least, percent ? 0 : 3);
  const width = digitsOption(options, 'minimumIntegerDigits', 1, 21) ?? 1;
  let text = Number.isNaN(value) ? 'NaN' : '∞';
  if (Number.isFinite(value)) {
    const digits = scaled(Math.abs(value), most + (percent ? 2 : 0)).padStart(most + width, '0');
    const whole = digits.slice(0, digits.length - most);
    const fraction = digits.slice(whole.length).replace(/0+$/, '').padEnd(least, '0');
    text = (useGrouping ? whole.replace(/\B(?=(\d{3})+$)/g, ',') : whole) + (fraction && `.${fraction}`);
  }
  return `${value < 0 || Object.is(value, -0) ? '-' : ''}${text}${percent ? '%' : ''}`;
};
