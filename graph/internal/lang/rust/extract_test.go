package rust

import (
	"io/fs"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"
)

func TestLibraryParses(t *testing.T) {
	files, _ := fs.Glob(library, "library/*")
	for _, name := range files {
		source, _ := library.ReadFile(name)
		if f, err := extract(string(source), "rust"); err != nil || len(f.Errors) > 0 {
			t.Errorf("%s does not parse: %v %+v", name, err, f)
		}
	}
}

func fixtureSources(t testing.TB) (sources []string) {
	archives, _ := filepath.Glob("../../../../fixtures/languages/rust/*.txtar")
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			if filepath.Ext(file.Name) == ".rs" {
				sources = append(sources, string(file.Data))
			}
		}
	}
	if len(sources) == 0 {
		t.Fatal("no fixtures found")
	}
	return sources
}

// Half-written code must still give facts whose lines make sense.
func TestDamagedSource(t *testing.T) {
	for _, source := range fixtureSources(t) {
		for at := 0; at+3 < len(source); at += 23 {
			for _, damaged := range []string{source[:at], source[:at] + source[at+3:]} {
				f, err := extract(damaged, "rust")
				if err != nil {
					t.Fatalf("%v in:\n%s", err, damaged)
				}
				for _, d := range f.Decls {
					if d.Line < d.StartLine || d.Line > d.EndLine {
						t.Fatalf("%s is named on line %d, outside %d to %d, in:\n%s", d.Name, d.Line, d.StartLine, d.EndLine, damaged)
					}
				}
			}
		}
	}
}

func BenchmarkExtract(b *testing.B) {
	sources := fixtureSources(b)
	for b.Loop() {
		for _, source := range sources {
			if _, err := extract(source, "rust"); err != nil {
				b.Fatal(err)
			}
		}
	}
}
