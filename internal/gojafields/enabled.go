//go:build !cjs_public_goja

package gojafields

const enabled = true
