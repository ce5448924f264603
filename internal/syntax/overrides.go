package syntax

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/cjs/cjs/internal/ecma"
)

// Once a prototype is frozen, an assignment cannot override what it has. Node's own scripts mostly run before
// anything can be frozen. Ours run on first use, so their assignments define the property where they must.

const overrideHelper = "%override"

var overrideProgram = ecma.Program(`({
  set(target, key, value) {
    'use strict';
    if (Reflect.set(target, key, value)) return value;
    const descriptor = { __proto__: null, value, writable: true, enumerable: true, configurable: true };
    if (Object.hasOwn(target, key) || !Reflect.defineProperty(target, key, descriptor)) target[key] = value;
    return value;
  },
  assign(target, ...sources) {
    try {
      return Object.assign(target, ...sources);
    } catch (error) {
      if (error?.name !== 'TypeError' || error.code !== undefined) throw error;
    }
    for (const source of sources) {
      const own = { ...source };
      for (const key of Reflect.ownKeys(own)) this.set(target, key, own[key]);
    }
    return target;
  },
})`)

func newOverrideHelper(vm *goja.Runtime) goja.Value {
	return ecma.RealmOf(vm).Evaluate(overrideProgram())
}

// replaceOverride rewrites Object.assign, and assignments to what objects, functions and errors inherit.
// It returns nil for any other expression.
func (t *Tree) replaceOverride(e ast.Expression) ast.Expression {
	switch n := e.(type) {
	case *ast.CallExpression:
		if callee, ok := n.Callee.(*ast.DotExpression); ok && callee.Identifier.Name == "assign" {
			if owner, ok := callee.Left.(*ast.Identifier); ok && owner.Name == "Object" {
				callee.Left = t.Helper(overrideHelper, owner.Idx)
				return n
			}
		}
	case *ast.AssignExpression:
		if target, ok := n.Left.(*ast.DotExpression); ok && n.Operator == token.ASSIGN && isInherited(target.Identifier.Name.String()) {
			at := target.Identifier.Idx
			set := &ast.DotExpression{Left: t.Helper(overrideHelper, at), Identifier: *Name("set", at)}
			return Call(set, at, target.Left, Text(target.Identifier.Name, at), n.Right)
		}
	}
	return nil
}

func isInherited(name string) bool {
	switch name {
	case "constructor", "toString", "toLocaleString", "valueOf", "hasOwnProperty", "name", "message", "apply", "bind", "call":
		return true
	}
	return false
}
