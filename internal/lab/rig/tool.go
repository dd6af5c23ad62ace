package rig

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"cozy-diagnose/internal/lab"
)

// Tool returns the path of a program that .ci/tool installs. It is for a TestMain in a package under internal/e2e.
func Tool(name string) string {
	command := exec.Command("../../../.ci/tool", name)
	command.Stderr = os.Stderr
	path, err := command.Output()
	if err != nil {
		panic(fmt.Errorf("installing %s: %w", name, err))
	}
	return strings.TrimSpace(string(path))
}

// InstallFlux returns Flux's controllers, and puts the flux CLI on the PATH.
func InstallFlux() *lab.Flux {
	must(os.Setenv("PATH", filepath.Dir(Tool("flux"))+string(os.PathListSeparator)+os.Getenv("PATH")))
	return &lab.Flux{HelmController: Tool("helm-controller"), SourceController: Tool("source-controller")}
}
