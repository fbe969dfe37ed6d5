package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/diffwake/diffwake/cmd/diffwake/internal/query"
	"github.com/diffwake/diffwake/internal/termtext"
	"github.com/diffwake/diffwake/report"
)

// inSession brings the index up to date and runs a job on it.
func (a *app) inSession(ctx context.Context, job func(*query.Session) error) error {
	options := a.workspace
	options.Progress = a.progress()
	session, err := query.Open(ctx, options)
	if err != nil {
		return err
	}
	defer session.Close()
	// An interrupt also ends the reading of files, so the answer may lack part of them.
	return cmp.Or(job(session), ctx.Err())
}

func encoder(w io.Writer) *json.Encoder {
	e := json.NewEncoder(w)
	e.SetEscapeHTML(false)
	return e
}

// print writes a result as JSON, or has text write it for people.
func (a *app) print(result any, text func(p *termtext.Printer)) error {
	if a.format == "json" {
		e := encoder(a.stdout)
		e.SetIndent("", "  ")
		return e.Encode(result)
	}
	buffered := bufio.NewWriter(a.stdout)
	p := termtext.NewPrinter(buffered, termtext.Detect(a.stdout, a.getenv))
	if text(p); p.Err() != nil {
		return p.Err()
	}
	return buffered.Flush()
}

func plain(format string, args ...any) termtext.Span {
	return termtext.Span{Text: fmt.Sprintf(format, args...)}
}

func styled(style termtext.Style, text string) termtext.Span {
	return termtext.Span{Text: text, Style: style}
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

func printDiagnostics(p *termtext.Printer, diagnostics []report.Diagnostic) {
	if len(diagnostics) > 0 && p.Lines() > 0 {
		p.Blank()
	}
	for _, d := range diagnostics {
		style := termtext.Dim
		if d.Severity != report.SeverityInfo {
			style = termtext.Yellow
		}
		if d.Path == "" {
			p.Line(0, styled(style, d.Code+": "), plain("%s", d.Message))
		} else {
			p.Line(0, styled(style, d.Code+": "), termtext.Location(d.Path, d.Line), plain(" %s", d.Message))
		}
	}
}

// warn puts diagnostics on standard error, for results that have no room for them.
func (a *app) warn(diagnostics []report.Diagnostic) {
	printDiagnostics(termtext.NewPrinter(a.stderr, termtext.Detect(a.stderr, a.getenv)), diagnostics)
}
