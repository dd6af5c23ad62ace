package provider

import (
	"cmp"
	"fmt"
	"slices"

	"cozy-diagnose/internal/facts"
)

// ListUnchecked names the links that this cluster's providers do not expose.
func (t *Reader) ListUnchecked() {
	note := func(format string, subject string) {
		if text := fmt.Sprintf(format, subject); !slices.Contains(t.Facts.NotChecked, text) {
			t.Facts.NotChecked = append(t.Facts.NotChecked, text)
		}
	}
	if kind := t.Facts.ControlPlaneRef().Kind; !t.usesKamaji() && kind != "" {
		note("the datastore and Pods behind the %s", kind)
	}
	if t.Facts.UsesTalos && t.Facts.Token.IsAbsent() && len(t.Facts.TalosTokens()) == 0 {
		note("the token of future workers, since neither a template nor %s holds it", t.Facts.TokenSource.String())
	}
	for _, worker := range t.Facts.Workers() {
		if !worker.OnKubeVirt() {
			note("the disks, scheduling and power state behind each %s", worker.InfraRef.Kind)
		}
		if worker.Bootstrap == facts.BootstrapOther && !worker.Managed {
			note("the join credentials of workers bootstrapped by %s", cmp.Or(worker.ConfigRef.Kind, "a ready-made Secret"))
		}
	}
}
