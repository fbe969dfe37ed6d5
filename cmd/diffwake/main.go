// Command diffwake tells a reviewer what a change will affect before it merges.
package main

import (
	"os"

	"github.com/diffwake/diffwake/cmd/diffwake/internal/cli"
)

func main() { os.Exit(cli.Main()) }
