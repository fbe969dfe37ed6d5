package report_test

import (
	"log"
	"os"

	"github.com/diffwake/diffwake/report"
)

func ExampleReport_WriteMarkdown() {
	book := report.Symbol{ID: "seat/book.go#Book", Name: "Book", Language: "go", Path: "seat/book.go", Line: 12}
	r := report.Report{
		Base:  report.Revision{Kind: report.RevisionCommit, Ref: "main", Commit: "4f2a9c81d7e6"},
		Head:  report.Revision{Kind: report.RevisionWorktree},
		Files: []report.File{{Path: book.Path, Status: report.FileModified}},
		Findings: []report.Finding{{
			Code: report.CodeCallMismatch, Severity: report.SeverityError, Symbol: book,
			Path: "shop/order.go", Line: 34, Message: "passes 1 argument, needs 2",
			OldSignature: "func Book(row int)", NewSignature: "func Book(row int, guest string)",
		}},
	}
	if err := r.WriteMarkdown(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ❌ **diffwake: 1 call breaks** · 1 file changed
	//
	// #### Breaks
	//
	// `seat.Book`: `func Book(row int)` → `func Book(row int, guest string)`
	// - `shop/order.go:34` passes 1 argument, needs 2
	//
	// <sub>Compared the working tree with `main` at `4f2a9c8`</sub>
}
