// Package logs carries a run's logger in its context.
//
// Users attach logs to bug reports, so a record holds only this project's own
// words, numbers, versions, commit IDs and paths. It never holds source, a
// symbol's name, a query, an entry's text or a credential, and so no argument
// and no error's message either.
package logs

import (
	"context"
	"io"
	"log/slog"

	"github.com/diffwake/diffwake/internal/termtext"
)

type loggerKey struct{}

var silent = slog.New(slog.DiscardHandler)

// To returns a context whose records of at least a level go to w, one to a line.
func To(ctx context.Context, w io.Writer, level slog.Level) context.Context {
	return context.WithValue(ctx, loggerKey{}, slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{Level: level, ReplaceAttr: clean})))
}

// From returns the context's logger, or one that drops everything.
func From(ctx context.Context) *slog.Logger {
	if logger, ok := ctx.Value(loggerKey{}).(*slog.Logger); ok {
		return logger
	}
	return silent
}

// clean keeps a path from commanding a CI runner.
func clean(_ []string, a slog.Attr) slog.Attr {
	if a.Value.Kind() == slog.KindString {
		a.Value = slog.StringValue(termtext.Clean(a.Value.String()))
	}
	return a
}
