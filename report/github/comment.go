// Package github keeps a report as one comment on a pull request.
//
// The comment is recognised by its author and by a marker on its first line.
// GitHub has no conditional write, so two runs with one key that finish
// together can still both write; a concurrency group prevents that.
package github

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	gh "github.com/google/go-github/v62/github"

	"github.com/diffwake/diffwake/report"
)

// maxKeyBytes keeps the marker within the room that the Markdown leaves in a comment.
const maxKeyBytes = 100

// ErrSkipped is wrapped by the errors that a job should survive: the token is
// absent or may not write, or the pull request has moved on to another head.
var ErrSkipped = errors.New("no comment was posted")

// Options say where and as whom to comment.
type Options struct {
	// APIURL is the root of the REST API; https://api.github.com if empty.
	APIURL string
	// Token goes to that host alone: no redirect is followed.
	Token string
	// Repository is owner/name.
	Repository  string
	PullRequest int
	// Key tells apart the comments of several jobs. It has at most 100 bytes.
	Key string
	// HeadSHA, if set, must still be the pull request's head.
	HeadSHA string
	// HeadRepository, if set, must be the owner/name that the pull request comes from.
	HeadRepository string
}

// Result describes the comment after [Publish].
type Result struct {
	// Action is "created", "updated", "unchanged", or "none" when there was
	// nothing to say and no earlier comment.
	Action string `json:"action"`
	URL    string `json:"url"`
}

// Body returns exactly what [Publish] posts for r.
func Body(r *report.Report, key string) (string, error) {
	if len(key) > maxKeyBytes {
		return "", fmt.Errorf("the comment key is longer than %d bytes", maxKeyBytes)
	}
	var body strings.Builder
	body.WriteString(marker(key) + "\n")
	err := r.WriteMarkdown(&body)
	return body.String(), err
}

func marker(key string) string {
	if key == "" {
		return "<!-- diffwake -->"
	}
	return "<!-- diffwake key=" + url.QueryEscape(key) + " -->"
}

// Publish creates or updates the comment. A quiet report only updates one.
// Links lead to r.Origin, which a caller that did not make r should set itself.
func Publish(ctx context.Context, r *report.Report, o Options) (Result, error) {
	return publish(ctx, r, o, usualPatience)
}

func publish(ctx context.Context, r *report.Report, o Options, p patience) (result Result, err error) {
	body, err := Body(r, o.Key)
	if err != nil {
		return result, err
	}
	t, err := newThread(o, p.request)
	if err != nil {
		return result, err
	}
	// Every attempt starts by listing, so a POST whose answer was lost is found, not repeated.
	err = p.retry(ctx, func(ctx context.Context) (err error) {
		result, err = t.settle(ctx, body, r.Quiet())
		return err
	})
	return result, explain(err, o)
}

// errDeleted says that the comment went between listing and editing.
var errDeleted = errors.New("the comment was deleted meanwhile")

func (t *thread) settle(ctx context.Context, body string, quiet bool) (Result, error) {
	earlier, err := t.find(ctx)
	if err != nil {
		return Result{}, err
	}
	// Listing can take long, so the head is checked after it.
	if err := t.checkHead(ctx); err != nil {
		return Result{}, err
	}
	switch {
	case earlier == nil && quiet:
		return Result{Action: "none"}, nil
	case earlier == nil:
		created, _, err := t.client().Issues.CreateComment(ctx, t.owner, t.name, t.PullRequest, &gh.IssueComment{Body: &body})
		if err != nil {
			return Result{}, err
		}
		return Result{"created", created.GetHTMLURL()}, nil
	case normalised(earlier.GetBody()) == normalised(body):
		return Result{"unchanged", earlier.GetHTMLURL()}, nil
	}
	_, _, err = t.client().Issues.EditComment(ctx, t.owner, t.name, earlier.GetID(), &gh.IssueComment{Body: &body})
	if isNotFound(err) {
		err = errDeleted
	}
	if err != nil {
		return Result{}, err
	}
	return Result{"updated", earlier.GetHTMLURL()}, nil
}

// normalised undoes what saving a comment in a browser does to it.
func normalised(body string) string {
	return strings.TrimRight(strings.ReplaceAll(body, "\r\n", "\n"), " \n")
}

// find returns the oldest comment with our marker and author, or nil.
func (t *thread) find(ctx context.Context) (*gh.IssueComment, error) {
	options := &gh.IssueListCommentsOptions{ListOptions: gh.ListOptions{Page: 1, PerPage: 100}}
	for {
		comments, response, err := t.client().Issues.ListComments(ctx, t.owner, t.name, t.PullRequest, options)
		if err != nil {
			return nil, err
		}
		for _, comment := range comments {
			if first, _, _ := strings.Cut(normalised(comment.GetBody()), "\n"); first != marker(t.Key) {
				continue
			}
			if t.login == "" {
				if t.login, err = t.identify(ctx); err != nil {
					return nil, err
				}
			}
			if comment.GetUser().GetLogin() == t.login {
				return comment, nil
			}
		}
		if response.NextPage <= options.Page {
			return nil, nil
		}
		options.Page = response.NextPage
	}
}

func (t *thread) checkHead(ctx context.Context) error {
	pull, _, err := t.client().PullRequests.Get(ctx, t.owner, t.name, t.PullRequest)
	if err != nil {
		return err
	}
	head := pull.GetHead()
	if from := head.GetRepo().GetFullName(); t.HeadRepository != "" && !strings.EqualFold(from, t.HeadRepository) {
		return fmt.Errorf("it comes from %q, but the report from %q", from, t.HeadRepository)
	}
	if t.HeadSHA != "" && head.GetSHA() != t.HeadSHA {
		return fmt.Errorf("%w: the report is of %.12s, but the pull request's head is %.12s", ErrSkipped, t.HeadSHA, head.GetSHA())
	}
	return nil
}
