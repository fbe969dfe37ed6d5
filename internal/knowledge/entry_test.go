package knowledge

import "testing"

func TestTitleFromAHeadingKeepsTheWordsOfLinks(t *testing.T) {
	for heading, want := range map[string]string{
		"# [Retries](docs/retry.md) and limits": "Retries and limits",
		"# Shop [![build](b.svg)](ci)":          "Shop build",
		"# items[0] (the first)":                "items[0] (the first)",
	} {
		if got := Parse("n.md", []byte(heading)).Title; got != want {
			t.Errorf("%q gives %q, want %q", heading, got, want)
		}
	}
}
