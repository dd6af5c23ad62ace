package workload

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/facts"
)

func TestAnOldPodStandsInTheWayOnlyOfWhatOnePodCanHold(t *testing.T) {
	old := Pod{Pod: facts.Pod{Ref: facts.Ref{Name: "old"}, Ready: true}, Labels: map[string]string{"pod-template-hash": "a"}}
	var live builtIn
	live.Status.ReadyReplicas = 1
	for message, want := range map[string]facts.Ref{
		"1 node(s) didn't have free ports for the requested pod ports": old.Ref,
		"1 node(s) didn't match pod anti-affinity rules":               old.Ref,
		"1 node(s) didn't match Pod's node affinity/selector":          {},
	} {
		waiting := Pod{Pod: facts.Pod{Ref: facts.Ref{Name: "new"}, Reason: "Unschedulable", Message: message}, Labels: map[string]string{"pod-template-hash": "b"}}
		troubled := []facts.Pod{waiting.Pod}
		markSurge(&live, []Pod{old, waiting}, troubled)
		assert.Equal(t, want, troubled[0].Predecessor, message)
	}
}
