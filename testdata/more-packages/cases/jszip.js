const { createHash } = require('node:crypto');
const { Readable } = require('node:stream');
const { buffer } = require('node:stream/consumers');
const JSZip = require('jszip');

(async () => {
  const options = { date: new Date('2024-01-02T03:04:06Z'), createFolders: false };
  const zip = new JSZip();
  zip.file('docs/héllo.txt', 'Grüße! '.repeat(50), options);
  zip.file('streamed.bin', Readable.from([Buffer.from([1, 2]), Buffer.from([255])]), options);
  const bytes = await buffer(new Readable().wrap(zip.generateNodeStream({ compression: 'DEFLATE' })));
  console.log(bytes.length, createHash('sha256').update(bytes).digest('hex'));
  const read = await JSZip.loadAsync(bytes, { checkCRC32: true });
  console.log(Object.keys(read.files), (await read.file(/txt$/)[0].async('string')).slice(0, 13));
  console.log(await read.file('streamed.bin').async('nodebuffer'));
})();
