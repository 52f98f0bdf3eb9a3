package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The host's own archive is built, unpacked and played in internal/e2e/hosting.

func TestAZipHoldsItsFilesInOneFolder(t *testing.T) {
	files := []file{{"tilebot.exe", 0o755, []byte("MZ")}, {"docs/hosting.md", 0o644, []byte("# Hosting")}}
	date := time.Date(2026, time.June, 10, 12, 0, 0, 0, time.UTC)
	var packed bytes.Buffer
	if err := packZip(&packed, "tilebot_v1", files, date); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range files {
		data, err := fs.ReadFile(archive, "tilebot_v1/"+want.name)
		if entry := archive.File[i]; err != nil || !bytes.Equal(data, want.data) || entry.Mode() != want.mode || !entry.Modified.Equal(date) {
			t.Errorf("%s is %q, %v, %v: %v", want.name, data, entry.Mode(), entry.Modified, err)
		}
	}
}

func TestBadInputIsNamed(t *testing.T) {
	want := func(err error, cause string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
	want(new(target).UnmarshalText([]byte("linux")), "GOOS/GOARCH")
	want((&release{Out: t.TempDir()}).Run(), "root of tilebot's source")
	t.Chdir("../..")
	want((&release{Out: t.TempDir(), Version: "feature/one"}).Run(), `the version "feature/one"`)
}

func TestTheLicencesCoverTheDataAndTheModules(t *testing.T) {
	t.Chdir("../..")
	r := release{Licences: t.TempDir()}
	if err := r.Run(); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{
		"LICENSE", "internal/language/en/notices/wordnet.txt", "internal/language/ru/notices/wordfreq.txt",
		"licences/github.com/bwmarrin/discordgo/LICENSE", "licences/golang.org/x/image/LICENSE", "licences/go/LICENSE",
		"licences/github.com/alicebob/miniredis/v2/geohash/LICENSE", "licences/golang.org/x/image/font/gofont/ttfs/README",
	} {
		if text, err := os.ReadFile(filepath.Join(r.Licences, name)); err != nil || len(text) == 0 {
			t.Errorf("%s is missing: %v", name, err)
		}
	}
}
