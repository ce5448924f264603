const { AsyncLocalStorage } = require('node:async_hooks');
const { lookup } = require('node:dns');
const { find } = require('directory');

const request = new AsyncLocalStorage();
const log = (text) => console.log(`${request.getStore()}: ${text}`);

request.run('first', async () => {
  log(`db is at ${await find('db')}`);
  await globalThis.directory.find('mail').catch((error) => log(error.message));

  request.run('second', () => lookup('cache', (error, address) => log(error ?? `cache is at ${address}`)));
});
