package lab

import (
	"context"
	"os"
	"path/filepath"
)

// Flux has the paths of Flux's real controllers, as .ci/tool installs them.
type Flux struct{ HelmController, SourceController string }

func (c *Cluster) startFlux(ctx context.Context, flux Flux) error {
	artifacts := c.path("artifacts")
	if err := os.Mkdir(artifacts, 0o700); err != nil {
		return err
	}
	storage, err := freeAddress()
	if err != nil {
		return err
	}
	if err := c.startFluxController(ctx, flux.SourceController,
		"--storage-addr="+storage, "--storage-adv-addr="+storage, "--storage-path="+artifacts); err != nil {
		return err
	}
	return c.startFluxController(ctx, flux.HelmController, "--requeue-dependency=2s")
}

func (c *Cluster) startFluxController(ctx context.Context, program string, flags ...string) error {
	crds, err := readCRDs(program)
	if err != nil {
		return err
	}
	if err := c.applyCRDs(ctx, crds); err != nil {
		return err
	}
	// Each release that is in Helm's wait takes up a worker. Address 0 turns the metrics server off.
	flags = append(flags, "--concurrent=32", "--metrics-addr=0")
	return c.startOperator(ctx, program, "app.kubernetes.io/component: "+filepath.Base(program), flags...)
}
