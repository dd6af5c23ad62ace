package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/live"
)

func (a *app) inTenantCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "in-tenant [flags] NAME -- KUBECTL-ARGUMENTS",
		Short: "Run kubectl against a tenant cluster",
		Long: `Run kubectl against a tenant cluster, by the route and with the checked
credentials that a diagnosis would use. The flags before -- select the
management cluster and the tenant. What follows is kubectl's.

It exits as kubectl does. If the tenant cannot be reached, it exits 2 and runs
nothing.`,
		Example:           "  kubectl cozy-diagnose in-tenant -n tenant-blue shop -- get nodes",
		ValidArgsFunction: a.completeNames,
		RunE: func(command *cobra.Command, arguments []string) error {
			if command.ArgsLenAtDash() != 1 || len(arguments) < 2 {
				return errors.New("in-tenant takes one NAME, then --, then kubectl's arguments, as in: in-tenant -n tenant-blue shop -- get nodes")
			}
			if err := a.validate(command.Flags(), arguments[:1]); err != nil {
				return err
			}
			if err := checkKubectlArguments(arguments[1:]); err != nil {
				return err
			}
			return a.inTenant(command.Context(), arguments[0], arguments[1:])
		},
	}
	a.borrowFlags(command.Flags(), "timeout", "tenant-access", "tenant-kubeconfig")
	completeChoices(command)
	_ = command.RegisterFlagCompletionFunc("namespace", a.completeNamespaces)
	return command
}

// redirectingFlags would aim kubectl at another cluster, or give the tenant's credentials to one.
var redirectingFlags = []string{
	"--kubeconfig", "--context", "--cluster", "--server", "-s", "--certificate-authority",
	"--tls-server-name", "--insecure-skip-tls-verify",
}

func checkKubectlArguments(arguments []string) error {
	// What follows kubectl's own -- is a container's command.
	if at := slices.Index(arguments, "--"); at >= 0 {
		arguments = arguments[:at]
	}
	for _, argument := range arguments {
		if flag, _, _ := strings.Cut(argument, "="); slices.Contains(redirectingFlags, flag) || strings.HasPrefix(flag, "-s") {
			return fmt.Errorf("%s after -- would lead away from the tenant; put the management cluster's flags before it", flag)
		}
	}
	if at := slices.Index(arguments, "config"); at >= 0 && slices.Contains(arguments[at:], "view") {
		return errors.New("in-tenant does not run 'config view', which can print the tenant's credentials")
	}
	return nil
}

func (a *app) inTenant(ctx context.Context, name string, arguments []string) error {
	if runtime.GOOS == "windows" {
		return errors.New("in-tenant hands the credentials over through a pipe, which kubectl cannot read on Windows; use WSL")
	}
	kubectl, err := exec.LookPath("kubectl")
	if err != nil {
		return fmt.Errorf("in-tenant needs kubectl: %w", err)
	}
	connection, err := a.reachTenant(ctx, name)
	if err != nil {
		return err
	}
	defer connection.Close()
	// The route stays open for as long as kubectl runs, which may be after an interrupt.
	open, closeRoute := context.WithCancel(context.WithoutCancel(ctx))
	defer closeRoute()
	kubeconfig, err := connection.Handover(open)
	if err != nil {
		return err
	}
	// kubectl caches by address, and a port-forward's may have been another tenant's.
	cache, err := os.MkdirTemp("", "cozy-diagnose-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(cache) }()
	// With the context named, a kubeconfig that did not arrive is an error, and not leave to use a default server.
	own := []string{"--kubeconfig=/dev/fd/3", "--context=" + live.HandoverContext, "--cache-dir=" + cache}
	return a.runWithPipe(exec.CommandContext(ctx, kubectl, append(own, arguments...)...), kubeconfig)
}

func (a *app) reachTenant(ctx context.Context, name string) (*live.Connection, error) {
	t, err := a.openTarget(ctx)
	if err != nil {
		return nil, err
	}
	t.Now = t.Clock()
	target, err := collect.LocateTenant(ctx, t.Options, t.namespace, name)
	if err != nil {
		return nil, a.explainFailure(t, err)
	}
	ctx, cancel := source.WithTimeout(ctx, a.timeout)
	defer cancel()
	connection, err := t.connector.Open(ctx, target)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the tenant, so nothing was run: %w", err)
	}
	return connection, nil
}

// runWithPipe runs a program with the content on its descriptor 3, and takes over its exit status.
func (a *app) runWithPipe(command *exec.Cmd, content []byte) error {
	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }()
	go func() {
		_, _ = writer.Write(content)
		_ = writer.Close()
	}()
	command.Stdin, command.Stdout, command.Stderr, command.ExtraFiles = a.In, a.Out, a.Err, []*os.File{reader}
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, 5*time.Second
	if err := command.Run(); command.ProcessState == nil {
		return err
	}
	a.status = command.ProcessState.ExitCode()
	if status, known := command.ProcessState.Sys().(syscall.WaitStatus); known && status.Signaled() {
		const shellsBase = 128
		a.status = shellsBase + int(status.Signal())
	}
	return nil
}
