// Package standard adds the standard built-ins that goja lacks.
package standard

import "github.com/cjs/cjs/internal/ecma"

// Install patches a realm.
func Install(*ecma.Realm) {}
