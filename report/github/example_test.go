package github_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/diffwake/diffwake/report"
	"github.com/diffwake/diffwake/report/github"
)

// A job without a token that may write, as for a fork's pull request, should still pass.
func ExamplePublish() {
	options := github.Options{Repository: "example/shop", PullRequest: 7, Token: ""}
	switch result, err := github.Publish(context.Background(), &report.Report{}, options); {
	case errors.Is(err, github.ErrSkipped):
		fmt.Println("skipped")
	case err != nil:
		fmt.Println("failed:", err)
	default:
		fmt.Println(result.Action, result.URL)
	}
	// Output: skipped
}
