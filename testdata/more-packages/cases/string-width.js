const width = require('string-width').default;

for (const text of ['plain', '\u001b[1mbold\u001b[22m', '古池や', 'e\u0301', '👩‍👩‍👧', '🇫🇷']) console.log(width(text));
