// Package route is the grammar of custom IDs. A control that does what a command does has a [Link].
// Any other has a route: "1:route:number:number".
//
// Buttons outlive releases, so a route's name and arguments are fixed for good;
// a change takes a new route. Arguments are numbers and routes are not words,
// so an ID cannot hold an answer, a guess or anything else that a user typed.
//
// A feature declares its own routes, as constants. Only those that other features lead to are here.
package route

import (
	"reflect"
	"strconv"
	"strings"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

// The routes that more than one feature has buttons for.
const (
	Play       With[wordle.Puzzle] = "wp"
	DailyDeal  Plain               = "mt"
	PlayMedium Plain               = "mm"
	Dismiss    Plain               = "no"
)

const version = "1:"

// Plain is a route that has no arguments.
type Plain string

// ID returns the route's custom ID.
func (r Plain) ID() string { return version + string(r) }

// With is a route whose arguments are an A: an integer, a bool, a puzzle, a language's code, or a
// struct of those in exported fields. An ID may lack the last fields if they have a tag. One tagged
// `arg:"added"` is missing from the buttons of earlier releases, and one tagged `arg:"omitzero"` is
// also left out when it is zero.
type With[A any] string

// ID returns the custom ID of the route with those arguments.
func (r With[A]) ID(args A) string {
	var buffer [100]byte
	return string(write(append(append(buffer[:0], version...), r...), reflect.ValueOf(&args).Elem()))
}

// Read returns the arguments in a custom ID, and whether that is one of this route's.
func (r With[A]) Read(id string) (args A, ok bool) {
	name, rest := Split(id)
	rest, ok = read(rest, reflect.ValueOf(&args).Elem())
	return args, ok && rest == "" && name == string(r)
}

// Opening returns the custom ID for one showing of a guarded button or a text box. Phones remember what
// was typed by this ID, and would show it again.
func Opening(id string, interaction ids.Action) string {
	return id + "#" + strconv.FormatUint(uint64(interaction), 10)
}

// Opened returns what was given to [Opening]. interaction is zero for any other ID.
func Opened(opening string) (id string, interaction ids.Action) {
	id, digits, _ := strings.Cut(opening, "#")
	if digits == "" {
		return id, 0
	}
	number, _ := strconv.ParseUint(digits, 10, 64)
	return id, ids.Action(number)
}

// Split returns the name of a custom ID's route, which is empty if it has none, and its
// arguments, each after a colon.
func Split(id string) (name, args string) {
	id, _ = Opened(id)
	id, ours := strings.CutPrefix(id, version)
	if !ours {
		return "", ""
	}
	name, _, _ = strings.Cut(id, ":")
	return name, id[len(name):]
}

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
