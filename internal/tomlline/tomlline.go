// Package tomlline tells on which line a TOML file sets a key, so that an error can name it.
//
// The decoder gives a line for its own errors, but not for a value that the program then
// refuses, and it gives no key for a value that it cannot read.
package tomlline

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Keys is the sections and the values of a file, in its order.
type Keys []key

type key struct {
	// name follows that of its section, as in "redis.url". It is empty if it cannot be read.
	name    string
	line    int
	isValue bool
}

// Read lists the keys of a file. In one that is not valid, the last is the key with the fault.
func Read(text string) Keys {
	var keys Keys
	var parser unstable.Parser
	parser.KeepComments = true
	parser.Reset([]byte(text))
	section, linesRead := "", 0
	for parser.NextExpression() {
		node := parser.Expression()
		place := node.Raw
		if node.Kind == unstable.Table || node.Kind == unstable.ArrayTable {
			place, section = node.Child().Raw, nameOf(node)+"."
		}
		shape := parser.Shape(place)
		linesRead = shape.End.Line
		switch node.Kind {
		case unstable.Comment:
		case unstable.KeyValue:
			keys = append(keys, key{section + nameOf(node), shape.Start.Line, true})
		default:
			keys = append(keys, key{nameOf(node), shape.Start.Line, false})
		}
	}
	if parser.Error() == nil {
		return keys
	}
	for i, line := range strings.Split(text, "\n")[linesRead:] {
		if strings.TrimSpace(line) != "" {
			return append(keys, key{name: nameOnBrokenLine(line, section), line: linesRead + i + 1})
		}
	}
	return keys
}

func nameOf(node *unstable.Node) string {
	var parts []string
	for part := node.Key(); part.Next(); {
		parts = append(parts, string(part.Node().Data))
	}
	return strings.Join(parts, ".")
}

// nameOnBrokenLine returns what the line that starts a faulty section or value calls it, or "".
func nameOnBrokenLine(line, section string) string {
	if heading, is := strings.CutPrefix(strings.TrimSpace(line), "["); is {
		name, _, _ := strings.Cut(heading, "]")
		return strings.Trim(name, "[ ")
	}
	if name, _, is := strings.Cut(line, "="); is {
		return section + strings.TrimSpace(name)
	}
	return ""
}

// LineOf returns the first line that sets name, a part of it, or an inline table that holds it. It is 0 if none does.
func (keys Keys) LineOf(name string) int {
	for _, k := range keys {
		if strings.HasPrefix(k.name+".", name+".") || k.isValue && strings.HasPrefix(name, k.name+".") {
			return k.line
		}
	}
	return 0
}

// NameAt returns the key that a line is part of, or "".
func (keys Keys) NameAt(line int) string {
	for _, k := range slices.Backward(keys) {
		if k.line <= line {
			return k.name
		}
	}
	return ""
}
