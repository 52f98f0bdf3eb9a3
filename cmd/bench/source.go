package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"strings"
)

// notTheProduct matches the paths of tests, tools and hidden directories.
var notTheProduct = regexp.MustCompile(
	`_test|testdata|/gen/|^\.|^(internal/(demo|fakediscord|testkit|e2e)|cmd/(bench|release))/`)

func measureSource(ctx context.Context, l *lab) error {
	for _, c := range l.checkouts() {
		root, err := exec.CommandContext(ctx, "go", "list", "-C", c.dir, "-m", "-f", "{{.Dir}}").Output()
		if err != nil {
			return fmt.Errorf("cannot find the module in %q: %w", c.dir, err)
		}
		tree, files, size := os.DirFS(strings.TrimSpace(string(root))), 0, 0
		err = fs.WalkDir(tree, ".", func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || notTheProduct.MatchString(path) {
				return err
			}
			source, err := fs.ReadFile(tree, path)
			files, size = files+1, size+len(source)
			return err
		})
		if err != nil {
			return err
		}
		l.report(c.name, fmt.Sprintf("%d kB in %d files", size/1000, files))
	}
	return nil
}
