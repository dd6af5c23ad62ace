package lab

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"
)

// patience bounds every wait. It is long because a busy machine may be starting several labs.
const patience = 2 * time.Minute

// process is a running server.
type process struct {
	cmd    *exec.Cmd
	log    string
	exited chan struct{}
}

func startProcess(program, log string, args ...string) (*process, error) {
	return startProcessWith(nil, program, log, args...)
}

func startProcessWith(env []string, program, log string, args ...string) (*process, error) {
	output, err := os.Create(log)
	if err != nil {
		return nil, err
	}
	defer func() { _ = output.Close() }()

	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = output, output
	// The user's kubeconfig, proxy and ETCD_ settings must not reach the servers.
	cmd.Env = append([]string{"HOME=" + filepath.Dir(log)}, env...)
	exited, err := startTied(cmd)
	if err != nil {
		return nil, err
	}
	p := &process{cmd: cmd, log: log, exited: make(chan struct{})}
	go func() {
		<-exited
		close(p.exited)
	}()
	return p, nil
}

// startTied starts a command that dies with this process, and returns the result of waiting for it.
func startTied(cmd *exec.Cmd) (<-chan error, error) {
	cmd.SysProcAttr = dieWithParent()
	started, exited := make(chan error), make(chan error, 1)
	go func() {
		// Linux sends the signal when the parent thread ends, so hold on to that thread.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			exited <- cmd.Wait()
		}
	}()
	return exited, <-started
}

// stop kills the process outright: a graceful exit takes seconds, and there is nothing to save.
func (p *process) stop() {
	if p == nil {
		return
	}
	_ = p.cmd.Process.Kill()
	<-p.exited
}

// await waits until ready succeeds. If the process exits first, the error has the end of its log.
func (p *process) await(ctx context.Context, ready func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-p.exited:
			cancel()
		case <-ctx.Done():
		}
	}()
	if err := eventually(ctx, ready); err != nil {
		log, _ := os.ReadFile(p.log)
		return fmt.Errorf("%s did not become ready: %w\n%s", filepath.Base(p.cmd.Path), err, tail(log))
	}
	return nil
}

// eventually repeats try until it succeeds, and otherwise returns its last error.
func eventually(ctx context.Context, try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for pause := 2 * time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		err := try(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w: %w", ctx.Err(), err)
		case <-time.After(pause):
		}
	}
}

func tail(log []byte) []byte {
	return log[max(0, len(log)-4096):]
}
