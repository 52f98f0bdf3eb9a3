package config

import (
	"errors"
	"os"
	"reflect"
	"regexp"
	"strconv"

	"github.com/caarlos0/env/v11"
)

var quotedValue = regexp.MustCompile(`^\s*(?:"([^"]*)"|'([^']*)')\s*$`)

// environment returns the process's variables, less the quotes around a value,
// which docker run --env-file and Windows' set pass on as part of it.
func environment() map[string]string {
	variables := env.ToMap(os.Environ())
	for name, value := range variables {
		if m := quotedValue.FindStringSubmatch(value); m != nil {
			if inner := m[1] + m[2]; inner == "" || !quotesMayBeMeant(name, value) {
				variables[name] = inner
			}
		}
	}
	return variables
}

func quotesMayBeMeant(name, value string) bool {
	switch name {
	case "REDIS_PASSWORD", "REDIS_SENTINEL_PASSWORD":
		return true
	case "TILEBOT_DATA_DIR":
		// A bot that has stored its games under the name with quotes must find them again.
		_, err := os.Stat(value)
		return err == nil
	}
	return false
}

// explainEnvironment names the variable, where the library names the Go field.
func explainEnvironment(err error, variables map[string]string) error {
	invalid, is := errors.AsType[env.ParseError](err)
	if !is {
		return err
	}
	s, _ := findSetting(func(s setting) bool { return s.field.Name == invalid.Name })
	if errors.Is(invalid.Err, strconv.ErrRange) {
		return bad(s.variable, "is too large")
	}
	wanted := map[reflect.Kind]string{
		reflect.Bool: "true or false", reflect.Int: "a whole number, such as 10", reflect.Float64: "a number, such as 1.5",
		reflect.Slice: "whole numbers with commas between them and no spaces or brackets, such as 0,1",
	}
	return mustBe(s.variable, variables[s.variable], wanted[invalid.Type.Kind()])
}
