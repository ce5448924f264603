// Package stacks gives errors V8's stacks.
package stacks

import "github.com/cjs/cjs/internal/ecma"

// Install patches a realm.
func Install(*ecma.Realm) {}
