package route

import (
	"reflect"
	"strconv"
	"strings"

	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

var puzzleType = reflect.TypeFor[wordle.Puzzle]()

func write(id []byte, arg reflect.Value) []byte {
	if arg.Kind() != reflect.Struct {
		return strconv.AppendUint(append(id, ':'), numberOf(arg), 10)
	}
	count := arg.NumField()
	for count > 0 && arg.Field(count-1).IsZero() && tag(arg, count-1) == "omitzero" {
		count--
	}
	for i := range count {
		id = write(id, arg.Field(i))
	}
	return id
}

// read fills arg from the start of text, and returns the rest.
func read(text string, arg reflect.Value) (rest string, ok bool) {
	if arg.Kind() != reflect.Struct {
		digits, _, _ := strings.Cut(strings.TrimPrefix(text, ":"), ":")
		number, err := strconv.ParseUint(digits, 10, 64)
		if err != nil {
			return "", false
		}
		set(arg, number)
		return text[1+len(digits):], true
	}
	for i := range arg.NumField() {
		if text == "" && tag(arg, i) != "" {
			break
		}
		if text, ok = read(text, arg.Field(i)); !ok {
			return "", false
		}
	}
	return text, true
}

func tag(args reflect.Value, field int) string { return args.Type().Field(field).Tag.Get("arg") }

func numberOf(arg reflect.Value) uint64 {
	switch {
	case arg.CanUint():
		return arg.Uint()
	case arg.CanInt():
		return uint64(arg.Int())
	case arg.Type() == puzzleType:
		return wordle.CodeOf(wordle.Puzzle(arg.String()))
	case arg.Kind() == reflect.String:
		return language.Code(arg.String()).Number()
	case arg.Bool():
		return 1
	}
	return 0
}

// set gives an integer that cannot hold number the most that it can.
func set(arg reflect.Value, number uint64) {
	switch {
	case arg.CanUint():
		arg.SetUint(min(number, 1<<arg.Type().Bits()-1))
	case arg.CanInt():
		arg.SetInt(int64(min(number, 1<<(arg.Type().Bits()-1)-1)))
	case arg.Type() == puzzleType:
		arg.SetString(string(wordle.PuzzleCoded(number)))
	case arg.Kind() == reflect.String:
		arg.SetString(string(language.Numbered(number)))
	default:
		arg.SetBool(number != 0)
	}
}
