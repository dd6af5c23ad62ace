// Floor makes only the reads that it takes to tell a deadlocked tenant from a healthy one, and prints
// how many of each there are. It shows how fast the plugin could be. It works only against the lab.
//
// With no arguments it reads every tenant, and with NAMESPACE NAME just one.
package main

import (
	"errors"
	"fmt"
	"os"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// concurrency is the plugin's default.
const concurrency = 16

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "floor:", err)
		os.Exit(2)
	}
}

func run(arguments []string) error {
	var only ref
	switch len(arguments) {
	case 0:
	case 2:
		only = ref{Namespace: arguments[0], Name: arguments[1]}
	default:
		return errors.New("usage: floor [NAMESPACE NAME]")
	}
	kubeconfig, err := os.ReadFile(os.Getenv("KUBECONFIG"))
	if err != nil {
		return fmt.Errorf("KUBECONFIG: %w", err)
	}
	management, err := newClient(kubeconfig)
	if err != nil {
		return err
	}
	tenants, err := listTenants(management, only.Namespace)
	if err != nil {
		return err
	}

	var deadlocked, healthy atomic.Int64
	var group errgroup.Group
	group.SetLimit(concurrency)
	for name, t := range tenants {
		if only != (ref{}) && name != only {
			continue
		}
		group.Go(func() error {
			found, err := t.examine(management)
			switch {
			case err != nil:
				return fmt.Errorf("%s: %w", name.Name, err)
			case !found.token && found.hookNeverRan:
				deadlocked.Add(1)
			case found.token && found.nodes == t.wanted:
				healthy.Add(1)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	fmt.Println(deadlocked.Load(), "deadlocked,", healthy.Load(), "healthy")
	return nil
}
