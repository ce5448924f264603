package classes

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/locale"
	"github.com/cjs/cjs/intl/internal/number"
	"github.com/cjs/cjs/intl/internal/zone"
)

var localeClass = definition[locale.Tag]{name: "Locale", length: 1, create: newLocale, members: func(c *class[locale.Tag]) {
	addLocaleForms(c)
	addLocaleGetters(c)
	addLocaleInfo(c)
}}

const (
	missingLocale   = "First argument to Intl.Locale constructor can't be empty or missing"
	incorrectLocale = "Incorrect locale information provided"
)

func newLocale(r *ecma.Realm, call goja.FunctionCall) locale.Tag {
	if _, isObject := call.Argument(0).(*goja.Object); !isObject && !goja.IsString(call.Argument(0)) {
		panic(r.TypeError(missingLocale))
	}
	text, held := heldTag(r, call.Argument(0))
	if !held {
		text = r.ToString(call.Argument(0)).String()
	}
	o := coercedOptions(r, "Intl.Locale", call.Argument(1))
	if text == "" {
		panic(r.RangeError(missingLocale))
	}
	tag, ok := locale.Parse(text)
	if !ok {
		panic(r.RangeError(incorrectLocale))
	}
	tag, o.owner = tag.Canonical(), "locale"
	tag.ID = overriddenID(o, tag.ID)
	overrideKeywords(o, tag.Keywords)
	return tag.Canonical()
}

func subtagOption(o options, name, fallback string, valid func(string) bool) string {
	text, given := o.text(name)
	if !given {
		return fallback
	}
	if !valid(text) {
		panic(o.realm.RangeError(incorrectLocale))
	}
	return strings.ToLower(text)
}

func overriddenID(o options, id locale.ID) locale.ID {
	id.Language = subtagOption(o, "language", id.Language, locale.IsLanguage)
	id.Script = subtagOption(o, "script", id.Script, locale.IsScript)
	id.Region = subtagOption(o, "region", id.Region, locale.IsRegion)
	id.Variants = []string{subtagOption(o, "variants", strings.Join(id.Variants, "-"), locale.AreVariants)}
	parsed, _ := locale.Parse(id.String()) // for each subtag's case
	return parsed.ID
}

func overrideKeywords(o options, keywords map[string]string) {
	set := func(key, value string) {
		if value != "" {
			keywords[key] = value
		}
	}
	set("ca", subtagOption(o, "calendar", "", locale.IsValue))
	set("co", subtagOption(o, "collation", "", locale.IsValue))
	set("fw", weekdayName(subtagOption(o, "firstDayOfWeek", "", func(text string) bool { return locale.IsValue(weekdayName(text)) })))
	set("hc", o.choice("hourCycle", "", "h11", "h12", "h23", "h24"))
	set("kf", o.choice("caseFirst", "", "upper", "lower", "false"))
	if numeric, given := o.flag("numeric"); given {
		set("kn", strconv.FormatBool(numeric))
	}
	set("nu", subtagOption(o, "numberingSystem", "", locale.IsValue))
}

// weekdayName is WeekdayToUValue. Both 0 and 7 are Sunday.
func weekdayName(text string) string {
	if len(text) == 1 && text >= "0" && text <= "7" {
		return locale.Weekdays()[(text[0]-'0'+6)%7]
	}
	return text
}

func addLocaleForms(c *class[locale.Tag]) {
	c.method("toString", 0, func(tag locale.Tag, _ goja.FunctionCall) goja.Value { return c.realm.ASCII(tag.String()) })
	derive := func(name string, change func(locale.ID) locale.ID) {
		c.method(name, 0, func(tag locale.Tag, _ goja.FunctionCall) goja.Value {
			instance := c.realm.VM.CreateObject(c.prototype)
			tag.ID = change(tag.ID)
			c.slot.Set(instance, tag)
			return instance
		})
	}
	derive("maximize", locale.ID.Maximize)
	derive("minimize", locale.ID.Minimize)
}

func addLocaleGetters(c *class[locale.Tag]) {
	subtag := func(name string, get func(locale.Tag) string) {
		c.getter(name, func(tag locale.Tag) goja.Value {
			if text := get(tag); text != "" {
				return c.realm.ASCII(text)
			}
			return goja.Undefined()
		})
	}
	keyword := func(name, key string) { subtag(name, func(tag locale.Tag) string { return tag.Keywords[key] }) }
	subtag("language", func(tag locale.Tag) string { return tag.Language })
	subtag("script", func(tag locale.Tag) string { return tag.Script })
	subtag("region", func(tag locale.Tag) string { return tag.Region })
	subtag("variants", func(tag locale.Tag) string { return strings.Join(tag.Variants, "-") })
	subtag("baseName", func(tag locale.Tag) string { return tag.ID.String() })
	keyword("calendar", "ca")
	c.getter("caseFirst", func(tag locale.Tag) goja.Value {
		if value, ok := tag.Keywords["kf"]; ok { // of these getters, only this one shows a bare key as ""
			return c.realm.ASCII(strings.TrimSuffix(value, "true"))
		}
		return goja.Undefined()
	})
	keyword("collation", "co")
	keyword("firstDayOfWeek", "fw")
	keyword("hourCycle", "hc")
	c.getter("numeric", func(tag locale.Tag) goja.Value { return c.realm.Bool(tag.Keywords["kn"] == "true") })
	keyword("numberingSystem", "nu")
}

func addLocaleInfo(c *class[locale.Tag]) {
	r := c.realm
	preferences := func(name, key string, customary func(locale.Tag) []string) {
		c.method(name, 0, func(tag locale.Tag, _ goja.FunctionCall) goja.Value {
			if value := tag.Keywords[key]; value != "" {
				return stringArray(r, []string{value})
			}
			return stringArray(r, customary(tag))
		})
	}
	preferences("getCalendars", "ca", locale.Tag.Calendars)
	preferences("getCollations", "co", locale.Tag.Collations)
	preferences("getHourCycles", "hc", func(tag locale.Tag) []string { return []string{tag.HourCycle()} })
	preferences("getNumberingSystems", "nu", func(tag locale.Tag) []string {
		return []string{number.DefaultSystem(locale.Resolve([]string{tag.ID.String()}, "en").Records)}
	})
	c.method("getTimeZones", 0, func(tag locale.Tag, _ goja.FunctionCall) goja.Value {
		if tag.Region == "" {
			return goja.Undefined()
		}
		return stringArray(r, zone.In(tag.Region))
	})
	c.method("getTextInfo", 0, func(tag locale.Tag, _ goja.FunctionCall) goja.Value {
		return newRecord(r).text("direction", tag.Direction()).Object
	})
	c.method("getWeekInfo", 0, func(tag locale.Tag, _ goja.FunctionCall) goja.Value {
		first, weekend := tag.Week()
		days := make([]goja.Value, len(weekend))
		for i, day := range weekend {
			days[i] = r.Int(day)
		}
		return newRecord(r).number("firstDay", first).value("weekend", r.Array(days)).Object
	})
}
