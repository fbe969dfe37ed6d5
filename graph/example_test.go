package graph_test

import (
	"context"
	"fmt"
	"log"

	"github.com/diffwake/diffwake/graph"
)

// script is a Source of one file.
type script string

func (script) Files() []graph.SourceFile { return []graph.SourceFile{{Path: "main.go"}} }

func (s script) Read(string, int64) ([]byte, error) { return []byte(s), nil }

func Example() {
	g, err := graph.OpenIndex("").Build(context.Background(), script(`package main

func greet() {}
func main()  { greet() }
`), graph.BuildOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, edge := range g.Incoming(g.Find("greet"), graph.Filter{}) {
		fmt.Println(edge.From.ID(), edge.Relation, edge.To.ID(), "on line", edge.Line)
	}
	// Output: main.go#main calls main.go#greet on line 4
}
