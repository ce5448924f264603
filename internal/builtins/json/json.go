// Package json is JSON.parse and JSON.stringify.
package json

import "github.com/cjs/cjs/internal/ecma"

// Install patches a realm.
func Install(*ecma.Realm) {}
