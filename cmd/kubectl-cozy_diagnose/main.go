// Command kubectl-cozy_diagnose is the kubectl plugin `kubectl cozy-diagnose`.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"cozy-diagnose/internal/cli"
)

func main() {
	ctx, interrupt := context.WithCancelCause(context.Background())
	// The handler stays for the whole run, so that a second Ctrl-C cannot stop a repair between its steps.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		<-signals
		interrupt(cli.ErrInterrupted)
	}()
	os.Exit(cli.Main(ctx, os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
