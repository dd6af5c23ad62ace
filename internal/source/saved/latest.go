package saved

import (
	"bytes"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// pastTimeFields say when something happened, as opposed to when it is due.
var pastTimeFields = map[string]bool{
	"creationTimestamp": true, "lastTransitionTime": true, "lastHeartbeatTime": true, "lastProbeTime": true,
	"lastUpdateTime": true, "lastUpdated": true, "firstTimestamp": true, "lastTimestamp": true, "eventTime": true,
	"startTime": true, "completionTime": true, "startedAt": true, "finishedAt": true,
	"firstDeployed": true, "lastDeployed": true,
}

// userFields hold whatever a user wrote, even inside a status, so times in them are ignored.
var userFields = map[string]bool{
	"spec": true, "values": true, "data": true, "managedFields": true, "labels": true, "annotations": true,
}

func latestIn(top, metadata fields, kind source.Kind) time.Time {
	latest := facts.Latest(timeOf(metadata.text("creationTimestamp")), latestInStatus(top["status"]))
	if due := timeOf(metadata.text("deletionTimestamp")); !due.IsZero() {
		grace, _ := strconv.ParseUint(string(metadata["deletionGracePeriodSeconds"]), 10, 32) // 0 if absent
		latest = facts.Latest(latest, due.Add(-time.Duration(uint32(grace))*time.Second))
	}
	if kind.Name == source.Event.Name && (kind.Group == "" || kind.Group == "events.k8s.io") {
		for _, key := range [...]string{"firstTimestamp", "lastTimestamp", "eventTime"} {
			latest = facts.Latest(latest, timeOf(top.text(key)))
		}
	}
	return latest
}

func latestInStatus(status jsontext.Value) time.Time {
	var latest time.Time
	if status == nil {
		return latest
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(status))
	key := ""
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return latest
		}
		container, tokens := decoder.StackIndex(decoder.StackDepth())
		switch {
		case token.Kind() != '"' || container != '{':
		case tokens%2 == 1:
			if key = token.String(); userFields[key] && decoder.SkipValue() != nil {
				return latest
			}
		case pastTimeFields[key]:
			latest = facts.Latest(latest, timeOf(token.String()))
		}
	}
}

// timeOf returns the zero time for anything but a timestamp.
func timeOf(value string) time.Time {
	at, _ := time.Parse(time.RFC3339, value)
	return at.UTC()
}
