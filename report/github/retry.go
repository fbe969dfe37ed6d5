package github

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	gh "github.com/google/go-github/v62/github"

	"github.com/diffwake/diffwake/internal/logs"
)

// patience bounds the time spent on a server that is slow, failing or limiting.
type patience struct {
	attempts       int
	request, total time.Duration
	sleep          func(context.Context, time.Duration) error
}

var usualPatience = patience{attempts: 4, request: 20 * time.Second, total: 3 * time.Minute, sleep: sleep}

func (p patience) retry(ctx context.Context, attempt func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, p.total)
	defer cancel()
	deadline, _ := ctx.Deadline()
	for n := 0; ; n++ {
		err := attempt(ctx)
		wait, limited := rateLimit(err)
		if err != nil {
			logs.From(ctx).Warn("commenting failed", "attempt", n+1, "http_status", statusOf(err), "rate_limited", limited)
		}
		if limited && wait == 0 {
			wait = time.Minute << n
		}
		wait = max(wait, time.Second<<n)
		if (!limited && !isPassing(err)) || n+1 == p.attempts || wait > time.Until(deadline) {
			return err
		}
		if err := p.sleep(ctx, wait); err != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// answerOf returns the status and header that err stands for, or zero if there was no answer.
func answerOf(err error) (int, http.Header) {
	if e, ok := errors.AsType[*gh.RateLimitError](err); ok {
		return e.Response.StatusCode, e.Response.Header
	}
	if e, ok := errors.AsType[*gh.AbuseRateLimitError](err); ok {
		return e.Response.StatusCode, e.Response.Header
	}
	if e, ok := errors.AsType[*gh.ErrorResponse](err); ok {
		return e.Response.StatusCode, e.Response.Header
	}
	return 0, nil
}

func statusOf(err error) int {
	status, _ := answerOf(err)
	return status
}

// rateLimit reports whether err is either kind of limit, and the wait that the server names, if any.
func rateLimit(err error) (wait time.Duration, limited bool) {
	status, header := answerOf(err)
	if status != http.StatusForbidden && status != http.StatusTooManyRequests {
		return 0, false
	}
	if seconds, err := strconv.ParseInt(header.Get("Retry-After"), 10, 32); err == nil {
		return time.Duration(max(seconds, 1)) * time.Second, true
	}
	reset, unreadable := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64)
	if header.Get("X-RateLimit-Remaining") == "0" && unreadable == nil {
		return max(time.Until(time.Unix(reset+1, 0)), time.Second), true
	}
	refusal, plain := errors.AsType[*gh.ErrorResponse](err)
	return 0, !plain || status == http.StatusTooManyRequests || strings.Contains(refusal.Message, "rate limit")
}

// isPassing reports whether another attempt may fare better.
func isPassing(err error) bool {
	_, network := errors.AsType[net.Error](err)
	return network || statusOf(err) >= 500 || errors.Is(err, errDeleted) || errors.Is(err, io.ErrUnexpectedEOF)
}

func isForbidden(err error) bool {
	_, limited := rateLimit(err)
	return statusOf(err) == http.StatusForbidden && !limited
}

func isNotFound(err error) bool { return statusOf(err) == http.StatusNotFound }
