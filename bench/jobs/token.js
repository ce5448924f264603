// Prints the microseconds that jose takes to sign an ES256 token, in the fastest of five rounds.
const jose = require('jose');

const TOKENS = 500;

async function main() {
  const { privateKey, publicKey } = await jose.generateKeyPair('ES256');
  let best = Infinity, token;
  for (let round = 0; round < 5; round++) {
    const before = performance.now();
    for (let i = 0; i < TOKENS; i++) {
      token = await new jose.SignJWT({ role: 'admin' }).setProtectedHeader({ alg: 'ES256' })
        .setSubject(`user ${i}`).setIssuedAt().setExpirationTime('1h').sign(privateKey);
    }
    best = Math.min(best, performance.now() - before);
  }
  await jose.jwtVerify(token, publicKey);
  console.log((best * 1000) / TOKENS);
}

main();
