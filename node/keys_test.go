package node_test

import (
	"context"
	"crypto"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"fmt"
	"log"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
)

func ExampleProcess_PrivateKey() {
	files := fstest.MapFS{"main.js": {Data: []byte(`
		const { sign } = require('node:crypto');
		module.exports = (key) => {
			const signature = sign(null, Buffer.from('hello'), key);
			try {
				key.export({ format: 'jwk' });
			} catch (error) {
				return signature.length + ' bytes, ' + error.code;
			}
		};
	`)}}
	loader, err := cjs.NewRegistry(mount.FS(files)).Enable(goja.New())
	if err != nil {
		log.Fatal(err)
	}
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer process.Close()

	_, signer, err := ed25519.GenerateKey(nil)
	if err != nil {
		log.Fatal(err)
	}
	key, err := process.PrivateKey(signer)
	if err != nil {
		log.Fatal(err)
	}
	main, err := loader.Require(context.Background(), "./main.js")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loader.Call(context.Background(), main, "", key))
	// Output: 64 bytes, ERR_CRYPTO_KEY_NOT_EXPORTABLE <nil>
}

func TestKeysOfTheHostAreUsedAndNeverExported(t *testing.T) {
	loader, process := newProcess(t, map[string]string{"/main.js": `
		const assert = require('assert'), crypto = require('crypto'), { subtle } = crypto;
		module.exports = async (key, secret) => {
			const data = Buffer.from('data'), iv = Buffer.alloc(16), sealed = { code: 'ERR_CRYPTO_KEY_NOT_EXPORTABLE' };
			const pem = crypto.createPublicKey(key).export({ type: 'spki', format: 'pem' });
			assert(crypto.verify('sha256', data, pem, crypto.sign('sha256', data, key)));
			const ecdsa = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' }, hmac = { name: 'HMAC', hash: 'SHA-256' };
			const signing = key.toCryptoKey(ecdsa, false, ['sign']), macing = secret.toCryptoKey(hmac, false, ['sign']);
			assert(crypto.verify('sha256', data, { key: pem, dsaEncoding: 'ieee-p1363' }, await subtle.sign(ecdsa, signing, data)));

			for (const use of [
				(k) => crypto.createHmac('sha256', k).update(data).digest(),
				(k) => crypto.hkdfSync('sha256', k, 'salt', '', 8),
				(k) => crypto.createCipheriv('aes-128-ctr', k, iv).update(data),
				(k) => crypto.createCipheriv('aes-128-ctr', k.toCryptoKey('AES-CTR', false, ['encrypt']), iv).update(data),
				(k) => subtle.sign(hmac, k.toCryptoKey(hmac, false, ['sign']), data),
				(k) => subtle.encrypt({ name: 'AES-GCM', iv }, k.toCryptoKey('AES-GCM', false, ['encrypt']), data),
				(k) => subtle.deriveBits({ name: 'PBKDF2', hash: 'SHA-1', salt: iv, iterations: 1 }, k.toCryptoKey('PBKDF2', false, ['deriveBits']), 64),
			]) assert.deepStrictEqual(await use(secret), await use(crypto.createSecretKey('0123456789abcdef')));

			const forms = (object, cryptoKey) => [object, structuredClone(object), crypto.KeyObject.from(structuredClone(cryptoKey))];
			for (const form of forms(key, signing)) {
				for (const options of [{ format: 'jwk' }, { format: 'raw-private' }, { format: 'pem', type: 'pkcs8' }, { format: 'der', type: 'sec1' }])
					assert.throws(() => form.export(options), sealed);
				assert.throws(() => form.toCryptoKey(ecdsa, true, ['sign']), { name: 'InvalidAccessError' });
			}
			for (const form of forms(secret, macing)) {
				for (const format of ['jwk', 'buffer']) assert.throws(() => form.export({ format }), sealed);
				assert.throws(() => form.toCryptoKey(hmac, true, ['sign']), { name: 'InvalidAccessError' });
			}
			const wrapper = await subtle.generateKey({ name: 'AES-GCM', length: 128 }, true, ['wrapKey']);
			for (const cryptoKey of [signing, macing]) {
				await assert.rejects(subtle.exportKey('jwk', cryptoKey), /not extractable/);
				await assert.rejects(subtle.wrapKey('jwk', cryptoKey, wrapper, { name: 'AES-GCM', iv }), /not extractable/);
			}
		};`}, node.Config{})
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	must := func(value goja.Value, err error) goja.Value {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	for _, signer := range []crypto.Signer{private, struct{ crypto.Signer }{private}} {
		key, secret := must(process.PrivateKey(signer)), must(process.SecretKey([]byte("0123456789abcdef")))
		must(process.Await(t.Context(), must(loader.Call(t.Context(), must(loader.Require(t.Context(), "./main")), "", key, secret))))
	}
}

func TestKeysOfTheHostNeedNoRequire(t *testing.T) {
	loader, process := newProcess(t, map[string]string{
		"/main.js": `module.exports = (key) => key.toCryptoKey('HKDF', false, ['deriveBits']).algorithm.name`,
	}, node.Config{})
	key, err := process.SecretKey([]byte("secret"))
	if err != nil {
		t.Fatal(err)
	}
	main, err := loader.Require(t.Context(), "./main")
	if err != nil {
		t.Fatal(err)
	}
	if name, err := loader.Call(t.Context(), main, "", key); err != nil || name.String() != "HKDF" {
		t.Errorf("got %v, %v", name, err)
	}
}

func TestCryptoNamesWhatItDoesNotKnow(t *testing.T) {
	start(t, `
		const assert = require('assert'), crypto = require('crypto');
		const key = crypto.generateKeyPairSync('ed25519').privateKey;
		for (const use of [
			(name) => crypto.createHash(name),
			(name) => crypto.createCipheriv(name, '', ''),
			(name) => crypto.createECDH(name),
			(namedCurve) => crypto.generateKeyPairSync('ec', { namedCurve }),
			(oaepHash) => crypto.publicEncrypt({ key, oaepHash }, ''),
			(cipher) => key.export({ format: 'pem', type: 'pkcs8', cipher, passphrase: 'a' }),
		]) assert.throws(() => use('unheard-of'), { algorithm: 'unheard-of' });`, node.Config{})
}

func TestKeysOfTheHostThatAreRefused(t *testing.T) {
	_, process := newProcess(t, nil, node.Config{})
	if _, err := process.PrivateKey(nil); err == nil || !strings.Contains(err.Error(), "nil key") {
		t.Errorf("a nil key gave %v", err)
	}
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := process.PrivateKey(key); err == nil || !strings.Contains(err.Error(), "*ecdh.PublicKey") {
		t.Errorf("an ECDH key on P-256 gave %v", err)
	}
}
