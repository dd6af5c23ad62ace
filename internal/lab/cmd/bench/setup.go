package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
)

var versionNumber = regexp.MustCompile(`\d+\.\d+\.\d+`)

// describeSetup names the hardware and the programs. The servers are in kubectl's folder.
func describeSetup(ctx context.Context, kubectl string) (string, error) {
	model, memory := hardware(ctx)
	text := fmt.Sprintf("%s, %d cores, %.0f GiB, %s/%s; %s",
		cmp.Or(model, "unknown CPU"), runtime.NumCPU(), memory/(1<<30), runtime.GOOS, runtime.GOARCH, runtime.Version())
	for _, argv := range [][]string{{"kubectl", "version", "--client"}, {"kube-apiserver", "--version"}, {"etcd", "--version"}} {
		process := exec.CommandContext(ctx, filepath.Join(filepath.Dir(kubectl), argv[0]), argv[1:]...)
		process.Env = []string{"KUBECONFIG=" + os.DevNull}
		output, err := process.Output()
		if err != nil {
			return "", fmt.Errorf("%v: %w", argv, err)
		}
		text += fmt.Sprintf(", %s %s", argv[0], versionNumber.Find(output))
	}
	return text + ".", nil
}

// hardware returns zero for what the system does not tell.
func hardware(ctx context.Context) (model string, memoryBytes float64) {
	if runtime.GOOS == "darwin" {
		sysctl := func(name string) string {
			output, _ := exec.CommandContext(ctx, "sysctl", "-n", name).Output()
			return strings.TrimSpace(string(output))
		}
		memoryBytes, _ = strconv.ParseFloat(sysctl("hw.memsize"), 64)
		return sysctl("machdep.cpu.brand_string"), memoryBytes
	}
	kibibytes, _ := strconv.ParseFloat(strings.TrimSuffix(procField("/proc/meminfo", "MemTotal"), " kB"), 64)
	return procField("/proc/cpuinfo", "model name"), kibibytes * 1024
}

func procField(path, name string) string {
	content, _ := os.ReadFile(path)
	for line := range strings.Lines(string(content)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
