package language

import (
	"cmp"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"tilebot/internal/tomlline"
)

// catalogue holds the messages of one file, and writes its language's numbers.
//
// go-i18n reads the messages, but its Localizer does not fill them in. That runs on
// text/template, which stops the linker from dropping unused methods: the program would
// grow by half, and take more memory than a small host is promised.
type catalogue struct {
	tag     language.Tag
	printer *message.Printer
	texts   map[sentenceID]string
	// fallback has the messages that this one lacks. It is nil for the built-in English.
	fallback *catalogue
}

type sentenceID struct {
	id   string
	form plural.Form
}

var namedValue = regexp.MustCompile(`\{\{\s*\.(\w+)\s*\}\}`)

// readCatalogue lays each file of messages over the one before, and the first over those of fallback.
// With a fault, it returns those that it could read. Checking each message takes longer than reading it.
func readCatalogue(f folder, fallback *Language, checked bool) (c *catalogue, _ error) {
	if fallback != nil {
		// A fault there is that language's to report.
		c, _ = fallback.messages()
	}
	tag := language.Make(string(f.code))
	c = &catalogue{tag, message.NewPrinter(tag), nil, c}
	for _, layer := range f.layers {
		source, err := f.readIn(layer, messagesFile)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return c, err
		}
		over, err := c.under(source, checked)
		if err != nil {
			return c, err
		}
		c = over
	}
	return c, nil
}

// under returns the catalogue of a file, which falls back to c.
func (c *catalogue) under(source file, checked bool) (*catalogue, error) {
	parsed, err := parseMessages(source.text)
	if isMisshapen(err) {
		// go-i18n names no line, so it is the first up to which the file has such a fault.
		lines := strings.SplitAfter(source.text, "\n")
		line := sort.Search(len(lines), func(n int) bool {
			_, err := parseMessages(strings.Join(lines[:n], ""))
			return isMisshapen(err)
		})
		return nil, source.fault(line, "a message must be a text in quotes, or have only plural forms: zero, one, two, few, many and other")
	}
	if err != nil {
		return nil, source.tomlFault(err)
	}
	over := &catalogue{c.tag, c.printer, make(map[sentenceID]string, len(parsed.Messages)), c}
	var faults []Fault
	for _, m := range parsed.Messages {
		forms := [...]string{plural.Other: m.Other, plural.Zero: m.Zero, plural.One: m.One, plural.Two: m.Two, plural.Few: m.Few, plural.Many: m.Many}
		if checked {
			if problem := c.problemWith(m.ID, forms[:]); problem != "" {
				faults = append(faults, Fault{source.path, tomlline.Read(source.text).LineOf(m.ID), m.ID + " " + problem})
			}
		}
		for form, text := range forms {
			if text != "" {
				over.texts[sentenceID{m.ID, plural.Form(form)}] = markValues(text)
			}
		}
	}
	slices.SortFunc(faults, func(a, b Fault) int { return a.Line - b.Line })
	for _, fault := range faults {
		err = errors.Join(err, fault)
	}
	return over, err
}

func parseMessages(text string) (*i18n.MessageFile, error) {
	return i18n.ParseMessageFileBytes([]byte(text), messagesFile, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
}

// isMisshapen reports whether err is about TOML that is sound, but is not messages.
func isMisshapen(err error) bool { return err != nil && !errors.As(err, new(*toml.DecodeError)) }

// valueMark stands on both sides of a value's name in a text that has been read.
const valueMark = "\x00"

func markValues(text string) string {
	if !strings.Contains(text, "{{") {
		return text
	}
	return namedValue.ReplaceAllString(text, valueMark+"${1}"+valueMark)
}

// find returns the text of a message in its form for n.
func (c *catalogue) find(id string, n int) string {
	for ; c != nil; c = c.fallback {
		if other := c.texts[sentenceID{id, plural.Other}]; other != "" {
			return cmp.Or(c.texts[sentenceID{id, plural.Cardinal.MatchPlural(c.tag, max(n, -n), 0, 0, 0, 0)}], other)
		}
	}
	return ""
}

// fill puts values, which alternates names and texts, in their places.
func fill(text string, values []string) string {
	if !strings.Contains(text, valueMark) {
		return text
	}
	var filled strings.Builder
	for text != "" {
		before, after, _ := strings.Cut(text, valueMark)
		name, rest, _ := strings.Cut(after, valueMark)
		filled.WriteString(before)
		for pair := range slices.Chunk(values, 2) {
			if pair[0] == name {
				filled.WriteString(pair[1])
			}
		}
		text = rest
	}
	return filled.String()
}

// Say returns the message with that ID. values alternates the names and texts of what it
// takes. A message that the language lacks comes in English, and one that is unknown as its ID.
func (l *Language) Say(id string, values ...string) string {
	return cmp.Or(fill(l.messages.get().find(id, 0), values), id)
}

// Count is [Language.Say] for a message whose form depends on n, which it calls Count.
func (l *Language) Count(id string, n int, values ...string) string {
	return cmp.Or(fill(l.messages.get().find(id, n), append([]string{"Count", l.Number(n)}, values...)), id)
}

// List returns the items of a message that is a list.
func (l *Language) List(id string) []string { return strings.Split(l.Say(id), listSeparator) }

const listSeparator = ", "

// Number writes n as the language does, such as 1,234.
func (l *Language) Number(n int) string { return l.messages.get().printer.Sprint(n) }

// Decimal writes x with that many decimal places.
func (l *Language) Decimal(x float64, places int) string {
	return l.messages.get().printer.Sprint(number.Decimal(x, number.Scale(places)))
}
