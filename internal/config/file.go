package config

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"tilebot/internal/tomlline"
)

// tomlFile is a TOML file of settings. It words its own errors, since the
// decoder's speak of Go types and can quote part of a secret.
type tomlFile struct {
	path, text string
}

func (f *tomlFile) read(path string, config *Config) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("cannot read the config file: %w", err)
	}
	// Notepad starts a file with a byte-order mark.
	f.path, f.text = path, strings.TrimPrefix(string(data), "\ufeff")
	if !utf8.ValidString(f.text) {
		return fmt.Errorf("%s is not UTF-8 text; save it again with UTF-8 as its encoding", f.path)
	}
	err = toml.NewDecoder(strings.NewReader(f.text)).DisallowUnknownFields().Decode(config)
	if unknown, is := errors.AsType[*toml.StrictMissingError](err); is {
		line, _ := unknown.Errors[0].Position()
		return f.errorAt(line, explainUnknown(unknown.Errors[0].Key()))
	}
	if invalid, is := errors.AsType[*toml.DecodeError](err); is {
		return f.explainInvalid(invalid)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	return nil
}

func (f *tomlFile) errorAt(line int, text string) error {
	return fmt.Errorf("%s line %d: %s", f.path, line, text)
}

// locate rewords a bad value by its key and line, if the file sets it.
func (f *tomlFile) locate(value badValue) error {
	s, _ := findSetting(func(s setting) bool { return s.variable == value.variable })
	if line := tomlline.Read(f.text).LineOf(s.key); line > 0 {
		return f.errorAt(line, s.key+" "+value.complaint)
	}
	return value
}

func explainUnknown(key toml.Key) string {
	refusal, name := fmt.Sprintf("there is no setting %q; ", strings.Join(key, ".")), key[len(key)-1]
	meant, found := findSetting(func(s setting) bool {
		return len(s.variable) > 1 && (s.field.Tag.Get("toml") == name || strings.EqualFold(s.variable, name))
	})
	if !found {
		return refusal + "config.example.toml lists them all"
	}
	if section, name, inSection := strings.Cut(meant.key, "."); inSection {
		return refusal + fmt.Sprintf("put %s under [%s]", name, section)
	}
	return refusal + fmt.Sprintf("put %s at the top of the file, above any [section]", meant.key)
}

func (f *tomlFile) explainInvalid(invalid *toml.DecodeError) error {
	line, _ := invalid.Position()
	says := func(words string) bool { return strings.Contains(invalid.Error(), words) }
	// The decoder gives a key for a value of the wrong type, but none for one that it cannot read.
	s, known := findSetting(func(s setting) bool { return s.key == strings.Join(invalid.Key(), ".") })
	if !known {
		key := tomlline.Read(f.text).NameAt(line)
		s, known = findSetting(func(s setting) bool { return s.key == key })
	}
	switch {
	case !known:
		return f.errorAt(line, `write each setting as name = value, each section as [name], and start a comment with #`)
	case says("already"):
		return f.errorAt(line, s.key+" is in the file twice; keep only one")
	case says("escape"):
		return f.errorAt(line, s.key+` has a backslash, so it needs single quotes, as in 'C:\tilebot'`)
	case says("too large"), says("cannot be stored"):
		return f.errorAt(line, s.key+" is too large")
	}
	return f.errorAt(line, s.key+" must be "+s.writtenAs(says("TOML string")))
}

// writtenAs says how the setting's value is written, to someone who has put it in
// quotes or has made some other slip.
func (s setting) writtenAs(quoted bool) string {
	kind := s.field.Type.Kind()
	switch {
	case quoted && (kind == reflect.Int || kind == reflect.Float64):
		return "a number, without quotes"
	case quoted && kind == reflect.Bool:
		return "true or false, without quotes"
	case kind == reflect.Int:
		return "a whole number, such as 10"
	case kind == reflect.Float64:
		return "a number, such as 1.5"
	case kind == reflect.Bool:
		return "true or false, in small letters"
	case kind == reflect.String:
		return `text between straight quotes, "like this"`
	case kind == reflect.Struct:
		return "a section, which starts with the line [" + s.key + "]"
	case s.field.Type.Elem().Kind() == reflect.Int:
		return "a list of whole numbers, such as [0, 1]"
	case s.field.Type.Elem().Kind() == reflect.String:
		return `a list of addresses in quotes, such as ["host1:6379", "host2:6379"]`
	}
	return "written like the theme at the end of config.example.toml"
}
