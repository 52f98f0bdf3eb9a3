package language

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// usage is what a message takes, or what a call gives it.
type usage struct {
	// values holds the names, sorted and without Count.
	values string
	plural bool
}

func usageOf(names []string, plural bool) usage {
	slices.Sort(names)
	return usage{strings.Join(slices.DeleteFunc(slices.Compact(names), func(name string) bool { return plural && name == "Count" }), " "), plural}
}

// englishMessages returns what each message takes, and fails unless all its forms agree.
func englishMessages(t *testing.T) map[string]usage {
	t.Helper()
	file, err := parseMessages(string(must(builtIn.ReadFile("en/messages.toml"))))
	if err != nil {
		t.Fatal(err)
	}
	messages := map[string]usage{}
	for _, message := range file.Messages {
		takes := func(text string) usage {
			var names []string
			for _, match := range namedValue.FindAllStringSubmatch(text, -1) {
				names = append(names, match[1])
			}
			return usageOf(names, message.One != "")
		}
		if messages[message.ID] = takes(message.Other); message.Other == "" || message.One != "" && takes(message.One) != takes(message.Other) {
			t.Errorf("the forms of %s do not take the same values", message.ID)
		}
	}
	return messages
}

// source is the code that words messages.
type source struct {
	files []*ast.File
	// tables has the literal of each package variable, by name.
	tables map[string]ast.Expr
	// wrappers has the functions that pass a parameter on as a message's ID, with values of their own.
	wrappers map[string]usage
}

func readSource(t *testing.T, folders ...string) source {
	t.Helper()
	s := source{tables: map[string]ast.Expr{}, wrappers: map[string]usage{}}
	for _, folder := range folders {
		for _, path := range must(filepath.Glob(filepath.Join("..", "..", folder, "*.go"))) {
			if !strings.HasSuffix(path, "_test.go") {
				s.files = append(s.files, must(parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)))
			}
		}
	}
	for _, file := range s.files {
		function := ""
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				function = node.Name.Name
			case *ast.ValueSpec:
				for i, value := range node.Values {
					s.tables[node.Names[i].Name] = value
				}
			case *ast.CallExpr:
				if given, words := s.gives(node); words && given != (usage{}) {
					if _, passedOn := node.Args[0].(*ast.Ident); passedOn {
						s.wrappers[function] = given
					}
				}
			}
		}
	}
	return s
}

// gives returns what a call gives the message that its first argument names, and
// whether it is such a call.
func (s source) gives(call *ast.CallExpr) (usage, bool) {
	if function, isName := call.Fun.(*ast.Ident); isName {
		given, wraps := s.wrappers[function.Name]
		return given, wraps
	}
	method, isMethod := call.Fun.(*ast.SelectorExpr)
	if !isMethod || len(call.Args) == 0 {
		return usage{}, false
	}
	if pkg, isName := method.X.(*ast.Ident); isName && pkg.Name == "strings" {
		return usage{}, false
	}
	first, known := map[string]int{"Say": 1, "Refuse": 1, "Tell": 1, "Close": 1, "Count": 2}[method.Sel.Name]
	if !known {
		given, wraps := s.wrappers[method.Sel.Name]
		return given, wraps
	}
	var names []string
	for pair := range slices.Chunk(call.Args[first:], 2) {
		if len(pair) == 2 {
			names = append(names, strings.Join(stringsIn(pair[0]), ""))
		} else if !call.Ellipsis.IsValid() {
			names = append(names, "(a name with no value)")
		}
	}
	return usageOf(names, first == 2), true
}

func literalsIn(root ast.Node) (literals []*ast.BasicLit) {
	for node := range ast.Preorder(root) {
		if literal, is := node.(*ast.BasicLit); is && literal.Kind == token.STRING {
			literals = append(literals, literal)
		}
	}
	return literals
}

func stringsIn(root ast.Node) (texts []string) {
	for _, literal := range literalsIn(root) {
		texts = append(texts, must(strconv.Unquote(literal.Value)))
	}
	return texts
}

// uses returns what is given to each string that a call names as a message, itself or
// by way of a table.
func (s source) uses() map[*ast.BasicLit][]usage {
	uses := map[*ast.BasicLit][]usage{}
	for _, file := range s.files {
		for node := range ast.Preorder(file) {
			call, isCall := node.(*ast.CallExpr)
			if !isCall {
				continue
			}
			if given, words := s.gives(call); words {
				id := call.Args[0]
				if _, takesView := call.Fun.(*ast.Ident); takesView {
					id = call.Args[1]
				}
				if entry, looksUp := id.(*ast.IndexExpr); looksUp {
					id = s.tables[entry.X.(*ast.Ident).Name]
				}
				for _, literal := range literalsIn(id) {
					uses[literal] = append(uses[literal], given)
				}
			}
		}
	}
	return uses
}

var (
	messageID = regexp.MustCompile(`^[a-z]+\.[a-z_]+$`)
	fileName  = regexp.MustCompile(`\.(csv|txt|db|toml|jsonl)$`)
)

func TestEveryMessageExistsIsUsedAndGetsItsValues(t *testing.T) {
	messages, code := englishMessages(t), readSource(t, "internal/view", "internal/chat", "internal/wordfile", "commands", "commands/*", "bot")
	unused, uses := maps.Clone(messages), code.uses()
	for _, file := range code.files {
		for _, literal := range literalsIn(file) {
			id, given := stringsIn(literal)[0], uses[literal]
			if given == nil && messageID.MatchString(id) && !fileName.MatchString(id) {
				// It is named in a table of labels, descriptions or refusals, which have no values.
				given = []usage{{}}
			}
			for _, use := range given {
				delete(unused, id)
				if takes, exists := messages[id]; !exists {
					t.Errorf("%s is missing from the catalogue", id)
				} else if use != takes {
					t.Errorf("%s takes %+v, and is given %+v", id, takes, use)
				}
			}
		}
	}
	for id := range unused {
		t.Errorf("%s is never used", id)
	}
}

func TestViewsAndHandlersHoldNoSentence(t *testing.T) {
	sentence := regexp.MustCompile(`\p{Lu}\p{Ll}+ \p{Ll}+|\p{Ll}+ \p{Ll}+[.!?]`)
	for _, file := range readSource(t, "internal/view", "internal/chat", "commands", "commands/*").files {
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.CallExpr:
				// Errors are for the host. A player gets the message of their kind.
				return !slices.Contains([]string{"errors.New", "fmt.Errorf"}, types.ExprString(node.Fun))
			case *ast.BasicLit:
				if sentence.MatchString(node.Value) {
					t.Errorf("package %s has %s; put it in the catalogue", file.Name, node.Value)
				}
			}
			return true
		})
	}
}
