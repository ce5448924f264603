// Splits text in the scripts that need no dictionary.
'use strict';

const { count, integer, pick, locales } = require('./common.js');

const pieces = [
  ...`word Word it's Mr. e.g. 3.14 1,000 a_b _ - : ; @ . ? ! , " ( ) … 。 é e\u0301 мир λόγος שלום مرحبا नमस्ते 한국어`.split(' '),
  ...['👨‍👩‍👧', '🇩🇪', '🇫', '👍🏽', '1️⃣', '❤️', '\u200d', '\u00ad', '\ud83d', '\udc00', '½', '٣'],
  ...[' ', ' ', ' ', ' ', '  ', '. ', '\n', '\r\n', '\t', '\u00a0'],
];

for (let i = 0; i < count; i++) {
  const locale = pick(locales);
  const granularity = pick(['grapheme', 'word', 'sentence']);
  const text = Array.from({ length: integer(0, 10) }, () => pick(pieces)).join('');
  const segments = new Intl.Segmenter(locale, { granularity }).segment(text);
  const found = segments.containing(integer(-1, text.length));
  const all = [...segments].map(({ segment, isWordLike }) => (isWordLike ? [segment] : segment));
  console.log(locale, granularity, found?.index, JSON.stringify(all));
}
