// make.js [FILE] prints keys, signatures and ciphertexts for accept.js. FILE is an earlier output, whose ciphers it keeps to.
const crypto = require('node:crypto');
const { PAIRS, defineCiphers, exchanges } = require('./exchanges.js');

async function main(earlier) {
  const ciphers = earlier ? require(earlier).ciphers : crypto.getCiphers();
  defineCiphers(ciphers);
  const [pairs, pems, made] = [{}, {}, {}];
  for (const name in PAIRS) {
    pairs[name] = crypto.generateKeyPairSync(...PAIRS[name]);
    pems[name] = pairs[name].privateKey.export({ type: 'pkcs8', format: 'pem' });
  }
  for (const [name, { make }] of exchanges) {
    try {
      made[name] = await make(pairs);
    } catch (error) {
      console.error(`making ${name}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  console.log(JSON.stringify({ ciphers, pems, made }));
}

main(process.argv[2]);
