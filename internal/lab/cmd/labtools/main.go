// Command labtools makes sure that the lab's programs are installed, and prints their folder.
package main

import (
	"context"
	"fmt"
	"os"

	"cozy-diagnose/internal/lab"
)

func main() {
	dir, err := lab.Binaries(context.Background(), os.Stderr)
	if err != nil {
		fmt.Fprintln(os.Stderr, "labtools:", err)
		os.Exit(1)
	}
	fmt.Println(dir)
}
