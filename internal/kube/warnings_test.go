package kube

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/facts"
)

func TestAWarningStandsUntilItsPodGetsPastIt(t *testing.T) {
	pullFails := facts.Event{Reason: "Failed", Message: `Failed to pull image "web:2"`, UID: "one", Container: "web"}
	attachFails := facts.Event{Reason: "FailedAttachVolume", Message: `Multi-Attach error for volume "pvc-1" Volume is already used`}
	for name, c := range map[string]struct {
		warning, later facts.Event
		stands         bool
	}{
		"pulled since":             {pullFails, facts.Event{Reason: "Pulled", UID: "one", Container: "web"}, false},
		"only tried again":         {pullFails, facts.Event{Reason: "Pulling", UID: "one", Container: "web"}, true},
		"another container pulled": {pullFails, facts.Event{Reason: "Pulled", UID: "one", Container: "proxy"}, true},
		"a rollback's Pod started": {pullFails, facts.Event{Reason: "Started", UID: "two", Container: "web"}, true},
		"attached since":           {attachFails, facts.Event{Reason: "SuccessfulAttachVolume", Message: `AttachVolume.Attach succeeded for volume "pvc-1"`}, false},
		"another volume attached":  {attachFails, facts.Event{Reason: "SuccessfulAttachVolume", Message: `AttachVolume.Attach succeeded for volume "pvc-2"`}, true},
		"pulling shows it mounted": {attachFails, facts.Event{Reason: "Pulling"}, false},
		"pulled, and still no key": {facts.Event{Reason: "Failed", Message: `Error: secret "db" not found`}, facts.Event{Reason: "Pulled"}, true},
	} {
		c.warning.Warning, c.later.At = true, c.warning.At.Add(time.Minute)
		assert.Equal(t, c.stands, len(standingWarnings([]facts.Event{c.warning, c.later})) == 1, name)
	}
}

func TestAProbeIsFatalOnlyIfItEndedTheContainer(t *testing.T) {
	const refused = " probe failed: dial tcp 10.0.0.1:80: connect: connection refused"
	backOff := facts.Event{Reason: "BackOff", Message: "Back-off restarting failed container web"}
	killing := facts.Event{Reason: "Killing", Message: "Container web failed startup probe, will be restarted"}
	for _, c := range []struct {
		probe string
		later facts.Event
		fatal bool
	}{
		{"Startup" + refused, killing, true},
		{"Readiness" + refused, killing, false},
		{"Liveness" + refused, backOff, false},
		{"Liveness probe failed: HTTP probe failed with statuscode: 404", backOff, true},
		{"Liveness probe failed: HTTP probe failed with statuscode: 404", facts.Event{Reason: "Killing", Message: "Stopping container web"}, false},
	} {
		standing := standingWarnings([]facts.Event{{Warning: true, Reason: "Unhealthy", Message: c.probe}, c.later})
		assert.Equal(t, c.fatal, standing[0].Fatal, "%s, then %s", c.probe, c.later.Message)
	}
}
