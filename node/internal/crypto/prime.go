package crypto

import (
	"context"
	"crypto/rand"
	"math/big"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
)

// Rounds of Miller-Rabin, on top of the Baillie-PSW test that no known composite passes.
const fewestRounds, mostRounds = 20, 64

// A primeSearch looks for a prime that leaves rem when divided by add. Unlike rand.Prime, it can stop.
type primeSearch struct {
	bits, topBits int
	safe          bool
	add, rem      *big.Int
}

func (s *primeSearch) start() (*big.Int, error) {
	n, err := rand.Int(rand.Reader, new(big.Int).Lsh(big.NewInt(1), uint(s.bits))) //nolint:gosec // it is positive
	if err != nil {
		return nil, err
	}
	for i := range s.topBits {
		n.SetBit(n, s.bits-1-i, 1)
	}
	return n.Sub(n, new(big.Int).Mod(n, s.add)).Add(n, s.rem), nil
}

func (s *primeSearch) accepts(n *big.Int) bool {
	if n.BitLen() < s.bits || !n.ProbablyPrime(0) {
		return false
	}
	return (!s.safe || new(big.Int).Rsh(n, 1).ProbablyPrime(fewestRounds)) && n.ProbablyPrime(fewestRounds)
}

func (s *primeSearch) run(ctx context.Context) (*big.Int, error) {
	// As in OpenSSL, the prime is longer than asked if add leaves none of that size.
	for restarts := 64; ; restarts-- {
		n, err := s.start()
		if err != nil {
			return nil, err
		}
		for ; n.BitLen() <= s.bits || restarts == 0; n.Add(n, s.add) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if s.accepts(n) {
				return n, nil
			}
		}
	}
}

func primeBindings(r *realm.Realm) realm.Bindings {
	numberAt := func(call goja.FunctionCall, index int) *big.Int {
		return new(big.Int).Set(call.Argument(index).Export().(*big.Int))
	}
	return realm.Bindings{
		"generatePrime": func(call goja.FunctionCall) goja.Value {
			search := primeSearch{intAt(call, 1), intAt(call, 2), call.Argument(3).ToBoolean(), numberAt(call, 4), numberAt(call, 5)}
			return offLoop(r, call.Argument(0), func(ctx context.Context) (func() goja.Value, error) {
				prime, err := search.run(ctx)
				return func() goja.Value { return r.ArrayBuffer(prime.Bytes()) }, err
			})
		},
		"checkPrime": func(call goja.FunctionCall) goja.Value {
			n, rounds := numberAt(call, 1), min(max(intAt(call, 2), fewestRounds), mostRounds)
			return offLoop(r, call.Argument(0), func(ctx context.Context) (func() goja.Value, error) {
				isPrime := n.ProbablyPrime(0) && ctx.Err() == nil && n.ProbablyPrime(rounds)
				return func() goja.Value { return r.VM.ToValue(isPrime) }, ctx.Err()
			})
		},
	}
}
