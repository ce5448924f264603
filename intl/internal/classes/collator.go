package classes

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/intl/internal/collation"
	"github.com/cjs/cjs/intl/internal/locale"
)

type collator struct {
	*collation.Collator
	locale  string
	options collation.Options
	orders  [3]goja.Value // -1, 0 and 1, which goja would allocate
}

var collatorClass = definition[*collator]{
	name: "Collator", callable: true,
	create: func(r *ecma.Realm, call goja.FunctionCall) *collator {
		return ecma.State[collators](r).find(r, "Intl.Collator", call.Argument(0), call.Argument(1))
	},
	members: func(c *class[*collator]) {
		r := c.realm
		c.addSupportedLocalesAmong(func(tag string) bool { return collation.Locale(tag) != "" })
		c.method("resolvedOptions", 0, func(self *collator, _ goja.FunctionCall) goja.Value {
			o, usage := self.options, "sort"
			if o.Search {
				usage = "search"
			}
			return newRecord(r).text("locale", self.locale).text("usage", usage).text("sensitivity", o.Sensitivity).
				flag("ignorePunctuation", o.IgnorePunctuation).text("collation", o.Collation).flag("numeric", o.Numeric).
				text("caseFirst", o.CaseFirst).Object
		})
		c.boundMethod("compare", 2, func(self *collator, call goja.FunctionCall) goja.Value {
			return self.compare(toString(r, call.Argument(0)), toString(r, call.Argument(1)))
		})
	},
}

var localeCompare = ecma.Patch{Name: "localeCompare", Make: func(r *ecma.Realm, stock goja.Value) ecma.Descriptor {
	const method = "String.prototype.localeCompare"
	cache := ecma.State[collators](r)
	return ecma.Method("localeCompare", 1, func(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
		a, b := thisString(r, call.This, method), toString(r, call.Argument(0))
		return cache.find(r, method, call.Argument(1), call.Argument(2)).compare(a, b)
	}).Make(r, stock)
}}

func (c *collator) compare(a, b goja.String) goja.Value {
	var x, y collation.Text
	x.ASCII, x.Units = gojafields.Text(a)
	y.ASCII, y.Units = gojafields.Text(b)
	return c.orders[1+c.Compare(&x, &y)]
}

// A collatorRequest is what the arguments ask for. An option that is not given is "".
type collatorRequest struct {
	locales, usage, collation, numeric, caseFirst, sensitivity, ignorePunctuation string
}

// collators are those that a runtime has made. It uses one at a time, so its instances can share them.
type collators struct {
	last lastMade[*collator]
	made map[collatorRequest]*collator
}

const mostCollators = 32

func (cache *collators) find(r *ecma.Realm, owner string, locales, options goja.Value) *collator {
	if cache.last.serves(locales, options) {
		return cache.last.formatter
	}
	requested := localeList(r, locales)
	o := coercedOptions(r, owner, options)
	flag := func(name string) string {
		if on, given := o.flag(name); given {
			return strconv.FormatBool(on)
		}
		return ""
	}
	q := collatorRequest{locales: strings.Join(requested, ","), usage: o.choice("usage", "sort", "sort", "search")}
	o.matcher()
	q.collation, q.numeric, q.caseFirst = o.keyValue("collation"), flag("numeric"), o.choice("caseFirst", "", "upper", "lower", "false")
	q.sensitivity, q.ignorePunctuation = o.choice("sensitivity", "variant", "base", "accent", "case", "variant"), flag("ignorePunctuation")

	c := cache.made[q]
	if c == nil {
		if cache.made == nil || len(cache.made) == mostCollators {
			cache.made = map[collatorRequest]*collator{}
		}
		c = newCollator(r, requested, q)
		cache.made[q] = c
	}
	cache.last.keep(locales, options, c)
	return c
}

func newCollator(r *ecma.Realm, requested []string, q collatorRequest) *collator {
	oneOf := func(values ...string) func(_, value string) bool {
		return func(_, value string) bool { return slices.Contains(values, value) }
	}
	requested = slices.DeleteFunc(slices.Clone(requested), func(tag string) bool { return collation.Locale(tag) == "" })
	resolved := resolveLocale(r, requested,
		locale.Key{Name: "co", Option: q.collation, Supports: collation.Supports},
		locale.Key{Name: "kf", Option: q.caseFirst, Supports: oneOf("upper", "lower", "false")},
		locale.Key{Name: "kn", Option: q.numeric, Supports: oneOf("true", "false")})

	o := collation.Defaults(cmp.Or(collation.Locale(resolved.Base), "en-US"), q.usage == "search")
	o.Sensitivity, o.Numeric = q.sensitivity, resolved.Values["kn"] == "true"
	o.Collation, o.CaseFirst = cmp.Or(resolved.Values["co"], o.Collation), cmp.Or(resolved.Values["kf"], o.CaseFirst)
	if q.ignorePunctuation != "" {
		o.IgnorePunctuation = q.ignorePunctuation == "true"
	}
	extension := strings.TrimPrefix(resolved.Tag, resolved.Base)
	if o.Search {
		o.Collation = "default"
	} else if o.Collation == q.collation && !strings.Contains(strings.Join(requested, ","), "-co-") {
		// V8 writes the option into the tag.
		extension = "-u-co-" + o.Collation + strings.TrimPrefix(extension, "-u")
	}
	tag := o.Locale
	if len(requested) == 0 { // Scripts learn the default locale this way, so it stays whole.
		tag = resolved.Base
	}
	return &collator{collation.New(o), tag + extension, o, [...]goja.Value{r.Int(-1), r.Int(0), r.Int(1)}}
}
