package lab

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// BinEnv names a folder that already holds the lab's programs.
const BinEnv = "COZY_LAB_BIN"

const (
	condaVersion = "1.34.3"
	// sourceVersion is the version of k8s.io/kubernetes in tools/go.mod.
	sourceVersion = "1.37.2"
)

// programs maps each program that the lab needs to its package in the tools module.
var programs = map[string]string{
	"etcd":                    "go.etcd.io/etcd/server/v3",
	"kube-apiserver":          "k8s.io/kubernetes/cmd/kube-apiserver",
	"kube-controller-manager": "k8s.io/kubernetes/cmd/kube-controller-manager",
	"kubectl":                 "k8s.io/kubernetes/cmd/kubectl",
}

// An installer fills the bin folder under prefix.
type installer struct {
	folder  string
	install func(ctx context.Context, prefix string, progress io.Writer) error
}

// Binaries returns the folder that holds etcd, kube-apiserver, kube-controller-manager and kubectl.
// Unless BinEnv names one, it fills a cache on first use and says so on progress.
func Binaries(ctx context.Context, progress io.Writer) (string, error) {
	if dir := os.Getenv(BinEnv); dir != "" {
		if err := checkPrograms(dir); err != nil {
			return "", fmt.Errorf("%s: %w", BinEnv, err)
		}
		return filepath.Abs(dir)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache folder for the lab's programs, so set %s: %w", BinEnv, err)
	}
	return cachedBinaries(ctx, filepath.Join(cache, "cozy-diagnose"), progress,
		installer{"conda-" + condaVersion, installFromConda},
		installer{"source-" + sourceVersion, buildFromSource})
}

// cachedBinaries returns any finished installation under root, or else the first that succeeds.
func cachedBinaries(ctx context.Context, root string, progress io.Writer, installers ...installer) (string, error) {
	if err := os.MkdirAll(root, 0o755); err != nil {
		return "", err
	}
	// go test runs packages in parallel: one process installs while the others wait here.
	lock := flock.New(filepath.Join(root, "lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return "", fmt.Errorf("lock %s: %w", root, err)
	}
	defer func() { _ = lock.Unlock() }()

	// A conda environment cannot be renamed into place, so a marker tells a finished one.
	const marker = "complete"
	for _, each := range installers {
		bin := filepath.Join(root, each.folder, "bin")
		if _, err := os.Stat(filepath.Join(root, each.folder, marker)); err == nil && checkPrograms(bin) == nil {
			return bin, nil
		}
	}
	var err error
	for _, each := range installers {
		if err != nil {
			_, _ = fmt.Fprintf(progress, "lab: %v\n", err)
		}
		prefix := filepath.Join(root, each.folder)
		bin := filepath.Join(prefix, "bin")
		if err := os.RemoveAll(prefix); err != nil {
			return "", err
		}
		if err = each.install(ctx, prefix, progress); err == nil {
			err = checkPrograms(bin)
		}
		if err == nil {
			return bin, os.WriteFile(filepath.Join(prefix, marker), nil, 0o644)
		}
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
	}
	return "", fmt.Errorf("cannot install the lab's programs, so set %s to a folder that has them: %w", BinEnv, err)
}

func checkPrograms(dir string) error {
	var missing []string
	for name := range programs {
		if _, err := exec.LookPath(dir + string(filepath.Separator) + name); err != nil {
			missing = append(missing, name)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	slices.Sort(missing)
	return fmt.Errorf("%s lacks %s", dir, strings.Join(missing, ", "))
}

func installFromConda(ctx context.Context, prefix string, progress io.Writer) error {
	micromamba, err := exec.LookPath("micromamba")
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(progress, "lab: installing etcd and Kubernetes %s into %s, once (about a minute)\n", condaVersion, prefix)
	return run(exec.CommandContext(ctx, micromamba, "create", "-y", "-p", prefix, "-c", "conda-forge", "--override-channels",
		"kubernetes-server="+condaVersion, "kubernetes-client="+condaVersion, "etcd"))
}

func buildFromSource(ctx context.Context, prefix string, progress io.Writer) error {
	goMod, err := exec.CommandContext(ctx, "go", "env", "GOMOD").Output()
	if err != nil {
		return fmt.Errorf("find the checkout with go env: %w", err)
	}
	tools := filepath.Join(filepath.Dir(strings.TrimSpace(string(goMod))), "internal", "lab", "tools")
	if _, err := os.Stat(tools); err != nil {
		return fmt.Errorf("building the lab's programs works only inside the checkout: %w", err)
	}
	_, _ = fmt.Fprintf(progress, "lab: building etcd and Kubernetes %s into %s, once. This takes about 30 CPU-minutes.\n"+
		"lab: to skip it, install micromamba, or set %s to a folder that has the programs.\n", sourceVersion, prefix, BinEnv)

	// Without these the programs call themselves v0.0.0, which kubectl version cannot parse.
	version := strings.Split(sourceVersion, ".")
	ldflags := fmt.Sprintf("-s -w -X %[1]s.gitVersion=v%[2]s -X %[1]s.gitMajor=%[3]s -X %[1]s.gitMinor=%[4]s",
		"k8s.io/component-base/version", sourceVersion, version[0], version[1])
	for name, pkg := range programs {
		_, _ = fmt.Fprintf(progress, "lab: building %s\n", name)
		build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-ldflags", ldflags, "-o", filepath.Join(prefix, "bin", name), pkg)
		build.Dir = tools
		build.Env = append(build.Environ(), "CGO_ENABLED=0", "GOWORK=off")
		if err := run(build); err != nil {
			return err
		}
	}
	return nil
}

// run waits for a command that, like the servers, must not outlive this process: an orphaned
// installer would go on writing to a cache whose lock has been released.
func run(cmd *exec.Cmd) error {
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	exited, err := startTied(cmd)
	if err == nil {
		err = <-exited
	}
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, tail(output.Bytes()))
	}
	return nil
}
