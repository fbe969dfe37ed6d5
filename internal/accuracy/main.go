// Command accuracy measures diffwake's Go call edges against go/types.
//
//	go run ./internal/accuracy [-v] DIR
//
// DIR is a module whose dependencies the go command can load. Only what the
// compiler settles is judged: calls of the module's own functions and methods,
// in the files that this platform builds. A call through a variable or a field
// has no static target, so an edge to that variable counts neither way.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
)

func main() {
	verbose := flag.Bool("v", false, "list each wrong and each missed call")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: accuracy [-v] DIR")
		os.Exit(2)
	}
	result, err := measure(context.Background(), flag.Arg(0))
	if err != nil {
		fmt.Fprintln(os.Stderr, "accuracy:", err)
		os.Exit(1)
	}
	result.print(os.Stdout, *verbose)
}

type place struct {
	path string
	line int
}

// A call leads from the line of a referring name to that of the declared one.
type call struct {
	from, to place
	name     string
}

func (c call) String() string {
	return fmt.Sprintf("%s:%d calls %s (%s:%d)", c.from.path, c.from.line, c.name, c.to.path, c.to.line)
}

type score struct {
	files, right  int
	wrong, missed []string
}

func measure(ctx context.Context, dir string) (score, error) {
	want, err := compile(ctx, dir)
	if err != nil {
		return score{}, err
	}
	got, err := edges(ctx, dir)
	return compare(want, got), err
}

func compare(want *truth, got map[call]bool) score {
	s := score{files: len(want.files)}
	for c := range got {
		switch {
		case want.calls[c]:
			s.right++
		case want.judges(c):
			s.wrong = append(s.wrong, c.String())
		}
	}
	for c := range want.calls {
		if !got[c] {
			s.missed = append(s.missed, c.String())
		}
	}
	slices.Sort(s.wrong)
	slices.Sort(s.missed)
	return s
}

func (s score) print(w io.Writer, verbose bool) {
	if verbose {
		for _, c := range s.wrong {
			fmt.Fprintln(w, "wrong:", c)
		}
		for _, c := range s.missed {
			fmt.Fprintln(w, "missed:", c)
		}
	}
	fmt.Fprintf(w, "%d files, precision %s, recall %s\n", s.files, share(s.right, len(s.wrong)), share(s.right, len(s.missed)))
}

func share(good, bad int) string {
	if good+bad == 0 {
		return "undefined (no calls)"
	}
	// Rounded down, so that only a perfect score shows as 100.
	return fmt.Sprintf("%.2f%% (%d of %d)", float64(good*10000/(good+bad))/100, good, good+bad)
}
