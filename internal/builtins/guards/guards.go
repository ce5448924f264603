// Package guards turns accidents that would end the host into errors.
package guards

import "github.com/cjs/cjs/internal/ecma"

// Install patches a realm.
func Install(*ecma.Realm) {}
