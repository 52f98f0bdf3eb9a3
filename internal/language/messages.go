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
	// warnings has a fault for each message of the file that is left out as outdated.
	warnings []error
	// fallback has the messages that this one lacks. It is nil for the built-in English.
	fallback *catalogue
}

type sentenceID struct {
	id   string
	form plural.Form
}

var namedValue = regexp.MustCompile(`\{\{\s*\.(\w+)\s*\}\}`)

// readCatalogue lays each file of messages over the one before, and the first over those of fallback.
// With a fault, it returns those that it could read.
func readCatalogue(f folder, fallback *Language) (c *catalogue, _ error) {
	if fallback != nil {
		// A fault there is that language's to report.
		c, _ = fallback.messages()
	}
	tag := language.Make(string(f.code))
	printer := message.NewPrinter(tag)
	for _, layer := range f.layers {
		c = &catalogue{tag: tag, printer: printer, fallback: c}
		source, err := f.readIn(layer, messagesFile)
		if err == nil {
			err = c.read(source)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return c, err
		}
	}
	return c, nil
}

// read takes in the sound messages of a file. It warns of the outdated, and returns the faults of the broken.
// Checking takes longer than reading, so the tests check our own.
func (c *catalogue) read(source file) (faults error) {
	messages, err := source.messages()
	if err != nil {
		return err
	}
	c.texts = make(map[sentenceID]string, len(messages))
	if source.builtIn {
		for _, m := range messages {
			c.add(m)
		}
		return nil
	}
	keys, lines := tomlline.Read(source.text), map[string]int{}
	for _, m := range messages {
		lines[m.ID] = keys.LineOf(m.ID)
	}
	slices.SortFunc(messages, func(a, b *i18n.Message) int { return lines[a.ID] - lines[b.ID] })
	for _, m := range messages {
		switch found := problemWith(m.ID, formsOf(m), c.original(m.ID)); {
		case found == nil:
			c.add(m)
		case errors.As(found, new(outdatedError)):
			c.warnings = append(c.warnings, source.fault(lines[m.ID], "%s %s; your text is not used", m.ID, found))
		default:
			faults = errors.Join(faults, source.fault(lines[m.ID], "%s %s", m.ID, found))
		}
	}
	return faults
}

func (c *catalogue) add(m *i18n.Message) {
	for form, text := range formsOf(m) {
		if text != "" {
			c.texts[sentenceID{m.ID, plural.Form(form)}] = text
		}
	}
}

// formsOf returns a message's text for each [plural.Form], with its values marked.
func formsOf(m *i18n.Message) []string {
	forms := []string{
		plural.Other: m.Other, plural.Zero: m.Zero, plural.One: m.One,
		plural.Two: m.Two, plural.Few: m.Few, plural.Many: m.Many,
	}
	for form, text := range forms {
		if strings.Contains(text, "{{") {
			forms[form] = namedValue.ReplaceAllString(text, valueMark+"${1}"+valueMark)
		}
	}
	return forms
}

func (f file) messages() ([]*i18n.Message, error) {
	parsed, err := parseMessages(f.text)
	if isMisshapen(err) {
		// go-i18n names neither a line nor a key, so it is the first line up to which the file has such a fault.
		lines := strings.SplitAfter(f.text, "\n")
		line := sort.Search(len(lines), func(n int) bool {
			_, err := parseMessages(strings.Join(lines[:n], ""))
			return isMisshapen(err)
		})
		const forms = "zero, one, two, few, many and other"
		return nil, f.fault(line, "a message must be a text in quotes, or have only plural forms: %s", forms)
	}
	if err != nil {
		return nil, f.tomlFault(err)
	}
	return parsed.Messages, nil
}

func parseMessages(text string) (*i18n.MessageFile, error) {
	return i18n.ParseMessageFileBytes([]byte(text), messagesFile, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
}

// isMisshapen reports whether err is about TOML that is sound, but is not messages.
func isMisshapen(err error) bool { return err != nil && !errors.As(err, new(*toml.DecodeError)) }

// valueMark stands on both sides of a value's name in a text that has been read.
const valueMark = "\x00"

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
