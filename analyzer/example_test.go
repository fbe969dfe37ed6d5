package analyzer_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/diffwake/diffwake/analyzer"
)

func ExampleAnalyze() {
	check := func(err error) {
		if err != nil {
			panic(err)
		}
	}
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "shop")
	check(err)
	defer os.RemoveAll(dir)
	check(exec.CommandContext(ctx, "git", "init", dir).Run())
	check(os.WriteFile(filepath.Join(dir, "price.go"), []byte("package shop\nfunc Total() {}"), 0o644))

	r, err := analyzer.Analyze(ctx, analyzer.Options{Dir: dir})
	check(err)
	for _, c := range r.Changes {
		fmt.Println(c.Symbol.ID, c.Change)
	}
	// Output: price.go#Total added
}
