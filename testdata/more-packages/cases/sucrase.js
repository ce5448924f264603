const { transform } = require('sucrase');

const source = `import React, { type FC } from 'react';
enum Size { Small, Large = 4 }
export class Box<T> { constructor(private readonly item?: T) {} }
export const Label: FC<{ text?: string }> = ({ text }) => <b title="a &amp; b">{text?.trim() ?? Size.Large}</b>;`;
const options = { transforms: ['typescript', 'jsx', 'imports'], filePath: 'a.tsx', sourceMapOptions: { compiledFilename: 'a.js' } };
const { code, sourceMap } = transform(source, options);
console.log(code, sourceMap.mappings);
