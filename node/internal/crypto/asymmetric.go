package crypto

import (
	"bytes"
	"context"
	"crypto/rsa"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/node/internal/crypto/asymmetric"
)

// schemeAt reads a key, and after it the Scheme of sign.js.
func schemeAt(call goja.FunctionCall, index int) asymmetric.Scheme {
	options := call.Argument(index + 1).(*goja.Object)
	scheme := asymmetric.Scheme{
		Key:     keyAt(call, index),
		Hash:    asymmetric.HashNamed(options.Get("hash").String()),
		Hashed:  options.Get("hashed").ToBoolean(),
		Padding: asymmetric.Padding(options.Get("padding").ToInteger()),
		P1363:   options.Get("p1363").ToBoolean(),
	}
	if length := options.Get("saltLength"); !goja.IsUndefined(length) {
		scheme.SaltLength = new(int(length.ToInteger()))
	}
	if memory, ok := options.Get("context").Export().(goja.ArrayBuffer); ok {
		scheme.Context = string(memory.Bytes())
	}
	return scheme
}

func asymmetricBindings(r *realm.Realm) realm.Bindings {
	copyAt := func(call goja.FunctionCall, index int) []byte { return bytes.Clone(bytesAt(r, call, index)) }
	produce := func(callback goja.Value, work func(context.Context) ([]byte, error)) goja.Value {
		return offLoop(r, callback, func(ctx context.Context) (func() goja.Value, error) {
			output, err := work(ctx)
			return func() goja.Value { return r.ArrayBuffer(output) }, err
		})
	}
	withRSA := func(operation func(asymmetric.Encryption, []byte) ([]byte, error)) func(goja.FunctionCall) goja.Value {
		return func(call goja.FunctionCall) goja.Value {
			input, encryption := copyAt(call, 1), asymmetric.Encryption{
				Key:     keyAt(call, 0),
				Padding: asymmetric.Padding(intAt(call, 2)),
				OAEP: rsa.OAEPOptions{
					Hash:    asymmetric.HashNamed(call.Argument(3).String()),
					MGFHash: asymmetric.HashNamed(call.Argument(4).String()),
					Label:   copyAt(call, 5),
				},
			}
			return produce(call.Argument(6), func(context.Context) ([]byte, error) { return operation(encryption, input) })
		}
	}
	onCurve := func(operation func(asymmetric.Curve, goja.FunctionCall) ([]byte, error)) func(goja.FunctionCall) goja.Value {
		return func(call goja.FunctionCall) goja.Value {
			curve, err := asymmetric.CurveNamed(call.Argument(0).String())
			r.Check(err)
			output, err := operation(curve, call)
			r.Check(err)
			return r.ArrayBuffer(output)
		}
	}
	return realm.Bindings{
		"sign": func(call goja.FunctionCall) goja.Value {
			scheme, message := schemeAt(call, 0), copyAt(call, 2)
			return produce(call.Argument(3), func(ctx context.Context) ([]byte, error) { return scheme.Sign(ctx, message) })
		},
		"verify": func(call goja.FunctionCall) goja.Value {
			scheme, message, signature := schemeAt(call, 0), copyAt(call, 2), copyAt(call, 3)
			return offLoop(r, call.Argument(4), func(ctx context.Context) (func() goja.Value, error) {
				valid, err := scheme.Verify(ctx, message, signature)
				return func() goja.Value { return r.VM.ToValue(valid) }, err
			})
		},
		"publicEncrypt":  withRSA(asymmetric.Encryption.PublicEncrypt),
		"privateDecrypt": withRSA(asymmetric.Encryption.PrivateDecrypt),
		"privateEncrypt": withRSA(asymmetric.Encryption.PrivateEncrypt),
		"publicDecrypt":  withRSA(asymmetric.Encryption.PublicDecrypt),
		"agree": func(call goja.FunctionCall) goja.Value {
			own, peer := keyAt(call, 0), keyAt(call, 1)
			return produce(call.Argument(2), func(context.Context) ([]byte, error) { return asymmetric.Agree(own, peer) })
		},
		"newScalar": onCurve(func(curve asymmetric.Curve, _ goja.FunctionCall) ([]byte, error) { return curve.NewScalar() }),
		"pointOf": onCurve(func(curve asymmetric.Curve, call goja.FunctionCall) ([]byte, error) {
			return curve.PointOf(bytesAt(r, call, 1))
		}),
		"convertPoint": onCurve(func(curve asymmetric.Curve, call goja.FunctionCall) ([]byte, error) {
			return curve.Convert(bytesAt(r, call, 1), call.Argument(2).String())
		}),
		"curveSecret": onCurve(func(curve asymmetric.Curve, call goja.FunctionCall) ([]byte, error) {
			return curve.Secret(bytesAt(r, call, 1), bytesAt(r, call, 2))
		}),
	}
}
