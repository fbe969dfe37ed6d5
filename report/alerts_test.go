package report_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/diffwake/diffwake/report"
)

func TestAnnotations(t *testing.T) {
	r := shifted()
	r.Findings[1].Message = "100%0A"
	got := strings.Split(render(t, r.WriteAnnotations), "\n")
	want := []string{
		"::error title=diffwake%3A Call no longer fits,file=my app/shop/checkout.go,line=31::passes 1 argument, needs 2%0Aseat.Book: func Book(row int) error → ",
		"::error title=diffwake%3A Removed but still used,file=my app/shop/group.go,line=9::100%250A%0A",
		"::error title=diffwake%3A Call no longer fits,file=my app/shop/group.go,line=15::",
		"::warning title=diffwake%3A Call needs checking::web/routes.go not updated",
		"::warning title=diffwake%3A Note needs review,file=my app/docs/a%2Cb (1).md,line=4::Rows",
		"",
	}
	if len(got) != len(want) {
		t.Fatalf("got %q", got)
	}
	for i := range want {
		wantIn(t, got[i], want[i])
	}
}

func TestAnnotationsAreLimited(t *testing.T) {
	got := render(t, large(0).WriteAnnotations)
	if n := strings.Count(got, "::error "); n != 10 {
		t.Errorf("got %d errors", n)
	}
	wantIn(t, got, "::warning ", "::notice title=diffwake::193 more")
}

func TestHostileAlerts(t *testing.T) {
	forHostileReports(func(payload string, r *report.Report) {
		lines := 0
		for line := range strings.Lines(render(t, r.WriteAnnotations)) {
			lines++
			checkSafeForLogs(t, payload, strings.TrimPrefix(line, "::"))
		}
		if lines != len(r.Findings) {
			t.Fatalf("%q gives %d commands for %d findings", payload, lines, len(r.Findings))
		}
		if out := render(t, r.WriteSARIF); !json.Valid([]byte(out)) || strings.Contains(out, "##[") {
			t.Fatalf("%q gives:\n%s", payload, out)
		}
	})
}

type sarifResult struct {
	RuleID, Level       string
	Message             struct{ Text string }
	PartialFingerprints map[string]string
	Locations           []struct {
		PhysicalLocation struct {
			ArtifactLocation struct{ URI string }
			Region           struct{ StartLine int }
		}
	}
}

func sarif(t *testing.T, r *report.Report) (results, notifications []sarifResult) {
	t.Helper()
	var log struct {
		Runs []struct {
			Results     []sarifResult
			Invocations []struct{ ToolExecutionNotifications []sarifResult }
		}
	}
	if err := json.Unmarshal([]byte(render(t, r.WriteSARIF)), &log); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0].Results, log.Runs[0].Invocations[0].ToolExecutionNotifications
}

func TestSARIF(t *testing.T) {
	r := shifted()
	r.Findings[0].Message = "[a](b) {0}"
	results, notifications := sarif(t, r)
	if len(results) != 5 || len(notifications) != 2 || results[4].RuleID != "stale_link" || notifications[1].Level != "note" {
		t.Fatalf("got %+v and %+v", results, notifications)
	}
	at := results[0].Locations[0].PhysicalLocation
	if at.ArtifactLocation.URI != "my%20app/shop/checkout.go" || at.Region.StartLine != 34 || results[0].Level != "error" {
		t.Errorf("got %+v", results[0])
	}
	wantIn(t, results[0].Message.Text, "[a] (b) {{0}}")
	wantIn(t, render(t, clean().WriteSARIF), `"results": []`, `"version": "2.1.0"`)

	r.Findings[0].Line += 10
	for range 5000 {
		r.Findings = append(r.Findings, r.Findings[0])
	}
	moved, notifications := sarif(t, r)
	prints := map[string]bool{}
	for _, result := range moved {
		prints[result.PartialFingerprints["diffwake/v1"]] = true
	}
	if len(moved) != 5000 || len(prints) != 5000 || !prints[results[0].PartialFingerprints["diffwake/v1"]] {
		t.Errorf("%d results have %d fingerprints, or one changed with its line", len(moved), len(prints))
	}
	wantIn(t, notifications[2].Message.Text, "5 results")
}
