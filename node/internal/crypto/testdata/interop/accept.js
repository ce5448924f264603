// accept.js FILE checks what make.js printed, and prints how many it accepted.
const crypto = require('node:crypto');
const { defineCiphers, exchanges } = require('./exchanges.js');

async function main({ ciphers, pems, made }) {
  defineCiphers(ciphers);
  const pairs = {};
  for (const name in pems) pairs[name] = { privateKey: crypto.createPrivateKey(pems[name]), publicKey: crypto.createPublicKey(pems[name]) };
  let accepted = 0;
  for (const [name, { accept }] of exchanges) {
    try {
      await accept(made[name], pairs);
      accepted++;
    } catch (error) {
      console.error(`accepting ${name}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  console.log(`accepted ${accepted} of ${exchanges.size}`);
}

main(require(process.argv[2]));
