package query

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/diffwake/diffwake/internal/workspace"
)

func TestExploreAnswersQuestionsAboutCaddy(t *testing.T) {
	dir := os.Getenv("DIFFWAKE_CADDY")
	if dir == "" {
		t.Skip("set DIFFWAKE_CADDY to a checkout of caddyserver/caddy")
	}
	table, err := os.ReadFile("../../../../fixtures/explore/caddy.tsv")
	if err != nil {
		t.Fatal(err)
	}
	s, err := Open(t.Context(), workspace.Options{Dir: dir, CacheDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	asked, answered := 0, 0
	for line := range strings.Lines(string(table)) {
		question, answers, ok := strings.Cut(line, "\t")
		if !ok {
			continue
		}
		var names []string
		for _, item := range s.Explore(question, "", 5).Items {
			_, name, _ := strings.Cut(item.Symbol.ID, "#")
			names = append(names, name)
		}
		if asked++; slices.ContainsFunc(strings.Fields(answers), func(answer string) bool { return slices.Contains(names, answer) }) {
			answered++
		} else {
			t.Logf("%s: %v", question, names)
		}
	}
	if t.Logf("%d of %d", answered, asked); answered < 16 {
		t.Fail()
	}
}
