package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const program = "./cmd/tilebot"

// What is shipped keeps its path in the archive, so that the README's links work there.
var documents = []string{"README.md", "CHANGELOG.md", "config.example.toml", "docs"}

// file is one entry of an archive. Its name has forward slashes.
type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// target is a system to build for.
type target struct{ os, arch string }

func (t *target) UnmarshalText(text []byte) error {
	t.os, t.arch, _ = strings.Cut(string(text), "/")
	if t.os == "" || t.arch == "" {
		return fmt.Errorf("%q is not GOOS/GOARCH, such as linux/arm64", text)
	}
	return nil
}

// contents builds the program, and returns it with all that ships beside it.
func (t target) contents(version, commit string) ([]file, error) {
	binary, err := t.build(version, commit)
	if err != nil {
		return nil, err
	}
	manual, err := readTrees(os.DirFS("."), documents)
	if err != nil {
		return nil, err
	}
	licences, err := t.licences()
	return slices.Concat([]file{binary}, manual, licences), err
}

func (t target) goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.os, "GOARCH="+t.arch)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}

func (t target) build(version, commit string) (file, error) {
	binary := file{name: "tilebot", mode: 0o755}
	if t.os == "windows" {
		binary.name += ".exe"
	}
	dir, err := os.MkdirTemp("", "tilebot-release-")
	if err != nil {
		return binary, err
	}
	defer os.RemoveAll(dir)
	built := filepath.Join(dir, binary.name)
	stamp := fmt.Sprintf("-s -w -X main.version=%s -X main.commit=%s", version, commit)
	if _, err := t.goTool("build", "-trimpath", "-buildvcs=false", "-ldflags", stamp, "-o", built, program); err != nil {
		return binary, err
	}
	binary.data, err = os.ReadFile(built)
	return binary, err
}

func readTrees(source fs.FS, patterns []string) (files []file, err error) {
	var roots []string
	for _, pattern := range patterns {
		matches, _ := fs.Glob(source, pattern)
		if len(matches) == 0 {
			return nil, fmt.Errorf("%s is missing", pattern)
		}
		roots = append(roots, matches...)
	}
	for _, root := range roots {
		err := fs.WalkDir(source, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(source, name)
			files = append(files, file{name, 0o644, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
