const { assert, expect } = require('chai');

for (const check of [
  () => expect({ a: [1, new Set([2])] }).to.deep.equal({ a: [1, new Set([2])] }),
  () => expect(new Map([['a', 1n]])).to.have.keys('b'),
  () => expect(() => JSON.parse('{')).to.throw(SyntaxError),
  () => expect(Buffer.from('ab')).to.eql(new Uint8Array([97])),
  () => expect(1).to.be.tru,
  () => assert.closeTo(1.5, 1, 0.1, 'price'),
]) {
  try {
    check();
    console.log('passed');
  } catch (error) {
    console.log(error.name, error.message);
  }
}
