package config

import (
	"fmt"
	"reflect"
	"slices"
)

// setting is one entry of [Config], as a host knows it.
type setting struct {
	// key is its name in the file, after that of its section, as in "redis.url".
	key string
	// variable is its name in the environment, if it has one.
	variable string
	field    reflect.StructField
}

// settingsIn lists what a section holds, and what its own sections hold.
func settingsIn(section reflect.Type, prefix string) (all []setting) {
	for field := range section.Fields() {
		s := setting{prefix + field.Tag.Get("toml"), field.Tag.Get("env"), field}
		all = append(all, s)
		inner := field.Type
		if inner.Kind() == reflect.Slice {
			inner = inner.Elem()
		}
		if inner.Kind() == reflect.Struct {
			all = append(all, settingsIn(inner, s.key+".")...)
		}
	}
	return all
}

func findSetting(match func(setting) bool) (setting, bool) {
	all := settingsIn(reflect.TypeFor[Config](), "")
	if i := slices.IndexFunc(all, match); i >= 0 {
		return all[i], true
	}
	return setting{}, false
}

// badValue is a setting whose value cannot be used. It goes by its variable, and
// [Load] gives it its key and line if the value came from the file.
type badValue struct {
	variable string
	// complaint is the rest of the sentence.
	complaint string
}

func bad(variable, format string, values ...any) error {
	return badValue{variable, fmt.Sprintf(format, values...)}
}

func mustBe(variable, value, wanted string) error {
	return bad(variable, "is %q; it must be %s", value, wanted)
}

func (b badValue) Error() string { return b.variable + " " + b.complaint }
