// Package route is the grammar of custom IDs: "1:route:number:number".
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

// Opening returns the custom ID for one opening of a text box. Phones remember what
// was typed by this ID, and would show it again.
func Opening(id string, interaction ids.Action) string {
	return id + "#" + strconv.FormatUint(uint64(interaction), 10)
}

// Split returns the name of a custom ID's route, which is empty if it has none, and its
// arguments, each after a colon.
func Split(id string) (name, args string) {
	id, _, _ = strings.Cut(id, "#")
	id, ours := strings.CutPrefix(id, version)
	if !ours {
		return "", ""
	}
	name, _, _ = strings.Cut(id, ":")
	return name, id[len(name):]
}
