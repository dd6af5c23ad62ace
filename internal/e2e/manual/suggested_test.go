package manual_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

// TestSuggestedKubectlCommandsRun gives real kubectl every command that a scenario's report suggests.
func TestSuggestedKubectlCommandsRun(t *testing.T) {
	shapes := map[string]bool{}
	for _, s := range scenario.All() {
		world := s.Build(shared.Options(t, "", "", ""))
		var unseen []string
		for _, command := range suggestedFor(t, world) {
			if shape := shapeOf(command); shape != "" && !shapes[shape] {
				shapes[shape], unseen = true, append(unseen, command)
			}
		}
		if len(unseen) == 0 {
			continue
		}
		t.Run(s.Name, func(t *testing.T) {
			shared.Serve(t, world)
			leadRemoteLoginToTheLab(t, world)
			for _, command := range unseen {
				// No kubelet or controller is there to finish a deletion.
				command = strings.Replace(command, " delete ", " delete --wait=false ", 1)
				result := shared.Admin(t, world.Secrets()...).Shell(command)
				assert.Zero(t, result.Status, "%s\n%s", command, result.Stderr)
			}
		})
	}
	assert.Greater(t, len(shapes), 20)
}

// leadRemoteLoginToTheLab gives kubectl a server of the test's own, where it would otherwise try its default one.
func leadRemoteLoginToTheLab(t *testing.T, world *scenario.World) {
	for _, object := range world.Management() {
		if object.GetKind() == "Secret" && object.GetName() == scenario.RemoteLogin {
			scenario.SetField(shared.Tenant.Kubeconfig(""), "data", "value")(object)
			require.NoError(t, shared.Management.Load([]*unstructured.Unstructured{object}))
		}
	}
}

func suggestedFor(t *testing.T, world *scenario.World) (commands []string) {
	parse := func(role saved.Role, objects []*unstructured.Unstructured) source.Reader {
		if objects == nil {
			return nil
		}
		store, err := saved.Parse(role, "scenario", bytes.NewReader(scenario.List(objects)))
		require.NoError(t, err)
		return store
	}
	inspector := inspect.Saved(parse(saved.Management, world.Management()), parse(saved.Tenant, world.Tenant()), time.Now())
	result, err := inspector.Run(t.Context(), collect.Selection{})
	require.NoError(t, err)
	for _, release := range result.Report.Releases {
		for _, finding := range release.Findings {
			for _, step := range finding.NextSteps {
				commands = append(commands, step.Command)
			}
		}
	}
	return commands
}

var (
	verbAndType = regexp.MustCompile(`\b(describe|patch|annotate|delete|create|certificate|get) [a-z.,]+`)
	// The lab has no flux or virtctl, no containers to have logs, no Job that ends a wait, and none of these kinds.
	beyondTheLab = regexp.MustCompile(`flux -n|virtctl| logs | wait --for|cozy-diagnose -|tenants\.apps|packagesource|describe \S*(k0smotron|proxmox|openstack)`)
)

// shapeOf is the same for commands that differ only in names, and empty for those that cannot run here.
func shapeOf(command string) string {
	if beyondTheLab.MatchString(command) {
		return ""
	}
	return strings.Join(verbAndType.FindAllString(command, -1), "|")
}
