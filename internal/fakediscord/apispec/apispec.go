// Package apispec checks request bodies against Discord's OpenAPI description.
// It is for tests, and apart from fakediscord so that the shipped program does
// not link a schema validator.
//
//	srv, err := fakediscord.Start(fakediscord.Options{CheckBody: apispec.Checker()})
//
// The description is Discord's (github.com/discord/discord-api-spec) and not
// part of this module. It is read from ../shared/discord-openapi.json,
// relative to the module's root.
package apispec

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const resource = "urn:discord:openapi"

var load = sync.OnceValues(func() (*spec, error) {
	data, err := os.ReadFile(specPath())
	if err != nil {
		return nil, err
	}
	return parse(data)
})

// Checker returns a function for fakediscord's Options.CheckBody, or nil if the
// description is absent. The description is read at the first check, and each
// operation is compiled once per process.
func Checker() func(method, route string, body []byte) error {
	if _, err := os.Stat(specPath()); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return func(method, route string, body []byte) error {
		s, err := load()
		if err != nil {
			return fmt.Errorf("load Discord's OpenAPI description: %w", err)
		}
		return s.check(method, route, body)
	}
}

// specPath climbs from the working directory, which for a test is its package's.
func specPath() string {
	dir, _ := os.Getwd() // Without one, the file is simply not found.
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return filepath.Join(dir, "..", "shared", "discord-openapi.json")
}

type spec struct {
	// mu guards compiler, which keeps what it has compiled.
	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

func parse(data []byte) (*spec, error) {
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	// Where the description and Discord's documentation disagree, either form passes.
	err = errors.Join(
		alsoAccept(doc, "ApplicationCommandUpdateRequest", "default_member_permissions",
			map[string]any{"type": "string", "pattern": "^[0-9]+$"}),
		alsoAccept(doc, "MessageAttachmentRequest", "id", map[string]any{"type": "integer"}),
	)
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	return &spec{compiler: compiler}, compiler.AddResource(resource, doc)
}

func alsoAccept(doc any, schema, property string, alternative map[string]any) error {
	node, _ := doc.(map[string]any)
	for _, key := range []string{"components", "schemas", schema, "properties"} {
		node, _ = node[key].(map[string]any)
	}
	if node[property] == nil {
		return fmt.Errorf("no property %s in schema %s", property, schema)
	}
	node[property] = map[string]any{"anyOf": []any{node[property], alternative}}
	return nil
}

func (s *spec) check(method, route string, body []byte) error {
	location := fmt.Sprintf("%s#/paths/%s/%s/requestBody/content/application~1json/schema",
		resource, url.PathEscape(strings.ReplaceAll(route, "/", "~1")), strings.ToLower(method))
	s.mu.Lock()
	schema, err := s.compiler.Compile(location)
	s.mu.Unlock()
	if err != nil {
		return fmt.Errorf("the OpenAPI description has no usable request body for this operation: %w", err)
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err == nil {
		err = schema.Validate(value)
	}
	if err != nil {
		return fmt.Errorf("body %s does not fit the OpenAPI description: %w", body, err)
	}
	return nil
}
