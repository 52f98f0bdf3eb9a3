package language

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The files of a language's folder. A new language needs the first three.
const (
	settingsFile    = "language.toml"
	guessesFile     = "guesses.txt"
	answersFile     = "answers.txt"
	blockedFile     = "blocked.txt"
	definitionsFile = "definitions.txt"
	messagesFile    = "messages.toml"
)

// folder is a language's files. Those of a later layer, a host's, come before those of an earlier.
type folder struct {
	code   Code
	layers []fs.FS
}

// file is the text of one, with what it takes to name a fault in it.
type file struct {
	path, text string
	// builtIn says that it is compiled in, and so that the tests have checked it.
	builtIn bool
}

// file returns the language's file of that name, as yet unread.
func (c Code) file(name string) file { return file{path: path.Join(string(c), name)} }

// fault returns the error of something that is wrong in the file. line is zero if it has none.
func (f file) fault(line int, format string, values ...any) error {
	place := f.path
	if line != 0 {
		place = fmt.Sprintf("%s, line %d", place, line)
	}
	return fmt.Errorf("%s: %s", place, fmt.Sprintf(format, values...))
}

// read returns the latest layer's file of that name. One that may be left out is then empty.
func (f folder) read(name string) (file, error) {
	for _, layer := range slices.Backward(f.layers) {
		if found, err := f.readIn(layer, name); !errors.Is(err, fs.ErrNotExist) {
			return found, err
		}
	}
	missing := f.code.file(name)
	if name == settingsFile || name == guessesFile || name == answersFile {
		return missing, missing.fault(0, "this file is missing")
	}
	return missing, nil
}

// readIn makes one copy of a file, where converting the result of [fs.ReadFile] would make two.
func (f folder) readIn(layer fs.FS, name string) (file, error) {
	found := f.code.file(name)
	found.builtIn = layer == fs.FS(builtIn)
	info, err := fs.Stat(layer, found.path)
	if err != nil {
		return found, err
	}
	source, err := layer.Open(found.path)
	if err != nil {
		return found, err
	}
	defer source.Close()
	var text strings.Builder
	text.Grow(int(info.Size()))
	_, err = io.Copy(&text, transform.NewReader(source, unicode.BOMOverride(transform.Nop)))
	found.text = text.String()
	return found, err
}

// strays returns a fault for each file in a host's folder that looks meant to be read, and is not.
func strays(host fs.FS, code Code) (faults error) {
	known := []string{settingsFile, guessesFile, answersFile, blockedFile, definitionsFile, messagesFile}
	entries, _ := fs.ReadDir(host, string(code)) // A folder that cannot be read has faults of its own.
	for _, entry := range entries {
		name, kind := entry.Name(), path.Ext(entry.Name())
		if (kind == ".txt" || kind == ".toml") && name[0] != '.' && !slices.Contains(known, name) {
			const problem = "this file would not be read; name it one of %s, or move it to a folder such as notices"
			faults = errors.Join(faults, code.file(name).fault(0, problem, strings.Join(known, ", ")))
		}
	}
	return faults
}

// tomlFault returns the fault that a TOML decoder has found.
func (f file) tomlFault(err error) error {
	if strict, is := errors.AsType[*toml.StrictMissingError](err); is {
		line, _ := strict.Errors[0].Position()
		return f.fault(line, "there is no setting called %s", strings.Join(strict.Errors[0].Key(), "."))
	}
	line := 0
	if decoding, is := errors.AsType[*toml.DecodeError](err); is {
		line, _ = decoding.Position()
	}
	if strings.Contains(err.Error(), "cannot decode") {
		const advice = `write a text in quotes, and a list in brackets, as in [5] or ["abc"]`
		return f.fault(line, "this is the wrong kind of value; %s", advice)
	}
	return f.fault(line, "%s", strings.TrimPrefix(err.Error(), "toml: "))
}
