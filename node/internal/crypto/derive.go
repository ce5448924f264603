package crypto

import (
	"context"
	"crypto/hkdf"
	"crypto/pbkdf2"
	"sync"

	"github.com/dop251/goja"
	"golang.org/x/crypto/argon2"
	"golang.org/x/crypto/scrypt"

	"github.com/cjs/cjs/internal/realm"
)

// Each binding takes a callback or undefined first. derive.js passes copies, which a goroutine may read.
func deriveBindings(r *realm.Realm) realm.Bindings {
	derive := func(call goja.FunctionCall, size int, work func(context.Context) ([]byte, error)) goja.Value {
		return offLoop(r, call.Argument(0), func(ctx context.Context) (_ func() goja.Value, err error) {
			key := []byte{}
			if size > 0 {
				key, err = work(ctx)
			}
			return func() goja.Value { return r.ArrayBuffer(key) }, err
		})
	}
	// scrypt and Argon2 have no way to stop, so derive.js bounds their cost, and they take turns lest their memory pile up.
	var turn sync.Mutex
	inTurn := func(work func() ([]byte, error)) func(context.Context) ([]byte, error) {
		return func(ctx context.Context) ([]byte, error) {
			turn.Lock()
			defer turn.Unlock()
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			return work()
		}
	}
	return realm.Bindings{
		"pbkdf2": func(call goja.FunctionCall) goja.Value {
			digest, password, salt := algorithmAt(call, 1), secretAt(r, call, 2), bytesAt(r, call, 3)
			iterations, size := intAt(call, 4), intAt(call, 5)
			return derive(call, size, func(ctx context.Context) ([]byte, error) {
				return pbkdf2.Key(paced(panicIfDone(ctx), digest), string(password), salt, iterations, size)
			})
		},
		"hkdf": func(call goja.FunctionCall) goja.Value {
			digest, secret, salt := algorithmAt(call, 1), secretAt(r, call, 2), bytesAt(r, call, 3)
			info, size := string(bytesAt(r, call, 4)), intAt(call, 5)
			return derive(call, size, func(ctx context.Context) ([]byte, error) {
				return hkdf.Key(paced(panicIfDone(ctx), digest), secret, salt, info, size)
			})
		},
		"scrypt": func(call goja.FunctionCall) goja.Value {
			password, salt := bytesAt(r, call, 1), bytesAt(r, call, 2)
			cost, blockSize, lanes, size := intAt(call, 3), intAt(call, 4), intAt(call, 5), intAt(call, 6)
			return derive(call, size, inTurn(func() ([]byte, error) { return scrypt.Key(password, salt, cost, blockSize, lanes, size) }))
		},
		"argon2": func(call goja.FunctionCall) goja.Value {
			variant := argon2.IDKey
			if call.Argument(1).String() == "argon2i" {
				variant = argon2.Key
			}
			message, nonce := bytesAt(r, call, 2), bytesAt(r, call, 3)
			passes, memory, lanes, size := intAt(call, 4), intAt(call, 5), intAt(call, 6), intAt(call, 7)
			return derive(call, size, inTurn(func() ([]byte, error) {
				return variant(message, nonce, uint32(passes), uint32(memory), uint8(lanes), uint32(size)), nil //nolint:gosec // derive.js checks
			}))
		},
	}
}

// panicIfDone leaves a library's loop, for offLoop to recover.
func panicIfDone(ctx context.Context) func() {
	return func() {
		if err := ctx.Err(); err != nil {
			panic(err)
		}
	}
}
